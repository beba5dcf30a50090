#include "harness/cli/long_work.h"

#include <malloc.h>
#include <sched.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>

namespace oprig {
namespace {

Interrupt& TheInterrupt() {
  static Interrupt interrupt;
  return interrupt;
}

// The first signal ends the run in order, and a second at once, both with a report. A third ends
// the program, even if the report cannot be written.
void OnSignal(int signal) {
  static std::atomic<int> earlier = 0;
  const int count = ++earlier;
  TheInterrupt().Request();
  if (count == 2) TheInterrupt().Insist();
  if (count < 3) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void CatchSignals() {
  TheInterrupt();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    // As under nohup.
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = OnSignal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
  // A reader that goes away, such as `head`, must not cost the report.
  std::signal(SIGPIPE, SIG_IGN);
  // A limit on the size of files is then met as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
}

// Tensors of megabytes come and go with every case. Handing them back to the system each time
// costs more in page faults than the arithmetic does.
void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 64 << 20);
}

}  // namespace

Interrupt& BeginLongWork(bool verbose) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("oprig"));
  spdlog::set_level(verbose ? spdlog::level::debug : spdlog::level::warn);
  CatchSignals();
  KeepFreedMemory();
  return TheInterrupt();
}

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace oprig
