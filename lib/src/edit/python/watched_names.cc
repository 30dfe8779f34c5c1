#include "edit/python/watched_names.h"

#include <algorithm>
#include <array>
#include <set>

#include "text/lines.h"
#include "text/literal_search.h"

namespace mlpatch::python {
namespace {

constexpr std::size_t kMaxAliases = 16;
constexpr std::size_t kFewMembers = 2;
// How far before a module's name the target of its assignment is looked for.
constexpr std::size_t kMaxAssignmentLength = 200;

std::size_t PastBlanks(std::string_view code, std::size_t at, bool across_lines = true) {
  const auto is_blank = [across_lines](char c) {
    return c == ' ' || c == '\t' || (across_lines && (c == '\\' || c == '\n'));
  };
  while (at < code.size() && is_blank(code[at])) ++at;
  return std::min(at, code.size());
}

std::string_view WordAt(std::string_view code, std::size_t at) {
  std::size_t end = at;
  while (end < code.size() && IsNameByte(code[end])) ++end;
  return code.substr(at, end - at);
}

template <typename Visit>
void ForEachWholeWord(std::string_view code, std::string_view word, const bool& stop, Visit visit) {
  for (std::size_t at = 0; !stop && (at = FindText(code, word, at)) != std::string_view::npos;) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !IsNameByte(code[at - 1])) && (end == code.size() || !IsNameByte(code[end]))) {
      visit(at);
    }
    at = end;
  }
}

// In code, no word but a keyword follows a value on its line.
bool GoesOnAsProse(std::string_view code, std::size_t end) {
  static constexpr std::array<std::string_view, 12> kKeywords = {
      "", "and", "as", "async", "else", "for", "from", "if", "in", "is", "not", "or"};
  const std::string_view word = WordAt(code, PastBlanks(code, end, false));
  return word != "import" && word != "cimport" && std::ranges::count(kKeywords, word) == 0;
}

// The X of a line `X = ...` that holds the offset `at`, or nothing.
std::string_view AssignedAround(std::string_view code, std::size_t at) {
  const std::size_t begin = at - std::min(at, kMaxAssignmentLength);
  const std::string_view before = code.substr(begin, at - begin);
  std::string_view line = before.substr(before.rfind('\n') + 1);
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return {};
  line = Trim(line.substr(0, equals));
  const std::string_view name = line.substr(line.find_last_of(" \t:;") + 1);
  return WordAt(name, 0) == name ? name : "";
}

// Whether this one of WatchedNames::Words is a star import, or a dot at the end of a line.
bool LeavesMemberOpen(std::string_view word) {
  return word.ends_with('*') || word.ends_with('\n') || word.ends_with('\r') || word == ". \\";
}

class MentionSearch {
 public:
  // With `one_is_enough`, it stops at the first mention.
  MentionSearch(std::string_view code, const NameSet& members, bool one_is_enough,
                std::vector<std::size_t>& found)
      : code_(code), members_(members), one_is_enough_(one_is_enough), found_(found) {}

  void Anywhere() {
    for (const std::string& member : members_) {
      // Without a dot, these are Python's own.
      const bool is_builtin = member == "float" || member == "int" || member == "str" ||
                              member == "bool" || member == "object" || member == "complex";
      ForEachWholeWord(code_, member, done_, [&](std::size_t at) {
        const bool has_dot = at > 0 && code_[at - 1] == '.';
        if ((has_dot || !is_builtin) && !GoesOnAsProse(code_, at + member.size())) Add(at);
      });
    }
  }

  // Follows the module through `as` and assignments.
  void After(std::string_view module) {
    AddAlias(LastPart(module));
    AddAlias(UsualAlias(module));
    for (std::size_t index = 0; index < aliases_.size(); ++index) {
      if (index == kMaxAliases) return Anywhere();
      const std::string_view alias = aliases_[index];
      lists_end_ = 0;
      ForEachWholeWord(code_, alias, done_,
                       [&](std::size_t at) { VisitAlias(at, at + alias.size()); });
    }
  }

  // Looks only where `text` stands, which starts with the module's last part.
  void AfterEach(std::string_view text) {
    lists_end_ = 0;
    for (std::size_t at = 0; !done_ && (at = FindText(code_, text, at)) != std::string_view::npos;
         ++at) {
      if (at == 0 || !IsNameByte(code_[at - 1])) VisitAlias(at, at + WordAt(text, 0).size());
    }
  }

  bool met_star() const { return met_star_; }

 private:
  void AddAlias(std::string_view alias) {
    if (!alias.empty() && aliases_.size() <= kMaxAliases &&
        std::ranges::count(aliases_, alias) == 0) {
      aliases_.push_back(alias);
    }
  }

  void VisitAlias(std::size_t begin, std::size_t end) {
    const std::size_t next = PastBlanks(code_, end);
    if (code_.substr(next).starts_with('.')) return Note(PastBlanks(code_, next + 1));
    // A module is neither called nor indexed, as in `x = tensor.numpy()`.
    if (code_.substr(end).starts_with('(') || code_.substr(end).starts_with('[')) return;
    const std::string_view word = WordAt(code_, next);
    if (word == "as") return AddAlias(WordAt(code_, PastBlanks(code_, next + word.size())));
    if (word == "import" || word == "cimport") VisitImportList(next + word.size());
    AddAlias(AssignedAround(code_, begin));
  }

  void VisitImportList(std::size_t at) {
    at = PastBlanks(code_, at);
    met_star_ = met_star_ || code_.substr(at).starts_with('*');
    const char last = code_.substr(at).starts_with('(') ? ')' : '\n';
    for (at = std::max(at, lists_end_); at < code_.size() && code_[at] != last;) {
      Note(at);
      if (code_[at] == '#') {
        at = std::min(code_.find('\n', at), code_.size());
      } else {
        at += code_[at] == '\\' ? 2 : std::max<std::size_t>(1, WordAt(code_, at).size());
      }
    }
    lists_end_ = at;
  }

  void Note(std::size_t at) {
    if (members_.contains(WordAt(code_, at))) Add(at);
  }

  void Add(std::size_t at) {
    found_.push_back(at);
    done_ = one_is_enough_;
  }

  std::string_view code_;
  const NameSet& members_;
  bool one_is_enough_;
  std::vector<std::size_t>& found_;
  bool done_ = false;
  std::vector<std::string_view> aliases_;
  // No import list is read twice.
  std::size_t lists_end_ = 0;
  bool met_star_ = false;
};

}  // namespace

std::string_view UsualAlias(std::string_view module) {
  if (module == "numpy") return "np";
  if (module == "pandas") return "pd";
  if (module == "tensorflow") return "tf";
  if (module == "matplotlib.pyplot") return "plt";
  return LastPart(module);
}

void WatchedNames::Add(const std::string& name) {
  names_.insert(name);
  last_parts_.emplace(LastPart(name));
  last_part_sketches_.set(SketchOf(LastPart(name)));
  libraries_.emplace(FirstPart(name));
  members_[std::string(ParentOf(name))].emplace(LastPart(name));
}

std::string_view WatchedNames::Covering(std::string_view path) const {
  for (; !path.empty(); path = ParentOf(path)) {
    if (const auto name = names_.find(path); name != names_.end()) return *name;
  }
  return {};
}

std::string_view WatchedNames::OwnerOf(std::string_view name) const {
  const std::string_view outer = Covering(ParentOf(name));
  return outer.empty() ? name : OwnerOf(outer);
}

std::vector<std::string> WatchedNames::Words() const {
  std::set<std::string> words = {"import *", "import*", ".\\\n", ".\\\r", ". \\"};
  for (const auto& [module, members] : members_) {
    if (!module.empty()) {
      for (const char* next : {" import", " cimport", "  ", " \\", "\t"}) {
        words.insert(std::string(LastPart(module)) + next);
      }
      // Any dot at the end of a line would be met in nearly every file, in its comments.
      for (const std::string_view name : {LastPart(module), UsualAlias(module)}) {
        for (const char* end : {".\n", ".\r"}) words.insert(std::string(name) + end);
      }
    }
    for (const std::string& member : members) {
      words.insert((module.empty() ? "" : ".") + member + "\\b");
      if (!module.empty()) words.insert(". " + member + "\\b");
    }
  }
  return {words.begin(), words.end()};
}

bool WatchedNames::MayBeUsedIn(std::string_view code,
                               std::span<const std::string_view> words) const {
  if (words.empty() || std::ranges::any_of(words, LeavesMemberOpen)) {
    return !Search(code, HoldsText(code, "import *") || HoldsText(code, "import*"), true).empty();
  }
  std::vector<std::size_t> found;
  for (const auto& [module, members] : members_) {
    bool has_member = false;
    MentionSearch search(code, members, true, found);
    for (const std::string_view word : words) {
      if (word.ends_with("\\b")) {
        has_member = has_member || members.contains(WordAt(word, word.find_first_not_of(". ")));
      } else if (WordAt(word, 0) == LastPart(module)) {
        search.AfterEach(word);
      }
    }
    if (has_member && !module.empty()) search.After(module);
    if (search.met_star() || (has_member && module.empty())) search.Anywhere();
    if (!found.empty()) return true;
  }
  return false;
}

std::vector<std::size_t> WatchedNames::MentionsIn(std::string_view code) const {
  std::vector<std::size_t> found = Search(code, false, false);
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<std::size_t> WatchedNames::Search(std::string_view code, bool has_star,
                                              bool one_is_enough) const {
  std::vector<std::size_t> found;
  for (const auto& [module, members] : members_) {
    if (one_is_enough && !found.empty()) break;
    // A module's name may stand on every line of a file that has no need of its few members.
    const auto is_there = [code](const std::string& member) { return HoldsWord(code, member); };
    if (members.size() <= kFewMembers && std::ranges::none_of(members, is_there)) continue;
    MentionSearch search(code, members, one_is_enough, found);
    if (!module.empty()) search.After(module);
    if (has_star || module.empty() || search.met_star()) search.Anywhere();
  }
  return found;
}

}  // namespace mlpatch::python
