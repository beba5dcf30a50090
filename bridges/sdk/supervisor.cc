#include "bridges/sdk/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "bridges/sdk/messages.h"
#include "bridges/sdk/watch.h"

namespace oprig::sdk {
namespace {

// The three descriptors of a Handover, then the hello.
constexpr const char* kHandoverVariable = "OPRIG_HANDOVER";
// How often the deadline is looked at.
constexpr timespec kTick = {0, 50'000'000};

constexpr std::array kCaughtSignals = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};

volatile std::sig_atomic_t asked_to_stop = 0;

std::string SignalName(int signal) {
  constexpr std::array<std::pair<int, const char*>, 9> kNames = {{{SIGSEGV, "SIGSEGV"},
                                                                  {SIGABRT, "SIGABRT"},
                                                                  {SIGBUS, "SIGBUS"},
                                                                  {SIGFPE, "SIGFPE"},
                                                                  {SIGILL, "SIGILL"},
                                                                  {SIGKILL, "SIGKILL"},
                                                                  {SIGTERM, "SIGTERM"},
                                                                  {SIGTRAP, "SIGTRAP"},
                                                                  {SIGPIPE, "SIGPIPE"}}};
  for (const auto& [number, name] : kNames) {
    if (number == signal) return name;
  }
  return Cat("signal ", signal);
}

void Send(int fd, const Reply& reply) { FrameWriter(EncodeReply(reply).header, {}).WriteTo(fd); }

// Blocks the signals that end a wait, so that none is missed; returns the mask to wait with.
sigset_t CatchSignals() {
  sigset_t caught;
  sigemptyset(&caught);
  for (const int signal : kCaughtSignals) {
    sigaddset(&caught, signal);
    struct sigaction action {};
    action.sa_handler = [](int number) {
      if (number != SIGCHLD) asked_to_stop = 1;
    };
    sigaction(signal, &action, nullptr);
  }
  sigset_t before;
  sigprocmask(SIG_BLOCK, &caught, &before);
  return before;
}

// The worker leads a process group, so that what it starts ends with it. Returns 0 in the worker
// without `by_exec`, or if the kernel cannot run this program again, as under qemu-user. No runtime
// has started yet; only what the libraries read of the environment as they load is missed.
pid_t StartWorker(char** argv, const sigset_t& mask, bool by_exec) {
  const std::string program = std::filesystem::read_symlink("/proc/self/exe");
  const pid_t pid = CheckSystem(fork(), "fork");
  if (pid == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : kCaughtSignals) std::signal(signal, SIG_DFL);
    sigprocmask(SIG_SETMASK, &mask, nullptr);
    if (!by_exec) return 0;
    execv(program.c_str(), argv);
    if (errno != ENOEXEC) _exit(127);
    return 0;
  }
  setpgid(pid, pid);
  return pid;
}

// Waits for the worker's end, and leaves it unreaped so that its group's id stays ours. Returns
// what to report, which is nothing if the launcher has gone.
std::optional<Reply> AwaitEnd(pid_t worker, int requests, const Watch& watch,
                              const sigset_t& mask) {
  while (asked_to_stop == 0) {
    pollfd hangup = {requests, POLLRDHUP, 0};
    if (ppoll(&hangup, 1, &kTick, &mask) > 0) break;
    siginfo_t info{};
    waitid(P_PID, worker, &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid != 0) {
      const std::string how = info.si_code == CLD_EXITED ? Cat("exit code ", info.si_status)
                                                         : SignalName(info.si_status);
      return Reply{.type = Reply::Type::kDied, .reason = Cat(how, " ", watch.When())};
    }
    if (watch.Overdue()) {
      return Reply{.type = Reply::Type::kTimedOut,
                   .reason = Cat("no answer in ", watch.timeout(), " s ", watch.When())};
    }
  }
  return std::nullopt;
}

// Gives a resting worker, which has seen the end of its input too, a second to close the device.
void AwaitOrderlyExit(pid_t worker, const Watch& watch, const sigset_t& mask) {
  constexpr int kTicks = 20;
  for (int tick = 0; tick < kTicks && asked_to_stop == 0 && watch.Resting(); ++tick) {
    siginfo_t info{};
    waitid(P_PID, worker, &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid != 0) return;
    ppoll(nullptr, 0, &kTick, &mask);
  }
}

// Our children in other process groups. Those in ours belong to the command that started us.
std::vector<pid_t> Strays() {
  std::vector<pid_t> strays;
  siginfo_t any{};
  if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return strays;
  std::error_code no_proc;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", no_proc)) {
    // "pid (name) state parent group ...", where the name may hold anything.
    std::string stat;
    std::getline(std::ifstream(entry.path() / "stat"), stat, '\0');
    pid_t pid = 0;
    char state = 0;
    pid_t parent = 0;
    pid_t group = 0;
    std::istringstream(stat) >> pid;
    std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> parent >> group;
    if (pid > 0 && parent == getpid() && group != getpgrp()) strays.push_back(pid);
  }
  return strays;
}

// What left the worker's group becomes our child once its parent ends, a generation at a time.
void EndDescendants(pid_t worker) {
  kill(-worker, SIGKILL);
  while (waitpid(-worker, nullptr, 0) > 0) {
  }
  for (bool any = true; any;) {
    any = false;
    for (const pid_t stray : Strays())
      any |= kill(stray, SIGKILL) == 0 && waitpid(stray, nullptr, 0) == stray;
  }
}

}  // namespace

std::optional<Handover> TakeHandover() {
  const char* text = std::getenv(kHandoverVariable);
  if (text == nullptr) return std::nullopt;
  std::istringstream in(text);
  unsetenv(kHandoverVariable);
  Handover handover;
  for (FileDescriptor* fd : {&handover.requests, &handover.replies, &handover.watch}) {
    int number = -1;
    in >> number;
    CheckSystem(fcntl(number, F_SETFD, FD_CLOEXEC), "the supervisor's descriptors");
    *fd = FileDescriptor(number);
  }
  std::getline(in, handover.hello);
  return handover;
}

std::optional<Handover> Supervise(char** argv, bool may_fork) {
  // The protocol moves to descriptors of its own, out of the way of whatever a runtime prints.
  const FileDescriptor requests(CheckSystem(dup(STDIN_FILENO), "dup"));
  const FileDescriptor replies(CheckSystem(dup(STDOUT_FILENO), "dup"));
  dup2(FileDescriptor(open("/dev/null", O_RDONLY)).get(), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  FrameReader reader(requests.get());
  const std::optional<std::string> header = reader.ReadHeader();
  if (!header) return std::nullopt;
  reader.EndFrame();
  const Hello hello = DecodeHello(*header);

  Watch watch;
  watch.Enter(Phase::kStart, hello.timeout);
  bool by_exec = !may_fork;
  for (const auto& [name, value] : hello.env) {
    const char* was = std::getenv(name.c_str());
    by_exec |= was == nullptr || value != was;
    setenv(name.c_str(), value.c_str(), 1);
  }
  const std::string handover = Cat(requests.get(), " ", replies.get(), " ", watch.fd(), *header);
  setenv(kHandoverVariable, handover.c_str(), 1);

  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const sigset_t mask = CatchSignals();
  const pid_t worker = StartWorker(argv, mask, by_exec);
  if (worker == 0) {
    unsetenv(kHandoverVariable);
    const auto copy = [](int fd) {
      return FileDescriptor(CheckSystem(fcntl(fd, F_DUPFD_CLOEXEC, 0), "dup"));
    };
    return Handover{*header, copy(requests.get()), copy(replies.get()), copy(watch.fd())};
  }
  const std::optional<Reply> report = AwaitEnd(worker, requests.get(), watch, mask);
  if (!report) AwaitOrderlyExit(worker, watch, mask);
  EndDescendants(worker);
  if (report) Send(replies.get(), *report);
  return std::nullopt;
}

}  // namespace oprig::sdk
