// The repair "declare-function": declares a function of the tree in a C file that calls it
// undeclared. The compiler would otherwise guess its type, and a wrong guess corrupts the result.

#include <filesystem>
#include <set>

#include "repair/kinds.h"
#include "syntax/c/grammar.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

// A declaration or definition of the function outside all brackets.
struct Signature {
  TreePath path;
  // As a declaration, without the semicolon.
  std::string text{};
  // The names in it that may be types of the project's.
  std::set<std::string> types{};
  std::size_t offset = 0;
  bool is_static = false;
  bool is_definition = false;
};

bool IsPlainTypeWord(std::string_view word) {
  return IsAnyOf(word, {"void", "char", "short", "int", "long", "float", "double", "signed",
                        "unsigned", "const", "volatile", "static", "extern", "inline", "register",
                        "restrict", "struct", "union", "enum"});
}

std::optional<Signature> SignatureAt(const TreePath& path, const CFile& file, CIndex name) {
  const CIndex open = file.Next(name);
  if (file[name].directive != 0 || file.Text(open) != "(" || file[open].partner == 0 ||
      CScopeOf(file, file[name].enclosing) != CScope::kFile) {
    return std::nullopt;
  }
  const CIndex first = StartOfCStatement(file, name);
  const CIndex next = file.Next(file[open].partner);
  // In a definition of the oldest style, the parameters' types follow the bracket.
  const bool old_style = file.IsName(next) && !file.Text(next).starts_with("__");
  if (HoldsAnyOf(file, {first, name}, {"=", "(", ",", "typedef", "::"})) return std::nullopt;

  Signature signature{.path = path,
                      .offset = file[first].begin,
                      .is_static = HoldsAnyOf(file, {first, name}, {"static"}),
                      .is_definition = old_style || file.Text(next) == "{"};
  bool typed = false;
  const CIndex last = old_style ? name : file[open].partner;
  for (CIndex at = first; at != 0 && at <= last; at = file.Next(at)) {
    const std::string_view word = file.Text(at);
    if (word == "inline") continue;
    if (at == name && !typed) signature.text += signature.text.empty() ? "int" : " int";
    typed = typed || (at < name && word != "static" && word != "extern");
    const bool apart = at == name && signature.text.ends_with("int");
    if (!signature.text.empty() && (apart || file[file.Previous(at)].end < file[at].begin))
      signature.text += ' ';
    signature.text += word;
    const bool names_parameter = at > open && IsAnyOf(file.Text(file.Next(at)), {",", ")", "["}) &&
                                 !IsAnyOf(file.Text(file.Previous(at)), {",", "("});
    if (file.IsName(at) && at != name && !names_parameter && !IsPlainTypeWord(word))
      signature.types.emplace(word);
  }
  if (old_style) signature.text += "()";
  return signature;
}

std::vector<Signature> SignaturesOf(const RepairSite& site, const std::string& name) {
  std::vector<Signature> found;
  ForEachCFileWith(site, name, [&](const TreePath& path, const Source& source) {
    const auto& file = source.Parsed<CFile>();
    const std::string extension = LowerAscii(path.name().substr(path.name().rfind('.') + 1));
    if (file.fault() || (extension != "c" && extension != "h")) return;
    for (const CIndex use : file.Occurrences(name)) {
      if (std::optional<Signature> signature = SignatureAt(path, file, use))
        found.push_back(std::move(*signature));
    }
  });
  return found;
}

// The start of the function in which `call` stands, with the comment above it.
std::size_t StartOfCaller(const CFile& file, CIndex call) {
  CIndex body = call;
  while (CScopeOf(file, file[body].enclosing) != CScope::kFile) body = file[body].enclosing;
  // The parameters of a definition of the oldest style are statements between head and body.
  CIndex head = body;
  while (file.Text(file.Previous(head)) == ";") head = StartOfCStatement(file, file.Previous(head));
  if (head == body || !HoldsAnyOf(file, {head, body}, {"("})) head = StartOfCStatement(file, body);
  for (CIndex at = head; at != 0 && at < body; at = file.Next(at)) {
    const CIndex next = file.Next(file[at].partner);
    if (file.Text(at) == "(" && file.IsName(next)) head = StartOfCStatement(file, at);
  }
  const std::size_t start = LineStart(file.text(), file[head].begin);
  const std::size_t gap_begin = file[head - 1].end;
  if (gap_begin > start) return file[head].begin;
  const std::size_t blank = file.text().substr(0, start).rfind("\n\n");
  const std::string_view above = file.text().substr(blank + 2, start - blank - 2);
  const bool commented = blank != std::string_view::npos && blank >= gap_begin &&
                         (above.starts_with("/*") || above.starts_with("//")) &&
                         Trim(Span{gap_begin, blank}.In(file.text())).empty();
  return commented ? blank + 2 : start;
}

// After the last include above `offset` that every build reads, or else `offset`.
std::size_t PlaceOfInclude(const CFile& file, std::size_t offset) {
  std::size_t place = offset;
  for (const CDirective& each : file.directives()) {
    const bool always = each.branch == 0 || file.branches()[each.branch].is_include_guard;
    if (each.name == "include" && always && each.enclosing == 0 && each.span.end <= offset)
      place = each.span.end;
  }
  return place;
}

class DeclarationRepair final : public RepairEdit {
 public:
  Reach reach() const override { return Reach::kFile; }
  std::vector<std::string> Needs() const override { return {"file", "line", "symbol"}; }

  Remedies Propose(const RepairSite& site) const override {
    const std::string name = site.Word("symbol");
    const TreePath path = site.file.value_or(TreePath());
    const SourcePtr source = site.tree.Open(path);
    const auto& file = source->Parsed<CFile>();
    if (name.empty() || file.fault()) return {};
    const std::vector<CIndex> uses = file.Occurrences(name);
    const auto call = std::ranges::find_if(uses, [&](CIndex use) {
      return file[use].directive == 0 && CScopeOf(file, file[use].enclosing) == CScope::kBlock;
    });
    if (call == uses.end()) return {};
    const std::size_t place = StartOfCaller(file, *call);

    std::vector<Signature> known = SignaturesOf(site, name);
    std::erase_if(known,
                  [&](const Signature& each) { return each.is_static && each.path != path; });
    if (known.empty()) {
      return Remedies::None(AtSite(site, name + " is defined nowhere in the tree: it is misspelt, "
                                                "or needs the header of a library"));
    }
    const auto is_own = [&](const Signature& each) { return each.path == path; };
    if (const auto own = std::ranges::find_if(known, is_own); own != known.end()) {
      return own->offset <= place ? Remedies::Made()
                                  : Remedies::One(path, {{place, place, own->text + ";\n\n"}});
    }
    return FromOtherFiles(site, file, known, place);
  }

 private:
  static Remedies FromOtherFiles(const RepairSite& site, const CFile& file,
                                 const std::vector<Signature>& known, std::size_t place) {
    const TreePath path = site.file.value_or(TreePath());
    std::set<TreePath> headers;
    std::vector<const Signature*> definitions;
    for (const Signature& each : known) {
      if (each.is_definition) definitions.push_back(&each);
      if (!each.is_definition && LowerAscii(each.path.name()).ends_with(".h"))
        headers.insert(each.path);
    }
    Remedies remedies;
    if (headers.size() == 1) {
      const std::string name = PathFromBytes(headers.begin()->str())
                                   .lexically_relative(PathFromBytes(path.parent().Display()))
                                   .generic_string();
      const std::string line = "#include \"" + name + "\"\n";
      Remedy& remedy = remedies.ways.emplace_back(Remedy{"header"});
      const std::size_t at = PlaceOfInclude(file, place);
      if (file.text().find(line) == std::string_view::npos) remedy.splices[path] = {{at, at, line}};
      if (name.find_first_of("\"\\\n") != std::string::npos) remedies.ways.clear();
    }
    const auto agrees = [&](const Signature* each) { return each->text == definitions[0]->text; };
    if (!definitions.empty() && std::ranges::all_of(definitions, agrees)) {
      const Remedy copy{"prototype", {{path, {{place, place, definitions[0]->text + ";\n\n"}}}}};
      const auto is_used_here = [&](const std::string& type) {
        return !file.Occurrences(type).empty();
      };
      if (std::ranges::all_of(definitions[0]->types, is_used_here)) remedies.ways.push_back(copy);
    }
    if (remedies.ways.empty()) {
      remedies.why_none = AtSite(site, "declare " + site.Word("symbol") + " here as " +
                                           known.front().path.str() + " has it");
    }
    return remedies;
  }
};

}  // namespace

RepairEditPtr ReadDeclarationRepair(Fields& /*fields*/) {
  return std::make_shared<DeclarationRepair>();
}

}  // namespace mlpatch
