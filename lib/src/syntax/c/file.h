#ifndef MLPATCH_SYNTAX_C_FILE_H_
#define MLPATCH_SYNTAX_C_FILE_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "syntax/c/lexer.h"
#include "syntax/source.h"
#include "syntax/spans.h"

namespace mlpatch {

// The place of a token, directive or branch in its CFile. Place 0 holds a blank one that stands for
// "none", so any place that a CFile hands out may be looked up.
using CIndex = std::uint32_t;

struct CToken {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  // For a bracket of any shape but the angled: the one that matches it.
  CIndex partner = 0;
  // The opening bracket around it. A directive has brackets of its own.
  CIndex enclosing = 0;
  CIndex directive = 0;
  CIndex branch = 0;
  CTokenKind kind = CTokenKind::kEnd;
};

struct CDirective {
  // "include", "define", "ifdef", ...
  std::string_view name{};
  // From its '#' to the end of its last line, with the newline.
  Span span{};
  // The tokens after its name, as [first, end). An include has none.
  CIndex first = 0;
  CIndex end = 0;
  // The branch and the bracket in which it stands.
  CIndex branch = 0;
  CIndex enclosing = 0;
  // For an include: the header's name, without its quotes or brackets.
  Span header{};
};

// The lines from an #if, #elif or #else to the next of its chain. Branch 0 is the whole file.
struct CBranch {
  CIndex directive = 0;
  CIndex parent = 0;
  // The branches before and after it in its chain.
  CIndex previous = 0;
  CIndex next = 0;
  bool is_include_guard = false;
};

// A file of C, C++, CUDA or Objective-C as it stands, without preprocessing: all branches are read,
// and no macro is expanded. It may be shared between threads.
class CFile {
 public:
  // `source` must outlive it.
  explicit CFile(const Source& source) : CFile(source, Depth::kCode) {}

  // If set, the rest may be wrong, and must not be the ground for an edit.
  const std::optional<ReadFault>& fault() const { return fault_; }

  std::string_view text() const { return text_; }
  const std::vector<CToken>& tokens() const { return tokens_; }
  const std::vector<CDirective>& directives() const { return directives_; }
  const std::vector<CBranch>& branches() const { return branches_; }

  const CToken& operator[](CIndex token) const { return tokens_[token]; }
  std::string_view Text(CIndex token) const {
    return text_.substr(tokens_[token].begin, tokens_[token].end - tokens_[token].begin);
  }
  bool IsName(CIndex token) const { return tokens_[token].kind == CTokenKind::kName; }
  const CDirective& DirectiveOf(CIndex token) const {
    return directives_[tokens_[token].directive];
  }

  // Neighbours within one directive or, outside any, past all directives.
  CIndex Next(CIndex token) const;
  CIndex Previous(CIndex token) const;

  // The last token that starts at or before `offset`.
  CIndex TokenAt(std::size_t offset) const;
  // The tokens that spell `name`, or that start with `start`, in order. Each call searches the
  // text.
  std::vector<CIndex> Occurrences(std::string_view name) const;
  std::vector<CIndex> NamesStartingWith(std::string_view start) const;

  // Whether the branch `inner` is `outer`, or lies inside it.
  bool IsWithin(CIndex inner, CIndex outer) const;

 protected:
  enum class Depth { kDirectives, kCode };
  CFile(const Source& source, Depth depth);

 private:
  class Reader;

  std::string_view text_;
  std::vector<CToken> tokens_{1};
  std::vector<CDirective> directives_{1};
  std::vector<CBranch> branches_{1};
  std::optional<ReadFault> fault_;
};

// The same with the tokens of its directives alone, which is many times quicker to read. Its fault,
// and the places of its directives and branches, are those of the whole CFile.
struct CDirectivesOnly : CFile {
  explicit CDirectivesOnly(const Source& source) : CFile(source, Depth::kDirectives) {}
};

}  // namespace mlpatch

#endif  // MLPATCH_SYNTAX_C_FILE_H_
