#include "bridges/sdk/worker.h"

#include <malloc.h>
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>

#include "bridges/sdk/guarded_heap.h"
#include "bridges/sdk/stopwatch.h"

namespace oprig::sdk {
namespace {

// Changes with the program or any library that it has loaded, so that no older blob is used.
std::string LoadedFiles() {
  std::set<std::string> paths;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    const size_t slash = line.find('/');
    if (slash != line.npos && line.find(" r-xp ") < slash) paths.insert(line.substr(slash));
  }
  std::string all;
  for (const std::string& path : paths) {
    struct stat file {};
    if (stat(path.c_str(), &file) == 0)
      all += Cat(path, file.st_size, " ", file.st_mtim.tv_sec, " ", file.st_mtim.tv_nsec);
  }
  return std::to_string(std::hash<std::string>()(all));
}

class Worker {
 public:
  Worker(Bridge& bridge, Watch& watch) : bridge_(bridge), watch_(watch) {}

  Reply Open(const Hello& hello) {
    return Guarded([&] {
      Options options(hello.options, hello.compile_only);
      Reply reply{.type = Reply::Type::kReady, .facts = bridge_.Open(options)};
      options.RejectUnread();
      if (hello.compile_only) reply.facts.details["loaded files"] = LoadedFiles();
      return reply;
    });
  }

  Reply Handle(Request request) {
    return Guarded([&] {
      if (request.type == Request::Type::kRun) return Run(request);
      Release(request.timeout);
      if (request.type == Request::Type::kCompile) return Compile(request);
      if (request.type != Request::Type::kRelease) return Build(request);
      return Reply{.type = Reply::Type::kReleased, .usage = OwnUsage()};
    });
  }

 private:
  template <typename Step>
  Reply Guarded(const Step& step) {
    Reply reply;
    try {
      reply = step();
    } catch (const Unsupported& refusal) {
      reply = {.type = Reply::Type::kUnsupported, .reason = refusal.what()};
    } catch (const InvalidInput& error) {
      reply = {.type = Reply::Type::kFailed, .reason = error.what(), .invalid = true};
    } catch (const std::exception& error) {
      reply = {.type = Reply::Type::kFailed, .reason = error.what()};
    }
    if (std::string damage = GuardedHeap::Get().TakeDamage(); !damage.empty()) {
      reply = {.type = Reply::Type::kFailed, .reason = std::move(damage)};
    }
    // What the runtime printed belongs to this case's log.
    std::fflush(stdout);
    watch_.Rest();
    return reply;
  }

  template <typename Step>
  double Timed(Phase phase, double timeout, const Step& step) {
    watch_.Enter(phase, timeout);
    const Stopwatch stopwatch;
    step();
    return stopwatch.seconds();
  }

  Reply Compile(const Request& request) {
    Compiled compiled;
    const double seconds =
        Timed(Phase::kBuild, request.timeout, [&] { compiled = bridge_.Compile(request.graph); });
    return {.type = Reply::Type::kCompiled,
            .blob = std::move(compiled.blob),
            .numerics = compiled.numerics,
            .kernel = std::move(compiled.kernel),
            .seconds = seconds};
  }

  Reply Build(Request& request) {
    graph_ = std::move(request.graph);
    const double seconds = Timed(Phase::kBuild, request.timeout, [&] {
      program_ = request.type == Request::Type::kLoad
                     ? bridge_.Load(graph_, std::move(request.blob))
                     : bridge_.Build(graph_);
    });
    if (program_ == nullptr) throw std::logic_error("the bridge built no program");
    return {.type = Reply::Type::kBuilt,
            .numerics = program_->numerics,
            .kernel = program_->kernel,
            .seconds = seconds};
  }

  Reply Run(Request& request) {
    if (program_ == nullptr) throw std::logic_error("a run without a build");
    GuardedHeap::Get().set_poison(request.poison);
    Io io(graph_, std::move(request.inputs), std::move(request.output_shapes));
    const double seconds = Timed(Phase::kRun, request.timeout, [&] { program_->Run(io); });
    if (request.release) Release(request.timeout);
    return {.type = Reply::Type::kOutputs,
            .outputs = io.outputs(),
            .seconds = seconds,
            .device_seconds = io.device_seconds,
            .copy_seconds = io.copy_seconds};
  }

  void Release(double timeout) {
    watch_.Enter(Phase::kRelease, timeout);
    program_.reset();
    graph_ = {};
  }

  Bridge& bridge_;
  Watch& watch_;
  Graph graph_;
  std::unique_ptr<Program> program_;
};

// glibc reads the variable as a program starts, which is too early unless that was by exec.
void PerturbHeap() {
#ifdef M_PERTURB
  const char* byte = std::getenv("MALLOC_PERTURB_");
  if (byte != nullptr) mallopt(M_PERTURB, static_cast<int>(std::strtol(byte, nullptr, 10)));
#endif
}

}  // namespace

void Answer(Bridge& bridge, const Hello& hello, FrameReader& requests, Watch& watch,
            const std::function<bool(const Reply&)>& send) {
  // So that what was printed before a crash is not lost with the buffer.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  PerturbHeap();
  Worker worker(bridge, watch);
  // It is kept until the next request comes, since the pipe may still hold its pages.
  Reply reply = worker.Open(hello);
  while (send(reply)) {
    const std::optional<std::string> header = requests.ReadHeader();
    if (!header) return;
    reply = {};
    reply = worker.Handle(DecodeRequest(*header, requests));
  }
}

int Work(Bridge& bridge, Handover handover) {
  FrameReader requests(handover.requests.get());
  Watch watch(std::move(handover.watch));
  Answer(bridge, DecodeHello(handover.hello), requests, watch, [&](const Reply& reply) {
    const Message message = EncodeReply(reply);
    return FrameWriter(message.header, message.payload).WriteTo(handover.replies.get());
  });
  return 0;
}

}  // namespace oprig::sdk
