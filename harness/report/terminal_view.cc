#include "harness/report/terminal_view.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdlib>

#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

using std::chrono_literals::operator""ms;

constexpr std::string_view kClearLine = "\r\x1b[K";

bool IsInteractive() {
  const char* term = std::getenv("TERM");
  return isatty(STDOUT_FILENO) == 1 && (term == nullptr || std::string_view(term) != "dumb");
}

size_t Columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

TerminalView::TerminalView(std::vector<std::string> devices, int64_t total, bool verbose,
                           std::optional<double> budget)
    : total_(total),
      verbose_(verbose),
      budget_(budget.value_or(kInf)),
      interactive_(IsInteractive()),
      colour_(interactive_ && std::getenv("NO_COLOR") == nullptr),
      tally_(std::move(devices)),
      ticker_([this](const std::stop_token& stop) { Tick(stop); }) {}

void TerminalView::ShowDevice(const UnitRecord& device) {
  const std::lock_guard lock(mutex_);
  if (!device.unavailable.empty()) {
    Print(Paint(Status::kUnavailable, "UNAVAILABLE") + " " + Printable(device.name) + "\n" +
          Indented(device.unavailable, "  ", 20));
  } else {
    Print(Printable(DeviceLine(device)));
  }
}

void TerminalView::Say(const std::string& line) {
  const std::lock_guard lock(mutex_);
  Print(Printable(line) + "\n");
}

void TerminalView::Show(const Recorded& result, const std::string& replay) {
  const std::lock_guard lock(mutex_);
  tally_.Add(result);
  // A device that is gone has been named once, and not for each of its cases.
  const bool named_before = result.status == Status::kUnavailable && result.probes.empty();
  if (!verbose_ && !result.timing && (result.expected || named_before)) return;
  Print(Paint(result.status, StatusHeading(result)) + " " + Printable(CaseOnDevice(result)) + "\n" +
        Details(result) +
        (result.status != Status::kMismatch ? Indented(replay, "  replay: ", 1) : ""));
}

void TerminalView::ShowEarlier(const Recorded& result) {
  if (!result.expected) Show(result, "");
  const std::lock_guard lock(mutex_);
  if (result.expected) tally_.Add(result);
  ++earlier_;
}

void TerminalView::Finish(const std::vector<DeviceRecord>& devices) {
  ticker_ = {};
  Print(fmt::format("\n{}{} in {}\n", tally_.Text(devices), Counted(tally_.all().total(), "result"),
                    Duration(Elapsed())));
}

void TerminalView::Tick(const std::stop_token& stop) {
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  while (!stopped.wait_for(lock, stop, interactive_ ? 100ms : 10'000ms,
                           [&] { return stop.stop_requested(); })) {
    Print(interactive_ ? Progress().substr(0, Columns() - 1) : Progress() + "\n");
  }
}

std::string TerminalView::Progress() const {
  const int64_t done = tally_.all().total();
  std::string text = fmt::format("{}/{}", done, total_);
  if (const int64_t failed = tally_.all().unexpected() - tally_.all()[Status::kUnavailable];
      failed > 0) {
    text += fmt::format(", {} failed", failed);
  }
  if (done > earlier_) {
    const double needed =
        Elapsed() * static_cast<double>(total_ - done) / static_cast<double>(done - earlier_);
    text +=
        fmt::format(", {} left", Duration(std::min(needed, std::max(budget_ - Elapsed(), 0.0))));
  }
  if (!interactive_) return "progress: " + text;
  constexpr int64_t kWidth = 30;
  return fmt::format("[{:.<{}}] {}", std::string(kWidth * done / std::max<int64_t>(total_, 1), '#'),
                     kWidth, text);
}

void TerminalView::Print(const std::string& text) {
  if (interactive_) std::fwrite(kClearLine.data(), 1, kClearLine.size(), stdout);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

std::string TerminalView::Paint(Status status, const std::string& text) const {
  if (!colour_) return text;
  const int colour = status == Status::kPass ? 32 : (status > Status::kUnavailable ? 31 : 33);
  return fmt::format("\x1b[1;{}m{}\x1b[0m", colour, text);
}

double TerminalView::Elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace oprig
