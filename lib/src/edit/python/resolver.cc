#include "edit/python/resolver.h"

#include <algorithm>

#include "syntax/python/reaching.h"
#include "text/literal_search.h"

namespace mlpatch::python {
namespace {

// Of aliases of aliases, and of modules that import each other.
constexpr std::size_t kMaxResolverDepth = 64;
// More meanings than these say nothing new.
constexpr std::size_t kMaxMeanings = 16;

// Whether `from module import *` takes `name`, if the module has it.
bool StarTakes(const Module& module, std::string_view name) {
  const Tokens& tokens = module.tokens;
  if (module.Find("__all__", 0, 0) == nullptr) return !name.starts_with('_');
  for (const Statement& statement : module.statements) {
    if (!tokens.Is(statement.tokens.begin, "__all__")) continue;
    for (Index at = statement.tokens.begin + 1; at < statement.tokens.end; ++at) {
      const bool is_computed = module.usages[at].role == Role::kLoad;
      if (is_computed || tokens.StringContent(at) == name) return true;
    }
  }
  return false;
}

// The X of `importlib.import_module("X")` and its like.
std::string_view ModuleImportedBy(const Tokens& tokens, Range value) {
  const Index open = tokens.DottedName(value.begin).end;
  if (!tokens.IsAny(open - 1, {"import_module", "importorskip", "__import__"}) ||
      !tokens.IsGroup({open, value.end}) || !tokens.IsAny(open + 2, {")", ","})) {
    return {};
  }
  const std::string_view name = tokens.StringContent(open + 1).value_or("");
  return tokens.Is(open - 1, "__import__") ? FirstPart(name) : name;
}

}  // namespace

void Meaning::Add(const Meaning& other) {
  own = own || other.own || paths.size() > kMaxMeanings;
  optional = optional || other.optional;
  if (paths.size() <= kMaxMeanings) paths.insert(other.paths.begin(), other.paths.end());
  stars.insert(other.stars.begin(), other.stars.end());
  for (const Value& value : other.values) {
    if (values.size() <= kMaxMeanings && std::ranges::count(values, value) == 0) {
      values.push_back(value);
    }
  }
}

Meaning Resolver::OfName(const ModuleFile& file, std::string_view name, Index at) {
  if (depth_ == kMaxResolverDepth) return {.own = true};
  ++depth_;
  const Module& module = file.module();
  const Reaching reaching = ReachingBindings(module, name, at);
  Meaning meaning{.own = reaching.incomplete, .maybe_unbound = reaching.MayBeBuiltin()};
  for (const Binding* binding : reaching.bindings) meaning.Add(OfBinding(file, *binding));
  for (std::size_t index = 0; reaching.sees_module && index < module.star_imports.size(); ++index) {
    const Import& star = module.imports[module.star_imports[index]];
    if (star.tokens.begin > at && !reaching.deferred) break;
    if (reaching.certain != nullptr && star.statement < reaching.certain->statement) continue;
    const Meaning brought = OfStar(file, star, name);
    meaning.Add(brought);
    if (!brought.maybe_unbound && Dominates(module, star.statement, at)) {
      meaning.maybe_unbound = false;
    }
  }
  // Cython puts the declarations of a.pxd before a.pyx.
  if (meaning.IsBoundNowhere() && file.path().str().ends_with(".pyx")) {
    std::string twin(file.path().name());
    twin.replace(twin.size() - 2, 2, "xd");
    if (const ModuleFile* declarations = modules_.Open(file.path().parent(), twin)) {
      meaning.Add(OfMember(*declarations, name));
    }
  }
  --depth_;
  return meaning;
}

std::pair<Meaning, Index> Resolver::OfRoot(const ModuleFile& file, Range name) {
  const Tokens& tokens = file.module().tokens;
  const Meaning first = OfName(file, tokens.Text(name.begin), name.begin);
  if (first.own || first.paths.size() != 1) return {first, name.begin + 1};
  std::string path = *first.paths.begin();
  for (Index at = name.begin + 2; at < name.end; at += 2) {
    const ModuleFile* inner = OwnModule(file, path, false);
    if (inner == nullptr) break;
    const Meaning& member = OfMember(*inner, tokens.Text(at));
    if (member.own || !member.paths.empty()) return {member, at + 1};
    path = Dotted(path, tokens.Text(at));
  }
  return {first, name.begin + 1};
}

Meaning Resolver::OfDottedName(const ModuleFile& file, Range name) {
  auto [root, end] = OfRoot(file, name);
  if (end == name.end) return root;
  const std::string rest = file.module().tokens.Joined({end, name.end});
  Meaning meaning{.own = root.own || root.paths.empty(), .optional = root.optional};
  for (const std::string& path : root.paths) meaning.paths.insert(path + rest);
  return meaning;
}

bool Resolver::IsBuiltin(const ModuleFile& file, std::string_view name, Index at) {
  const Meaning meaning = OfName(file, name, at);
  // These are known to hide few builtins, and none of Python's types but bool.
  const auto leaves_builtin = [&](const std::string& star) {
    if (star == "numpy" || star == "pylab" || star == "matplotlib.pyplot") {
      return name == "float" || name == "int" || name == "complex" || name == "object" ||
             name == "str" || name == "bytes" || name == "tuple" || name == "map";
    }
    return IsCommonStandardModule(FirstPart(star)) && name != "open" && name != "pow" &&
           name != "abs" && name != "compile";
  };
  return meaning.Is(Dotted("builtins", name)) ||
         (meaning.IsBoundNowhere() && std::ranges::all_of(meaning.stars, leaves_builtin));
}

const ModuleFile* Resolver::OwnModule(const ModuleFile& importer, std::string_view name,
                                      bool cimport) {
  return libraries_.contains(FirstPart(name)) ? nullptr : modules_.Find(importer, name, cimport);
}

const Meaning& Resolver::OfBinding(const ModuleFile& file, const Binding& binding) {
  const auto [entry, fresh] = bindings_.try_emplace(&binding);
  if (!fresh) return entry->second;
  Meaning meaning{.own = true};
  if (binding.kind == Binding::kImport) {
    meaning = OfImport(file, file.module().imports[binding.import]);
  } else if (binding.kind == Binding::kAssignment) {
    if (!binding.value.empty()) meaning = OfValue(file, binding.value);
    if (meaning.own && meaning.values.empty()) meaning.values = {{&file, &binding}};
  }
  const Module& module = file.module();
  const bool is_alias =
      binding.kind != Binding::kImport && module.tokens.IsDottedName(binding.value);
  if (!meaning.paths.empty() && !is_alias && module.statements[binding.statement].parent != kNone) {
    meaning.optional = true;
  }
  return entry->second = std::move(meaning);
}

Meaning Resolver::OfImport(const ModuleFile& file, const Import& import) {
  const ModuleFile* source =
      import.from.empty() ? nullptr : OwnModule(file, import.from, import.cimport);
  if (source != nullptr) {
    const Meaning& member = OfMember(*source, import.name);
    if (member.own || !member.paths.empty()) return member;
  }
  const std::string path = import.BoundPath();
  return {.paths = {path == "six.moves.builtins" ? "builtins" : path}};
}

Meaning Resolver::OfValue(const ModuleFile& file, Range value) {
  const Tokens& tokens = file.module().tokens;
  // `np = None` marks a missing library, and is never used as one.
  if (value.size() == 1 && tokens.Is(value.begin, "None")) return {};
  if (const std::string_view name = ModuleImportedBy(tokens, value); !name.empty()) {
    return {.paths = {std::string(name)}};
  }
  if (tokens.IsDottedName(value)) {
    Meaning meaning = OfDottedName(file, value);
    meaning.own = meaning.own || meaning.paths.empty();
    meaning.stars.clear();
    return meaning;
  }
  const Index test = tokens.Find(value, "if");
  const Index otherwise = tokens.Find(value, "else");
  if (test >= otherwise || otherwise == value.end || depth_ == kMaxResolverDepth) {
    return {.own = true};
  }
  ++depth_;
  Meaning meaning = OfValue(file, {value.begin, test});
  meaning.Add(OfValue(file, {otherwise + 1, value.end}));
  --depth_;
  return meaning;
}

const Meaning& Resolver::OfMember(const ModuleFile& file, std::string_view name) {
  const auto [entry, fresh] =
      members_.try_emplace({&file, std::string(name)}, Meaning{.maybe_unbound = true});
  if (!fresh) return entry->second;
  const std::string_view text = file.code().text();
  if (!HoldsText(text, name) && !HoldsText(text, "import *") && !HoldsText(text, "import*")) {
    return entry->second;
  }
  if (file.reading().unread().empty()) return entry->second = OfName(file, name, kNone);
  return entry->second = {.stars = {file.path().str()}, .maybe_unbound = true};
}

Meaning Resolver::OfStar(const ModuleFile& file, const Import& star, std::string_view name) {
  const ModuleFile* source = OwnModule(file, star.from, star.cimport);
  if (source == nullptr) return {.stars = {star.from}, .maybe_unbound = true};
  const Meaning& member = OfMember(*source, name);
  const bool is_absent = member.IsBoundNowhere() && member.stars.empty();
  return is_absent || StarTakes(source->module(), name) ? member : Meaning{.maybe_unbound = true};
}

}  // namespace mlpatch::python
