#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "console.h"

namespace mlpatch::cli {
namespace {

std::atomic<int> caught_signal = 0;

void NoteSignal(int number) { caught_signal = number; }

bool CatchSignals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;  // As under nohup.
    action.sa_handler = NoteSignal;
    // A second signal ends the program, which leaves every file whole too.
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    sigaction(number, &action, nullptr);
  }
  // A write past the limit on file size then fails like one to a full disk. Unlike SIG_IGN, a
  // handler is not passed on to a child.
  std::signal(SIGXFSZ, [](int /*number*/) {});
  return true;
}

}  // namespace

void PrepareProcess() {
#ifdef __GLIBC__
  // A scan frees each file before it reads the next. By default the memory would go back to the
  // kernel in between, and be faulted in again.
  constexpr int kKeptBytes = 8 << 20;
  mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes);
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
  mallopt(M_TOP_PAD, kKeptBytes);
#endif
}

std::vector<std::string> Arguments(int count, const char* const* given) {
  return {given + std::min(count, 1), given + count};
}

bool IsTerminal(Stream stream) {
  return isatty(stream == Stream::kOutput ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

bool Interrupted() {
  static const bool kCatching = CatchSignals();
  return kCatching && caught_signal != 0;
}

void EndIfInterrupted() {
  if (caught_signal == 0) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

}  // namespace mlpatch::cli
