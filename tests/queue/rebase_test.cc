#include "queue/queue_fixture.h"
#include "text/gzip.h"
#include "text/lines.h"

namespace mlpatch {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using enum QueueOutcome;

class Rebasing : public QueueFixture {};

TEST_F(Rebasing, RewritesOnlyWhatUpstreamHasTouched) {
  work_.Write("tree/f.c", Stage(0, {{3, "theirs"}}));
  const Files before = work_.Snapshot();
  EXPECT_THAT(Rebase(tree(), FromOld({.dry_run = true})).written, ElementsAre("1.patch"));
  EXPECT_EQ(work_.Snapshot(), before);

  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kMerged, kUnchanged, kUnchanged));
  Files expected = before;
  expected["patches/1.patch"] = ReplaceAll(before.at("patches/1.patch"), " line 3\n", " theirs\n");
  expected["patches/1.patch"] = ReplaceAll(expected["patches/1.patch"], "@@\n", "@@ line 1\n");
  EXPECT_EQ(work_.Snapshot(), expected);
  EXPECT_THAT(Rebase(tree(), FromOld()).written, IsEmpty());
}

TEST_F(Rebasing, RenumbersHunksThatHaveOnlyMoved) {
  work_.Write("tree/f.c", "top\n" + Stage(0));
  const std::string patch = work_.Read("patches/1.patch");
  EXPECT_THAT(Outcomes(Rebase(tree(), With())), ElementsAre(kMoved, kMoved, kMoved));
  EXPECT_EQ(work_.Read("patches/1.patch"), ReplaceAll(patch, "-2,7 +2,7", "-3,7 +3,7"));
}

TEST_F(Rebasing, TurnsTheLineOfAnUpstreamPatchIntoACommentAndKeepsItsFile) {
  work_.Write("tree/f.c", Stage(0, {{15, "second"}}));
  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kUnchanged, kDropped, kUnchanged));
  EXPECT_EQ(work_.Read("patches/series"),
            "# Ours\n1.patch\n# upstream: 2.patch -p1 # sent\n3.patch\n");
  EXPECT_TRUE(work_.Has("patches/2.patch"));
}

TEST_F(Rebasing, WritesNothingOnAConflict) {
  work_.Write("tree/f.c", Stage(0, {{3, "theirs"}, {15, "theirs too"}}));
  const Files before = work_.Snapshot();
  const QueueReport report = Rebase(tree(), FromOld());
  EXPECT_FALSE(report.ok);
  EXPECT_THAT(Outcomes(report), ElementsAre(kMerged, kConflict, kPending));
  EXPECT_THAT(report.patches[1].files.at(0).lines, ElementsAre(15));
  EXPECT_THAT(report.next_steps, ElementsAre(HasSubstr("--resolve")));
  EXPECT_EQ(work_.Snapshot(), before);
}

TEST_F(Rebasing, SaysSoWhenItGoesByLessContext) {
  work_.Write("tree/f.c", Stage(0, {{3, "theirs"}}));
  EXPECT_THAT(Outcomes(Rebase(tree(), With())),
              ElementsAre(kReducedContext, kUnchanged, kUnchanged));
  EXPECT_EQ(Patched(Stage(0, {{3, "theirs"}})), Stage(3, {{3, "theirs"}}));
}

TEST_F(Rebasing, DoesNotChooseBetweenTwoPlacesOnLessContext) {
  const std::string twin = Stage(0, {{3, "theirs"}}).substr(0, Stage(0).find("line 10"));
  work_.Write("tree/f.c", std::string(40, '\n') + twin + "\n" + Stage(0, {{3, "other"}}));
  EXPECT_THAT(Outcomes(Rebase(tree(), With())), ElementsAre(kConflict, kPending, kPending));
}

TEST_F(Rebasing, DoesNotAddABlockOnLessContextThatUpstreamHasElsewhere) {
  const std::string block = "check(width);\ncheck(height);\ncheck(depth);\n";
  work_.Write({{"patches/series", "1.patch\n"},
               {"patches/1.patch", DiffOf("f.c", Stage(0), Stage(0, {{5, block + "line 5"}}))},
               {"tree/f.c", Stage(0, {{2, "theirs"}}) + block}});
  EXPECT_THAT(Outcomes(Rebase(tree(), With())), ElementsAre(kConflict));
}

TEST_F(Rebasing, DoesNotMergeInAFunctionThatUpstreamHasAddedElsewhere) {
  std::string block = "void Normalize(void) {\n";
  for (int line = 0; line < 12; ++line) block += "  normalize_" + std::to_string(line) + "();\n";
  block += "}\n";
  work_.Write({{"patches/series", "1.patch\n"},
               {"patches/1.patch", DiffOf("f.c", Stage(0), Stage(0, {{5, block + "line 5"}}))},
               {"tree/f.c", Stage(0, {{20, block + "line 20"}})}});
  const QueueReport report = Rebase(tree(), FromOld());
  EXPECT_THAT(Outcomes(report), ElementsAre(kConflict));
  EXPECT_THAT(report.patches.at(0).files.at(0).lines, ElementsAre(5));

  work_.Write("tree/f.c", Stage(0, {{20, "other\nline 20"}}));
  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kUnchanged));
}

TEST_F(Rebasing, RewritesEveryFormOfDiffSoThatGnuPatchTakesIt) {
  const std::string unified =
      "@@ -3,5 +3,5 @@\n line 3\n line 4\n-line 5\n+first\n line 6\n line 7\n";
  const std::string plain = "--- a/f.c\n+++ b/f.c\n" + unified;
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"-p0", "Index: f.c\n--- f.c.orig\n+++ f.c\n" + unified},
      {"-R", DiffOf("f.c", Stage(1), Stage(0))},
      {"-p1", "  " + ReplaceAll(plain, "\n", "\n  ") + "\n"},
      {"-p1", ReplaceAll(plain, "+first\n", "\x1B[32m+first\x1B[m\n")},
      {"-p1",
       "*** a/f.c\n--- b/f.c\n***************\n*** 3,7 ****\n  line 3\n  line 4\n! line 5\n"
       "  line 6\n  line 7\n--- 3,7 ----\n  line 3\n  line 4\n! first\n  line 6\n  line 7\n"}};
  for (const auto& [option, diff] : forms) {
    SCOPED_TRACE(diff);
    work_.Write({{"patches/series", "empty.patch\n1.patch " + option + "\n"},
                 {"patches/empty.patch", ""},
                 {"patches/1.patch", "Why.\n" + diff},
                 {"tree/f.c", Stage(0)}});
    EXPECT_THAT(Rebase(tree(), FromOld()).written, IsEmpty());
    work_.Write("tree/f.c", Stage(0, {{3, "theirs"}}));
    EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kUnchanged, kMerged));
    const std::string patch = work_.Read("patches/1.patch");
    EXPECT_THAT(patch, testing::StartsWith("Why.\n"));
    EXPECT_EQ(RunCommand({"patch", "-p1", option, "-F0", "-f", "--binary"}, tree(), patch).status,
              0);
    EXPECT_EQ(work_.Read("tree/f.c"), Stage(1, {{3, "theirs"}}));
  }
}

TEST_F(Rebasing, FindsTheOldFilesByRevisionOrByBlobId) {
  Commit();
  work_.Write("tree/f.c", Stage(1));
  work_.Write("patches/1.patch", RunGit(tree(), {"diff"}));
  work_.Write("tree/f.c", Stage(0, {{3, "theirs"}, {13, "theirs too"}}));
  Commit();
  for (const char* base : {"HEAD~", ""}) {
    EXPECT_THAT(Outcomes(Rebase(tree(), With({.dry_run = true, .base = base}))),
                ElementsAre(kMerged, kMerged, kUnchanged));
  }
  ExpectRefusal([&] { Rebase(tree(), With({.base = "v9"})); }, "no such git revision");
}

TEST_F(Rebasing, DropsABackportThatUpstreamHasEditedSince) {
  Commit();
  for (const char* text : {"first", "first, improved"}) {
    work_.Write("tree/f.c", Stage(0, {{5, text}}));
    Commit();
  }
  const QueueReport report = Rebase(tree(), With({.base = "HEAD~2"}));
  EXPECT_THAT(Outcomes(report), ElementsAre(kDropped, kUnchanged, kUnchanged));
  EXPECT_THAT(report.patches[0].details, ElementsAre(HasSubstr("in commit")));
}

TEST_F(Rebasing, DoesNotAddAgainWhatUpstreamHasTakenInTwoCommitsAndPartlyUndone) {
  work_.Write(
      {{"patches/series", "1.patch\n"}, {"patches/1.patch", DiffOf("f.c", Stage(0), Stage(2))}});
  Commit();
  for (const std::string& text : {Stage(1), Stage(2), Stage(0, {{15, "second"}})}) {
    work_.Write("tree/f.c", text);
    Commit();
  }
  EXPECT_THAT(Rebase(tree(), FromOld({.dry_run = true})).patches.at(0).details,
              ElementsAre(HasSubstr("upstream has a part of it")));
  EXPECT_THAT(Outcomes(Rebase(tree(), With({.base = "HEAD~3"}))), ElementsAre(kDropped));
}

TEST_F(Rebasing, FollowsAFileThatUpstreamHasMoved) {
  std::filesystem::remove(work_ / "tree/f.c");
  work_.Write("tree/src/f.c", Stage(0));
  ASSERT_TRUE(Rebase(tree(), FromOld()).ok);
  ASSERT_TRUE(Apply(tree(), With()).ok);
  EXPECT_EQ(work_.Snapshot("tree"), (Files{{"src/f.c", Stage(3)}}));
}

TEST_F(Rebasing, TakesAnOldTreeThatStillHoldsThePatches) {
  work_.Write({{"old/f.c", Stage(3)}, {"tree/f.c", Stage(0, {{3, "theirs"}})}});
  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kMerged, kUnchanged, kUnchanged));
}

TEST_F(Rebasing, KeepsHowTheFilesWereSaved) {
  const auto as_on_windows = [](const std::string& text) {
    return std::string(kUtf8Bom) + ReplaceAll(text, "\n", "\r\n");
  };
  work_.Write({{"patches/series", as_on_windows("1.patch\n2.patch.gz\n3.patch")},
               {"patches/1.patch", as_on_windows(work_.Read("patches/1.patch"))},
               {"patches/2.patch.gz", Gzip(work_.Read("patches/2.patch"))},
               {"tree/f.c", Stage(0, {{3, "theirs"}, {13, "theirs too"}, {18, "third"}})}});
  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kMerged, kMerged, kDropped));
  EXPECT_EQ(work_.Read("patches/series"),
            as_on_windows("1.patch\n2.patch.gz\n# upstream: 3.patch"));
  const std::string first = work_.Read("patches/1.patch");
  EXPECT_EQ(first, as_on_windows(ReplaceAll(WithoutBom(first), "\r\n", "\n")));
  EXPECT_TRUE(IsGzip(work_.Read("patches/2.patch.gz")));
  EXPECT_EQ(Patched(work_.Read("tree/f.c")), Stage(3, {{3, "theirs"}, {13, "theirs too"}}));
}

TEST_F(Rebasing, DoesNotTakeAPatchedTreeForUpstream) {
  const auto rebase = [&] { Rebase(tree(), With()); };
  work_.Write("tree/f.c", Stage(3));
  ExpectRefusal(rebase, "holds every patch");

  work_.Write("tree/f.c", Stage(0));
  Commit();
  work_.Write("tree/f.c", Stage(1));
  ExpectRefusal(rebase, "uncommitted edit");
  work_.Write("tree/f.c", Stage(1, {{28, "theirs"}}));
  EXPECT_TRUE(Rebase(tree(), With({.dry_run = true})).ok);
  work_.Write("tree/.pc/applied-patches", "1.patch\n");
  ExpectRefusal(rebase, "quilt has applied it");
}

TEST_F(Rebasing, RefusesToWriteOutsideTheFolderOfTheSeries) {
  work_.Write({{"outer.patch", work_.Read("patches/1.patch")},
               {"patches/series", "../outer.patch\n2.patch\n"}});
  EXPECT_TRUE(Rebase(tree(), FromOld()).ok);
  work_.Write("tree/f.c", "top\n" + Stage(0));
  ExpectRefusal([&] { Rebase(tree(), FromOld()); }, "outside the folder");
}

class Resolving : public QueueFixture, public testing::WithParamInterface<bool> {
 protected:
  Resolving() {
    work_.Write({{"tree/f.c", Upstream()}, {"tree/g.c", "other\n"}});
    if (GetParam()) Commit();
    stopped_ = Rebase(tree(), FromOld({.resolve = true}));
  }

  static std::string Upstream(int patches = 0, const std::string& contested = "contested") {
    return Stage(patches, {{3, "theirs"}, {15, contested}, {20, "theirs too"}});
  }

  QueueReport stopped_;
};

TEST_P(Resolving, GoesFromMarkersThroughRefreshToAnUnpatchedTree) {
  EXPECT_FALSE(stopped_.ok);
  EXPECT_THAT(stopped_.next_steps, Contains(HasSubstr("mlpatch refresh 2.patch")));
  EXPECT_EQ(work_.Read("tree/f.c"),
            Upstream(1, "<<<<<<< upstream\ncontested\n=======\nsecond\n>>>>>>> 2.patch"));

  work_.Write("tree/f.c", Upstream(1, "settled"));
  EXPECT_THAT(Outcomes(Refresh("2.patch", tree(), With())), ElementsAre(kRefreshed));
  EXPECT_THAT(work_.Read("patches/2.patch"), testing::StartsWith("Subject: two\n"));
  // The third is still merged three ways, though the first two no longer fit the old tree.
  EXPECT_THAT(Outcomes(Rebase(tree(), With())), ElementsAre(kUnchanged, kUnchanged, kMerged));
  EXPECT_EQ(work_.Read("tree/f.c"), Upstream());
  EXPECT_FALSE(work_.Has("tree/.mlpatch"));
  EXPECT_EQ(Patched(Upstream()), Upstream(3, "settled"));
}

TEST_P(Resolving, RefusesEveryMarker) {
  const Files patches = work_.Snapshot("patches");
  for (const char* left : {"<<<<<<< upstream\nx\n=======\ny\n>>>>>>> 2.patch", "x\n=======\ny",
                           "y\n>>>>>>> 2.patch"}) {
    work_.Write("tree/f.c", Upstream(1, left));
    EXPECT_FALSE(Refresh("2.patch", tree(), With()).ok) << left;
  }
  EXPECT_EQ(work_.Snapshot("patches"), patches);
}

TEST_P(Resolving, DropsThePatchIfUpstreamsSideIsKept) {
  work_.Write("tree/f.c", Upstream(1));
  EXPECT_THAT(Outcomes(Refresh("2.patch", tree(), With())), ElementsAre(kDropped));
  EXPECT_THAT(Outcomes(Rebase(tree(), With())), ElementsAre(kUnchanged, kMerged));
}

TEST_P(Resolving, GoesOnOnceThePatchIsTakenOutOfTheSeries) {
  work_.Write("patches/series", "1.patch\n# upstream: 2.patch\n3.patch\n");
  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), ElementsAre(kUnchanged, kMerged));
  EXPECT_EQ(work_.Read("tree/f.c"), Upstream());
}

TEST_P(Resolving, NeverOverwritesAnEditThatIsInNoPatch) {
  work_.Write("tree/f.c", Upstream(1, "settled"));
  ExpectRefusal([&] { Rebase(tree(), FromOld({.resolve = true})); }, "edited after the rebase");
}

TEST_P(Resolving, TakesEditsInOtherFilesOrSaysThatItCannot) {
  work_.Write({{"tree/f.c", Upstream(1, "settled")}, {"tree/g.c", "edited\n"}});
  const QueueReport report = Refresh("2.patch", tree(), With());
  EXPECT_EQ(work_.Read("patches/2.patch").find("+edited") != std::string::npos, GetParam());
  EXPECT_EQ(report.notices.empty(), GetParam());
}

TEST_P(Resolving, IsTakenBackByRevert) {
  EXPECT_TRUE(Revert(tree()).ok);
  EXPECT_EQ(work_.Read("tree/f.c"), Upstream());
  EXPECT_THAT(Outcomes(Rebase(tree(), FromOld())), Not(Contains(kDropped)));
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutGit, Resolving, testing::Bool());

}  // namespace
}  // namespace mlpatch
