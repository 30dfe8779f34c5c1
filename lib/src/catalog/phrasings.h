#ifndef MLPATCH_CATALOG_PHRASINGS_H_
#define MLPATCH_CATALOG_PHRASINGS_H_

#include <array>
#include <string>
#include <string_view>

namespace mlpatch {

// One way in which a compiler or linker words a common complaint. With these, an advice says only
// which headers or names it is about.
struct Phrasing {
  // The key, in an advice's file, that holds patterns for the subject.
  std::string_view key;
  std::string_view before;
  std::string_view after;

  std::string About(std::string_view subject) const {
    return std::string(before).append("(?:").append(subject).append(")").append(after);
  }
};

inline constexpr auto kPhrasings = std::to_array<Phrasing>({
    // GCC, whose reason comes in the user's language, Clang, nvcc and tcc.
    {"missing_headers",
     R"(error(?:: | : )(?:'|(?:cannot|could not) open source file '|include file ')?(?P<header>)",
     R"()(?:' (?:file )?not found|'$| ?: (?:No such|[^ -~]|Datei|Aucun|No existe|File o|Arquivo)))"},
    // The same, quoted without what stood before it.
    {"missing_headers", "^(?P<header>", "): No such file or directory$"},
    {"missing_headers", "^'(?P<header>", ")' file not found$"},
    {"missing_headers",
     "(?:[Cc]annot open (?:include|source) file:?|无法打开(?:包括文件:|源文件)) ?'(?P<header>",
     ")'"},
    // MSVC, whose quotes may be in any code page.
    {"missing_headers", R"(C1083\b.*[^\w./\\+-](?P<header>)",
     R"()(?:'|[^ -~]{1,3}|\?+) ?: ?No such)"},

    {"undeclared_names", R"('(?:::)?(?P<name>)",
     R"()' ?(?:was not declared|does not name a|undeclared|has not been declared|is undefined)"
     R"(|that depend on a template|wurde in diesem|在此作用域中尚未声明))"},
    {"undeclared_names",
     R"((?:undeclared (?:identifier|function)|unknown type name|declaration of function)"
     R"(|error C(?:2065|3861) ?:|error C2061 ?:[^']*) ?'(?P<name>)",
     R"()')"},

    // The subject is the start of a namespace's or a class's name.
    {"missing_members", R"('(?P<name>\w+)':? (?:is not a member of|in namespace) '(?P<space>)",
     R"([\w:]*))"},
    {"missing_members", R"('(?:const )?(?:class |struct )?(?P<space>)",
     R"([\w:]*)[^']*'(?: \{aka [^}]*\})? has no member(?: named)? '(?P<name>\w+)')"},
    {"missing_members",
     R"(no (?:member|type|template) named '(?P<name>\w+)' in (?:namespace )?'(?:struct )?(?P<space>)",
     R"([\w:]*))"},
    {"missing_members", R"(error C2039 ?: ?'(?P<name>\w+)'[^']*'(?P<space>)", R"([\w:]*))"},
    {"missing_members", R"('(?P<space>)", R"([\w:]*)::(?P<name>\w+)' has not been declared)"},

    {"unresolved_symbols",
     R"((?:undefined reference (?:to|of)(?: symbol '?| '?|')|未定义引用 ?'|error: undefined symbol: )"
     R"(|Verweis auf '|indéfinie vers '|sin definir a ')(?P<symbol>)",
     R"([^']*))"},
    {"unresolved_symbols", R"('_?(?P<symbol>)", R"([^']*)'(?:, referenced from|未定义的引用))"},
    // MSVC, in any language. It quotes a C++ function whole, with its name after the calling
    // convention; a C function stands bare, at the end or before the words that name its user.
    {"unresolved_symbols",
     R"((?:LNK20(?:01|19) ?:|^unresolved )(?:[^']*(?:(?i:symbol|externo|esterno)|r\S{1,2}solu|resolver|resolvido)"
     R"(|risolto) ?|[^\w']+)'[^']*?__(?:cdecl|thiscall|stdcall) (?P<symbol>)",
     R"([^']*))"},
    {"unresolved_symbols",
     R"(LNK20(?:01|19) ?: (?:[^']*?(?:(?i:symbol|externo|esterno)|r\S{1,2}solu|resolver|resolvido)"
     R"(|risolto) '?|[^!-~]+ )(?:__imp_)?(?P<symbol>)",
     R"(\w*)(?:[^\w:]|$))"},
});

}  // namespace mlpatch

#endif  // MLPATCH_CATALOG_PHRASINGS_H_
