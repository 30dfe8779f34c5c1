#include <algorithm>
#include <memory>

#include "edit/c/kinds.h"
#include "edit/c/receiver.h"
#include "edit/c/unit.h"
#include "edit/findings.h"
#include "text/glob.h"

namespace mlpatch {
namespace {

class CArgumentCast final : public FileEdit {
 public:
  explicit CArgumentCast(Fields& fields)
      : library_(ReadLibrary(fields)), from_(fields.String("from")), to_(fields.String("to")) {
    for (const std::string& names : fields.Strings("functions")) {
      for (std::string& name : ExpandBraces(names, fields.Place("functions"))) {
        functions_.push_back(std::move(name));
      }
    }
    if (functions_.empty()) fields.Fail("functions", "'functions' is missing or empty");
  }

  Verdict Judge(const EditInput& input) const override {
    FileFindings findings;
    if (library_.Owns(input)) return findings.Finish(input.source);
    CUnit unit(input, library_);
    for (const std::string& function : functions_) {
      for (const CIndex call : unit.file().Occurrences(function)) Visit(unit, call, findings);
    }
    return findings.Finish(input.source);
  }

  std::vector<std::string> DefaultFiles() const override { return {"@c"}; }
  std::vector<std::string> Words() const override { return functions_; }

 private:
  void Visit(CUnit& unit, CIndex call, FileFindings& findings) const {
    const CFile& file = unit.file();
    const CIndex open = file.Next(call);
    if (file.Text(open) != "(" || RoleOfCName(file, call) != CNameRole::kUse) return;
    const auto arguments = ItemsInCBracket(file, open);
    const Truth reach = unit.main().ReachOf(call);
    if (!arguments || arguments->empty() || IsPassedOver(reach) ||
        !IsPlainPointer(unit, arguments->front()) ||
        !unit.DeclarationsOf(file.Text(call)).empty()) {
      return;
    }
    const std::size_t place = file[arguments->front().first].begin;
    if (file.fault()) return findings.DeclineUnreadable(*file.fault());
    if (!IsReached(reach)) return findings.Decline(place, UnclearVersionReason(library_));
    findings.Replace({place, place}, "(" + to_ + " *)");
  }

  // Whether `argument` is a variable, a member or an element that is declared with the old type.
  bool IsPlainPointer(CUnit& unit, CRange argument) const {
    const CFile& file = unit.file();
    CIndex name = 0;
    for (CIndex at = argument.first; at != 0 && at <= argument.last; at = file.Next(at)) {
      if (file.IsName(at)) {
        name = at;
      } else if (file.Text(at) == "[" && file[at].partner > at) {
        at = file[at].partner;
      } else if (!IsAnyOf(file.Text(at), {".", "->"})) {
        return false;
      }
    }
    return name != 0 && TypeOfCExpression(unit, name, {from_}) == ShownType::kWanted;
  }

  Library library_;
  std::string from_;
  std::string to_;
  std::vector<std::string> functions_;
};

}  // namespace

FileEditPtr ReadCArgumentCast(Fields& fields) { return std::make_shared<CArgumentCast>(fields); }

}  // namespace mlpatch
