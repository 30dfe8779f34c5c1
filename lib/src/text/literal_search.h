#ifndef MLPATCH_TEXT_LITERAL_SEARCH_H_
#define MLPATCH_TEXT_LITERAL_SEARCH_H_

// Finds plain text, several times quicker than any pattern, by looking for its rarest part first.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mlpatch {

// As string_view::find.
std::size_t FindText(std::string_view text, std::string_view part, std::size_t from = 0);

inline bool HoldsText(std::string_view text, std::string_view part) {
  return FindText(text, part) != std::string_view::npos;
}

// Whether `word` stands in `text` with no letter, digit or underscore on either side.
bool HoldsWord(std::string_view text, std::string_view word);

// Tells which of many words a text holds, in any letter case, in one pass.
//
// It hashes four bytes at every third offset of the text, or at every second if a word is very
// short, and looks the hash up in a table. Each word is entered under as many neighbouring windows,
// its rarest, so that one of them is met wherever the word starts.
class WordSet {
 public:
  static constexpr std::size_t kShortestWord = 3;

  // A word that ends in \b is not found as the start of a longer name. This is the word without.
  static std::string_view TextOf(std::string_view word) {
    return word.substr(0, word.size() - (word.ends_with("\\b") ? 2 : 0));
  }

  // `common` is a sample, in lower case, of what the texts are full of. It must outlive the set,
  // and changes only the speed.
  explicit WordSet(std::string_view common = {});

  // Words may share a tag, and tags a word.
  void Add(std::string_view word, std::size_t tag);

  // Appends the tags of the words in `text`, unless `tags` has them already.
  void Search(std::string_view text, std::vector<std::size_t>& tags) const;

 private:
  struct Word {
    std::string text;
    bool whole = false;
    std::vector<std::size_t> tags{};
  };
  struct Window {
    // The word's last eight bytes, and which of their bits must match.
    std::uint64_t tail = 0;
    std::uint64_t tail_mask = 0;
    std::uint32_t bytes = 0;
    // Both from the start of the word. A short word's window may start a byte before it.
    std::int32_t offset = 0;
    std::uint32_t tail_offset = 0;
    std::uint32_t word = 0;
    // The next window in the same bucket, counted from 1.
    std::uint32_t next = 0;
  };

  std::ptrdiff_t RarestOffset(std::string_view word) const;
  void AddWindows(std::size_t place, std::ptrdiff_t offset);
  void Enter(std::size_t window);
  void Resize(int bits);
  template <std::size_t kStride>
  void SearchEvery(std::string_view text, std::vector<std::size_t>& tags) const;
  void Confirm(std::string_view text, std::size_t at, std::uint32_t bytes,
               std::vector<std::size_t>& tags) const;
  static void AddTagsIfAt(std::string_view text, const Word& word, std::vector<std::size_t>& tags);

  std::string_view common_;
  std::vector<Word> words_;
  // Where each word, as it was given but in lower case, stands among them.
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<Window> windows_;
  std::size_t stride_ = kShortestWord;
  int bits_ = 0;
  // A mark for each hash, and for each bucket of hashes the first window, counted from 1.
  std::vector<std::uint8_t> marks_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace mlpatch

#endif  // MLPATCH_TEXT_LITERAL_SEARCH_H_
