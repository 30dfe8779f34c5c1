#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <random>

#include "text/glob.h"
#include "text/lines.h"
#include "text/literal_search.h"
#include "text/pattern.h"
#include "text/required_text.h"

namespace mlpatch {
namespace {

TEST(Glob, KeepsASingleStarInsideOneComponent) {
  EXPECT_TRUE(Glob("src/*.c").Matches("src/a.c"));
  EXPECT_FALSE(Glob("src/*.c").Matches("src/b/a.c"));
  EXPECT_FALSE(Glob("*.c").Matches("a.cc"));
}

TEST(Glob, LetsADoubleStarStandForAnyFolders) {
  for (const char* path : {"a/x/f.H", "a/b/c/x/f.h", "a/x/x/g.h"})
    EXPECT_TRUE(Glob("a/**/x/?.h").Matches(path)) << path;
  EXPECT_FALSE(Glob("a/**/x/?.h").Matches("a/x/y/f.h"));
  EXPECT_TRUE(Glob("a/**").Matches("a/b/c"));
}

TEST(Glob, ExpandsEveryGroupOfBraces) {
  EXPECT_THAT(ExpandBraces("{a,b}.x{,y}"), testing::ElementsAre("a.x", "a.xy", "b.x", "b.xy"));
}

TEST(Pattern, MatchesLinesThatAreNotUtf8) {
  EXPECT_TRUE(Pattern("^a.*z$").FoundIn("x\na \x93\xFA\x96\x7B z\n"));
  EXPECT_TRUE(Pattern("\xE9\x94\x99|\xE9\x94\x9A").FoundIn("-\xE9\x94\x9A-"));
}

TEST(Pattern, KnowsTheTextsThatAMatchMustHold) {
  EXPECT_THAT(RequiredTexts(R"(\bnp\.floats?\b(a|bcdefghijk)[xyzxyzxyzxyz]|^abc+de)"),
              testing::IsEmpty());
  EXPECT_THAT(RequiredTexts(R"(\bnp\.floats?\b(a|bcdefghijk)[xyzxyzxyzxyz]|^abcd+e)"),
              testing::ElementsAre("np.float", "abc"));
  EXPECT_THAT(RequiredTexts("(?i)float"), testing::IsEmpty());
}

TEST(Pattern, FindsWhatRe2AloneFinds) {
  const std::vector<std::string> parts = {
      "a",     "b",    "aba",   "bab",  "aab",         "A",        "|",       "(",        ")",
      "(?:",   "(?i)", "(?s)",  "?",    "*",           "+",        "{0,2}",   "{0}",      "{",
      "}",     "[ab]", "[]a(]", "[^)]", "[[:alpha:]]", ".",        "\\.",     "\\(",      "\\b",
      "\\x61", "^",    "$",     "\\s",  "\\141",       "\\Qa|\\E", "[^b\\n]", "[^\\\\n]", "(?P<x>"};
  std::mt19937 random(11);
  int matched = 0;
  for (int round = 0; round < 6000; ++round) {
    std::string source;
    for (unsigned count = 1 + random() % 7; count > 0; --count)
      source += parts[random() % parts.size()];
    const RE2 oracle("(?m)" + source, RE2::Quiet);
    if (!oracle.ok() || RequiredTexts(source).empty()) continue;
    const Pattern pattern(source);
    for (int each = 0; each < 30; ++each) {
      std::string text(random() % 14, ' ');
      for (char& c : text) c = "aaaabbbbA.({\n"[random() % 13];
      const std::size_t from = random() % 2 == 0 ? 0 : random() % (text.size() + 1);
      re2::StringPiece expected;
      const bool found = oracle.Match(text, from, text.size(), RE2::UNANCHORED, &expected, 1);
      const std::optional<Match> match = pattern.Find(text, from);
      ASSERT_EQ(match.has_value(), found) << source << " in " << text;
      if (!found) continue;
      ++matched;
      ASSERT_EQ(match->groups[0].data(), expected.data()) << source << " in " << text;
      ASSERT_EQ(match->groups[0].size(), expected.size()) << source << " in " << text;
    }
  }
  EXPECT_GT(matched, 200);
}

std::vector<bool> WordsFound(const std::vector<std::string>& words, std::string_view text) {
  WordSet set;
  for (std::size_t index = 0; index < words.size(); ++index) set.Add(words[index], index);
  std::vector<std::size_t> tags;
  set.Search(text, tags);
  std::vector<bool> found(words.size());
  for (const std::size_t tag : tags) found[tag] = true;
  return found;
}

TEST(WordSet, CanInsistThatAWordEndsThere) {
  EXPECT_FALSE(WordsFound({"np.int\\b"}, "np.int32 np.int_")[0]);
  EXPECT_TRUE(WordsFound({"np.int\\b"}, "np.int32 np.int")[0]);
}

std::string RandomText(std::mt19937& random, std::size_t length) {
  std::string text(length, ' ');
  for (char& c : text) c = "aAbB_.\x7F"[random() % 7];
  return text;
}

TEST(FindText, AgreesWithAPlainSearch) {
  std::mt19937 random(5);
  for (int round = 0; round < 3000; ++round) {
    const std::string text = RandomText(random, random() % 400);
    const std::string part = RandomText(random, 1 + random() % 4);
    const std::size_t from = random() % (text.size() + 2);
    ASSERT_EQ(FindText(text, part, from), text.find(part, from)) << part << " in " << text;
  }
}

TEST(HoldsWord, OverlooksAPartOfALongerName) {
  EXPECT_FALSE(HoldsWord("a_set set2 reset", "set"));
  EXPECT_TRUE(HoldsWord("a_set x.set", "set"));
}

TEST(WordSet, AgreesWithAPlainSearch) {
  std::mt19937 random(7);
  for (unsigned round = 0; round < 1000; ++round) {
    const std::string text = RandomText(random, random() % 500);
    // A set without a word of three bytes takes longer steps.
    std::vector<std::string> words(6);
    for (std::string& word : words) word = RandomText(random, 3 + round % 2 + random() % 4);
    if (text.size() > 12) {
      words[0] = text.substr(0, 4 + random() % 8);
      words[1] = text.substr(text.size() - 4 - random() % 8);
      words[2] = text.substr(random() % (text.size() - 12), 4 + random() % 8);
    }
    const std::vector<bool> found = WordsFound(words, text);
    for (std::size_t index = 0; index < words.size(); ++index) {
      ASSERT_EQ(found[index], LowerAscii(text).find(LowerAscii(words[index])) != std::string::npos)
          << words[index] << " in " << text;
    }
  }
}

}  // namespace
}  // namespace mlpatch
