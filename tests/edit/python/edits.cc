#include "edit/python/edits.h"

#include <gtest/gtest.h>

#include <vector>

#include "edit/python/kinds.h"
#include "support/memory_tree.h"
#include "text/literal_search.h"

namespace mlpatch::python {

FileEditPtr Trial::Read() const {
  Fields fields = Fields::Parse(toml, "f.toml", ErrorCode::kCatalog);
  const std::string name = fields.String("kind");
  FileEditPtr edit;
  for (const FileEditKind& kind : PythonKinds()) {
    if (kind.name == name) edit = kind.read(fields);
  }
  fields.Finish();
  return edit;
}

std::string Trial::On(const std::string& text) const {
  const FileEditPtr edit = Read();
  const Verdict verdict = JudgeFile(*edit, path, text, facts, others);
  std::string result = "same";
  if (verdict.state == State::kNeeded) {
    result = verdict.bytes;
    EXPECT_NE(JudgeFile(*edit, path, result, facts, others).state, State::kNeeded) << result;
  }
  for (const Declined& place : verdict.declined)
    result += " declined " + std::to_string(place.line);

  WordSet words;
  const std::vector<std::string> all = edit->Words();
  for (std::size_t place = 0; place < all.size(); ++place) {
    // A test's module may have a name of one letter.
    if (all[place].size() >= WordSet::kShortestWord) words.Add(all[place], place);
  }
  std::vector<std::size_t> places;
  words.Search(text, places);
  std::vector<std::string_view> found;
  found.reserve(places.size());
  for (const std::size_t place : places) found.emplace_back(all[place]);
  EXPECT_TRUE(!verdict.ShowsDefect() ||
              (!found.empty() && MayConcernFile(*edit, path, text, found, others)))
      << text;
  return result;
}

Trial Renames(const std::string& since) {
  return {"since = '" + since + R"toml('
kind = 'python-rename'
removed = { 'torch._six' = 'use Python 3' }
[table]
'numpy.float' = 'builtins.float'
'numpy.Inf' = 'numpy.inf'
'numpy.mat' = 'numpy.asmatrix'
'numpy.round_' = 'numpy.round'
'collections.Mapping' = 'collections.abc.Mapping'
'collections.Sized' = 'collections.abc.Sized'
'torch._six.inf' = 'math.inf'
'torch._six.strings' = '= (str, bytes)'
'scipy.misc.comb' = 'scipy.special.comb'
'PIL.Image.ANTIALIAS' = 'PIL.Image:Resampling.LANCZOS'
[modules]
'torch._six.container_abcs' = 'collections.abc'
'vision.tensor' = 'vision._tensor'
'sklearn.externals.joblib' = 'joblib'
cPickle = 'pickle'
)toml"};
}

}  // namespace mlpatch::python
