#include "edit/python/rename_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "edit/python/forms.h"
#include "edit/python/lists.h"
#include "syntax/python/reaching.h"
#include "text/literal_search.h"

namespace mlpatch::python {
namespace {

// An import keeps the name that it binds, so the uses of that name and the modules that import it
// from this one need no change. Only a use that spells the old name as an attribute does.
class Renamer {
 public:
  Renamer(const RenameTable& table, const WatchedNames& watched, Context& context, Editor& editor)
      : table_(table),
        watched_(watched),
        context_(context),
        tokens_(context.tokens),
        editor_(editor),
        uses_(FindUses(context, watched, table.c_types)) {}

  void Run() {
    std::vector<const Import*> emptied;
    for (const Import& import : context_.module.imports) {
      const std::string path = import.Path();
      const std::string_view name = watched_.Covering(path);
      if (name.empty()) continue;
      const Row& row = RowOf(name);
      const std::string new_path =
          row.target.path.empty() ? "" : row.target.path + path.substr(name.size());
      if (!editor_.IsUnguarded({Breakage::kImport, import.tokens, name, new_path},
                               watched_.OwnerOf(name))) {
        continue;
      }
      const bool binds_package = import.from.empty() && !import.has_alias;
      const bool members_moved =
          (path == name || binds_package) && !import.is_star() && HasRowsBelow(name);
      const bool parent_remains = table_.drop_unused && binds_package && !ParentOf(name).empty();
      if (row.kind == Row::kRemoved && (members_moved || parent_remains)) {
        emptied.push_back(&import);
      } else if (table_.drop_unused && (row.kind == Row::kRemoved || row.kind == Row::kHelper) &&
                 IsUnused(import)) {
        editor_.imports().Change(import, {});
      } else {
        EditImport(import, name, new_path);
      }
    }
    for (const Use& use : uses_) {
      if (use.is_alias && RowOf(use.name).kind != Row::kRemoved) continue;
      if (use.is_alias || !EditUse(use)) still_used_.insert(watched_.OwnerOf(use.name));
    }
    for (const Import* import : emptied) DropImport(*import);
  }

 private:
  using Row = RenameTable::Row;

  const Row& RowOf(std::string_view name) const { return table_.rows.find(name)->second; }

  bool HasRowsBelow(std::string_view name) const {
    const auto next = table_.rows.upper_bound(name);
    return next != table_.rows.end() && IsWithin(next->first, name);
  }

  // Whether nothing in the file reads the name that `import` binds, or seems to hand it on.
  bool IsUnused(const Import& import) const {
    const std::string_view name = tokens_.Text(import.bound_token());
    const bool is_exported = !import.from.empty() && context_.file.path().name() == "__init__.py";
    if (import.is_star() || is_exported) return false;
    for (Index at = 0; at < tokens_.size(); ++at) {
      const Role role = context_.module.usages[at].role;
      const bool reads = role == Role::kLoad || role == Role::kDelete || role == Role::kType;
      if ((reads && tokens_.Is(at, name)) || tokens_.StringContent(at) == name) return false;
    }
    return std::ranges::none_of(context_.file.reading().unread(), [&](const Reading::Unread& part) {
      return HoldsText(context_.file.code().text().substr(part.begin, part.end - part.begin), name);
    });
  }

  void DeclineRemoved(Index at, std::string_view name) {
    editor_.Decline(at, fmt::format("{} is gone: {}", name, RowOf(name).text));
  }

  bool IsUnpacked(const Use& use) const {
    return table_.result_length > 0 &&
           UnpackedCount(context_.module, use.tokens) == table_.result_length;
  }

  bool RequireForm(const Use& use) {
    if (table_.forms.empty() || IsUnpacked(use) ||
        HasForm(context_.module, use.tokens, table_.forms)) {
      return true;
    }
    editor_.Decline(use.tokens.begin, table_.otherwise);
    return false;
  }

  void CutResult(const Use& use) {
    if (!IsUnpacked(use)) return;
    const std::size_t end = tokens_[tokens_[use.tokens.end].partner].end;
    editor_.Add({end, end, fmt::format("[:{}]", table_.result_length)});
  }

  // Whether the uses of the name that `import` binds all allow the change.
  bool EditUsesThrough(const Import& import, std::string_view name) {
    std::vector<const Use*> through;
    bool allowed = true;
    for (std::size_t index = 0; !table_.forms.empty() && index < uses_.size(); ++index) {
      const Use& use = uses_[index];
      if (!use.is_alias || use.name != name ||
          tokens_.Text(use.tokens) != tokens_.Text(import.bound_token())) {
        continue;
      }
      through.push_back(&use);
      allowed = RequireForm(use) && allowed;
    }
    for (const Use* use : through) {
      if (allowed && cut_.insert(use).second) CutResult(*use);
    }
    return allowed;
  }

  void EditImport(const Import& import, std::string_view name, const std::string& new_path) {
    const Row& row = RowOf(name);
    const Index at = import.tokens.begin;
    const bool is_member = !import.from.empty() && !import.is_star() && import.Path() == name;
    if (row.kind == Row::kRemoved) return DeclineRemoved(at, name);
    if (row.kind != Row::kModule &&
        (!is_member || (row.kind == Row::kName && ParentOf(new_path) != row.target.module))) {
      return editor_.Decline(at,
                             fmt::format("what takes the place of {} cannot be imported so", name));
    }
    if (!EditUsesThrough(import, name)) return;
    if (row.kind == Row::kValue) {
      if (editor_.CanWrite(row.text, at)) editor_.imports().Change(import, {.value = row.text});
      return;
    }
    if (row.kind == Row::kHelper) {
      if (const auto helper = editor_.Define(row.helper, at))
        editor_.imports().Change(import, {.value = *helper});
      return;
    }
    // `import a.b` binds a, and goes on doing so if b leaves it.
    const bool binds_package = import.from.empty() && !import.has_alias && !ParentOf(name).empty();
    const bool leaves = binds_package && FirstPart(new_path) != FirstPart(name);
    editor_.imports().Change(import, {.path = leaves ? std::string(ParentOf(name)) : new_path});
  }

  // Whether it was edited.
  bool EditUse(const Use& use) {
    const Row& row = RowOf(use.name);
    const Index at = use.tokens.begin;
    // A star never brought NumPy's aliases of the builtins.
    if (use.by_star && row.target.module == "builtins") return false;
    if (use.rivals.contains(row.target.path) ||
        !editor_.IsUnguarded({Breakage::kAttribute, use.tokens, use.name, row.target.path},
                             watched_.OwnerOf(use.name), use.doubt) ||
        !RequireForm(use)) {
      return false;
    }
    std::optional<std::string> text;
    if (row.kind == Row::kRemoved) {
      DeclineRemoved(at, use.name);
    } else if (tokens_.Text(use.tokens).find('#') != std::string_view::npos) {
      editor_.Decline(at, fmt::format("a comment stands inside {}", use.name));
    } else if (row.kind == Row::kHelper) {
      text = editor_.Define(row.helper, at);
    } else if (row.kind != Row::kValue) {
      text = editor_.Spell(row.target, use);
    } else if (editor_.CanWrite(row.text, at)) {
      text = row.text;
    }
    if (!text) return false;
    editor_.Add(Over(tokens_, use.tokens, *text));
    CutResult(use);
    return true;
  }

  // The import of a removed module goes once nothing needs it.
  void DropImport(const Import& import) {
    const std::string path(watched_.Covering(import.Path()));
    if (still_used_.contains(watched_.OwnerOf(path)))
      return DeclineRemoved(import.tokens.begin, path);
    const auto loads_parent = [&](const Import& other) {
      return other.from.empty() && !other.has_alias && other.name == ParentOf(path) &&
             Dominates(context_.module, other.statement, import.tokens.begin);
    };
    const bool keeps_parent = import.from.empty() && !import.has_alias &&
                              std::ranges::none_of(context_.module.imports, loads_parent);
    editor_.imports().Change(import, {.path = std::string(keeps_parent ? ParentOf(path) : "")});
  }

  const RenameTable& table_;
  const WatchedNames& watched_;
  Context& context_;
  const Tokens& tokens_;
  Editor& editor_;
  const std::vector<Use> uses_;
  std::set<const Use*> cut_;
  std::set<std::string_view> still_used_;
};

}  // namespace

void ApplyRenames(const RenameTable& table, const WatchedNames& watched, Context& context,
                  Editor& editor) {
  Renamer(table, watched, context, editor).Run();
}

}  // namespace mlpatch::python
