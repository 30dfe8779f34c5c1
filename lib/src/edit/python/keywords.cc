#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "edit/python/lists.h"
#include "edit/python/python_edit.h"

namespace mlpatch::python {
namespace {

struct KeywordChange {
  enum Kind : std::uint8_t { kAdd, kRename, kDrop, kName };

  Kind kind = kAdd;
  std::string keyword{};
  // For kRename.
  std::string to{};
  // For kRename, what each value becomes; for kDrop, the values that may go. Empty for any.
  std::map<std::string, std::string> values{};
  // For kAdd: a full name or an expression.
  std::optional<Target> target{};
  std::string value{};
  // Where the argument stands if it is passed without its keyword, from 1. 0 if it cannot be.
  std::size_t position = 0;
  // For kName: the keywords of the arguments from `position` on.
  std::vector<std::string> names{};
};

bool IsKeyword(const std::string& text) { return IsDottedName(text) && ParentOf(text).empty(); }

KeywordChange ReadNaming(Fields& row) {
  KeywordChange change{.kind = KeywordChange::kName, .names = row.Strings("by_keyword")};
  change.position = std::max<std::int64_t>(1, row.Integer("position", 1));
  if (change.names.empty() || !std::ranges::all_of(change.names, IsKeyword)) {
    row.Fail("by_keyword", "'by_keyword' must be a list of keywords");
  }
  return change;
}

KeywordChange ReadKeywordChange(Fields& row) {
  if (row.Has("by_keyword")) return ReadNaming(row);
  KeywordChange change;
  const char* key = row.Has("rename") ? "rename" : row.Has("drop") ? "drop" : "add";
  change.keyword = row.String(key);
  if (row.Has("rename")) {
    change.kind = KeywordChange::kRename;
    change.to = row.String("to");
    change.values = row.StringMap("values");
    for (const auto& value : change.values) RequireExpression(value.second, row, "values");
  } else if (row.Has("drop")) {
    change.kind = KeywordChange::kDrop;
    for (const std::string& value : row.Strings("values")) change.values[value];
  } else {
    change.value = row.String("value");
    change.target = Target::Parse(change.value);
    if (!change.target) RequireExpression(change.value, row, "value");
    change.position = std::max<std::int64_t>(0, row.Integer("position", 0));
  }
  if (!IsKeyword(change.keyword)) row.Fail(key, "'" + change.keyword + "' is not a keyword");
  if (change.kind == KeywordChange::kRename &&
      (!IsKeyword(change.to) || change.to == change.keyword)) {
    row.Fail("to", "'" + change.to + "' is not a new keyword");
  }
  return change;
}

// The changes to one call.
class CallEditor {
 public:
  CallEditor(Context& context, Editor& editor, const Use& use)
      : tokens_(context.tokens),
        editor_(editor),
        use_(use),
        arguments_(tokens_.Split(tokens_.Inside(use.tokens.end), ",")),
        stays_(arguments_.size(), true) {}

  bool Needs(const KeywordChange& change) const {
    if (change.kind == KeywordChange::kName) return CountPositional() >= change.position;
    if (change.kind != KeywordChange::kAdd) return IndexOf(change.keyword) < arguments_.size();
    return IndexOf(change.keyword) == arguments_.size() &&
           (change.position == 0 || CountPositional() < change.position);
  }

  void Make(const KeywordChange& change) {
    if (change.kind == KeywordChange::kAdd) return Append(change);
    if (change.kind == KeywordChange::kName) return Name(change);
    const std::size_t index = IndexOf(change.keyword);
    const Range argument = arguments_[index];
    const Range value{argument.begin + 2, argument.end};
    const auto known = change.values.find(tokens_.Joined(value));
    if (!change.values.empty() && known == change.values.end()) {
      Decline(fmt::format("{} no longer takes {}, and this value needs more thought", use_.name,
                          change.keyword));
    } else if (change.kind == KeywordChange::kDrop) {
      if (tokens_.Find(value, "(") != value.end || tokens_.Find(value, "await") != value.end) {
        return Decline(
            fmt::format("the value of {} may do something when it is computed", change.keyword));
      }
      stays_[index] = false;
    } else if (IndexOf(change.to) < arguments_.size()) {
      Decline(fmt::format("the call has both {} and {}", change.keyword, change.to));
    } else if (change.values.empty() || editor_.CanWrite(known->second, value.begin)) {
      editor_.Add(Over(tokens_, {argument.begin, argument.begin + 1}, change.to));
      if (!change.values.empty()) editor_.Add(Over(tokens_, value, known->second));
    }
  }

  void Finish() {
    const auto last = std::find(stays_.rbegin(), stays_.rend(), true);
    const bool any_stays = last != stays_.rend();
    const std::size_t end =
        tokens_[any_stays ? arguments_[stays_.rend() - last - 1].end - 1 : use_.tokens.end].end;
    if (!appended_.empty()) editor_.Add({end, end, appended_.substr(any_stays ? 0 : 2)});
    for (Splice& splice : RemoveItems(tokens_, arguments_, stays_)) editor_.Add(std::move(splice));
  }

 private:
  std::string_view KeywordOf(Range argument) const {
    return argument.size() > 2 && tokens_.Is(argument.begin + 1, "=") ? tokens_.Text(argument.begin)
                                                                      : "";
  }
  bool IsStarred(Range argument) const { return tokens_.IsAny(argument.begin, {"*", "**"}); }
  std::size_t IndexOf(std::string_view keyword) const {
    const auto has_it = [&](Range argument) { return KeywordOf(argument) == keyword; };
    return std::ranges::find_if(arguments_, has_it) - arguments_.begin();
  }
  void Decline(std::string reason) { editor_.Decline(use_.tokens.begin, std::move(reason)); }

  std::size_t CountPositional() const {
    return std::ranges::count_if(arguments_, [&](Range argument) {
      return KeywordOf(argument).empty() && !IsStarred(argument);
    });
  }

  void Name(const KeywordChange& change) {
    const std::size_t first = change.position - 1;
    const std::size_t count = CountPositional();
    if (count - first > change.names.size())
      return Decline("the call has more arguments than are known");
    for (const Range argument : arguments_) {
      if (tokens_.Is(argument.begin, "*") || tokens_.Find(argument, "for") != argument.end ||
          tokens_.Find(argument, ":=") != argument.end) {
        return Decline(
            fmt::format("{} takes keywords now, and these arguments cannot get them", use_.name));
      }
    }
    for (std::size_t index = first; index < count; ++index) {
      const std::size_t at = tokens_[arguments_[index].begin].begin;
      editor_.Add({at, at, change.names[index - first] + "="});
    }
  }

  void Append(const KeywordChange& change) {
    for (const Range argument : arguments_) {
      if (tokens_.Is(argument.begin, "**") || (IsStarred(argument) && change.position > 0)) {
        return Decline(fmt::format("{} may be among the arguments after a star", change.keyword));
      }
      if (argument.empty() || tokens_.Find(argument, "for") != argument.end) {
        return Decline(fmt::format("{} cannot be added after a bare generator", change.keyword));
      }
    }
    std::optional<std::string> value;
    if (change.target) {
      value = editor_.Spell(*change.target, use_);
    } else if (editor_.CanWrite(change.value, use_.tokens.begin)) {
      value = change.value;
    }
    if (value) appended_ += fmt::format(", {}={}", change.keyword, *value);
  }

  const Tokens& tokens_;
  Editor& editor_;
  const Use& use_;
  std::vector<Range> arguments_;
  std::vector<bool> stays_;
  std::string appended_;
};

class KeywordsEdit final : public PythonEdit {
 public:
  explicit KeywordsEdit(Fields& fields)
      : PythonEdit(fields), subclasses_(fields.Bool("subclasses")) {
    for (Fields& row : fields.Tables("calls")) {
      const KeywordChange change = ReadKeywordChange(row);
      if (row.Strings("function").empty()) row.Fail("function", "'function' is missing or empty");
      for (const std::string& function : row.Strings("function")) {
        Watch(function, row, "function");
        for (const KeywordChange& other : changes_[function]) {
          if (other.keyword == change.keyword)
            row.Fail("function", "'" + change.keyword + "' has two rows");
        }
        changes_[function].push_back(change);
      }
      row.Finish();
    }
    if (changes_.empty()) fields.Fail("calls", "'calls' is missing or empty");
  }

  // A keyword is written as in "yaml.load(Loader=)", and a call without it as "yaml.load()".
  std::vector<Rename> Renames() const override {
    std::vector<Rename> renames;
    for (const auto& row : changes_) {
      const auto call = [&](const std::string& keyword) {
        return fmt::format("{}({}{})", row.first, keyword, keyword.empty() ? "" : "=");
      };
      for (const KeywordChange& change : row.second) {
        if (change.kind == KeywordChange::kName) continue;
        renames.push_back(change.kind == KeywordChange::kAdd
                              ? Rename{call(""), call(change.keyword)}
                              : Rename{call(change.keyword), call(change.to)});
      }
    }
    return renames;
  }

 private:
  void Edit(Context& context, Editor& editor) const override {
    for (const Use& use : FindCalls(context, watched(), subclasses_)) {
      CallEditor call(context, editor, use);
      std::vector<KeywordChange> needed = changes_.find(use.name)->second;
      std::erase_if(needed, [&](const KeywordChange& change) { return !call.Needs(change); });
      if (needed.empty() || !editor.IsUnguarded({Breakage::kCall, use.tokens, use.name, use.name},
                                                use.name, use.doubt)) {
        continue;
      }
      for (const KeywordChange& change : needed) call.Make(change);
      call.Finish();
    }
  }

  bool subclasses_;
  std::map<std::string, std::vector<KeywordChange>, std::less<>> changes_;
};

}  // namespace

FileEditPtr ReadKeywords(Fields& fields) { return std::make_shared<KeywordsEdit>(fields); }

}  // namespace mlpatch::python
