#include "edit/build/cmake_tree.h"

#include <algorithm>
#include <set>

#include "text/lines.h"

namespace mlpatch {
namespace {

// The name of the file that an include() or find_package() may read, or nothing.
std::string ModuleReadBy(const CMakeCall& call) {
  const std::string name(call[0].substr(call[0].rfind('/') + 1));
  if (call.Is({"find_package"})) return "Find" + name + ".cmake";
  if (!call.Is({"include"})) return {};
  return name.find('.') == std::string::npos ? name + ".cmake" : name;
}

std::string IndentedLike(std::string_view text, Span command, std::string_view lines) {
  const std::string_view head = Span{LineStart(text, command.begin), command.begin}.In(text);
  std::string indented;
  for (const std::string_view line : SplitLines(lines)) {
    indented.append(head.substr(0, head.find_first_not_of(" \t"))).append(line);
  }
  return indented;
}

}  // namespace

bool CMakeCall::Is(std::initializer_list<std::string_view> names) const {
  return std::ranges::find(names, command.name) != names.end();
}

std::string_view CMakeCall::operator[](std::size_t index) const {
  return index < size() ? script.Text(command.arguments[index]) : "";
}

bool CMakeCall::Has(std::string_view argument) const {
  return std::ranges::any_of(command.arguments,
                             [&](Span each) { return script.Text(each) == argument; });
}

std::vector<CMakeCall> CMakeCallsOf(const BuildScript& script) {
  std::vector<CMakeCall> calls;
  for (const std::size_t index : script.command_nesting().order()) {
    if (index != 0) calls.push_back({script, script.commands()[index]});
  }
  return calls;
}

CMakeTree::CMakeTree(const EditInput& input, Extent extent)
    : calls_(CMakeCallsOf(BuildScriptOf(input.source, input.path))) {
  const TreePath own = input.root / TreePath(input.path);
  std::set<TreePath> seen = {own};
  const auto add = [&](const TreePath& path) {
    const SourcePtr source = seen.insert(path).second ? input.tree.Open(path) : nullptr;
    if (!source) return;
    for (const CMakeCall& call : CMakeCallsOf(BuildScriptOf(*source, "CMakeLists.txt"))) {
      calls_.push_back(call);
    }
  };
  for (TreePath folder = own; !folder.is_root();) {
    folder = folder.parent();
    add(folder / TreePath("CMakeLists.txt"));
  }
  if (extent == Extent::kAll) std::ranges::for_each(input.tree.Named("CMakeLists.txt"), add);
  std::set<std::string> modules = {""};
  // The list grows as modules are read.
  for (std::size_t next = 0; next != calls_.size();) {
    const auto [name, fresh] = modules.insert(ModuleReadBy(calls_[next++]));
    if (fresh) std::ranges::for_each(input.tree.Named(*name), add);
  }
}

bool CMakeTree::Any(const std::function<bool(const CMakeCall&)>& wanted) const {
  return std::ranges::any_of(calls_, wanted);
}

void RemoveCMakeArgument(std::string_view text, Span argument, FileFindings& findings) {
  const Span line{LineStart(text, argument.begin), NextLineStart(text, argument.end)};
  if (Trim(line.In(text)) == argument.In(text)) return findings.Replace(line, "");
  const std::size_t begin = text.find_last_not_of(" \t", argument.begin - 1) + 1;
  if (begin > line.begin) return findings.Replace({begin, argument.end}, "");
  // The first on its line leaves its indent to the next.
  findings.Replace({argument.begin, text.find_first_not_of(" \t", argument.end)}, "");
}

void InsertBeforeCommand(std::string_view text, Span command, std::string_view lines,
                         FileFindings& findings) {
  const std::size_t start = LineStart(text, command.begin);
  findings.Replace({start, start}, IndentedLike(text, command, lines));
}

void InsertAfterCommand(const CMakeCall& call, std::string_view lines, FileFindings& findings) {
  const std::string_view code = call.script.code();
  const std::size_t next = NextLineStart(code, call.command.span.end);
  findings.Replace({next, next}, IndentedLike(code, call.command.span, lines));
}

}  // namespace mlpatch
