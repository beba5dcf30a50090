#include "bridges/sdk/replay.h"

#include <fcntl.h>

#include <cstdlib>
#include <cstring>
#include <iostream>

#include "bridges/sdk/message_names.h"
#include "bridges/sdk/worker.h"
#include "core/elements.h"

namespace oprig::sdk {
namespace {

std::string FirstElements(const Tensor& tensor) {
  constexpr int64_t kShown = 8;
  Strings texts;
  for (int64_t i = 0; i < std::min(tensor.size(), kShown); ++i)
    texts.push_back(ElementText(tensor, i));
  if (tensor.size() > kShown) texts.emplace_back("...");
  return Join(texts, " ");
}

void Show(const Reply& reply) {
  std::cout << kReplyNames[static_cast<size_t>(reply.type)];
  for (const std::string* word :
       {&reply.facts.runtime, &reply.facts.version, &reply.kernel, &reply.reason}) {
    if (!word->empty()) std::cout << ' ' << *word;
  }
  for (const Tensor& output : reply.outputs)
    std::cout << "\n  " << Describe(output.dtype(), output.shape()) << ' ' << FirstElements(output);
  std::cout << '\n';
}

}  // namespace

int Replay(Bridge& bridge, const char* file) {
  const FileDescriptor saved(open(file, O_RDONLY | O_CLOEXEC));
  if (saved.get() < 0) throw InvalidInput(Cat("cannot read ", file, ": ", std::strerror(errno)));
  FrameReader requests(saved.get());
  const std::optional<std::string> header = requests.ReadHeader();
  if (!header) throw InvalidInput(Cat(file, " is not a saved request"));
  requests.EndFrame();
  const Hello hello = DecodeHello(*header);
  for (const auto& [name, value] : hello.env) setenv(name.c_str(), value.c_str(), 0);
  for (const std::string& name : hello.withheld) {
    if (std::getenv(name.c_str()) == nullptr)
      std::cerr << "The device sets " << name << ", whose value was not saved. Set it here too.\n";
  }
  Watch watch;
  Reply::Type last = Reply::Type::kFailed;
  Answer(bridge, hello, requests, watch, [&](const Reply& reply) {
    Show(reply);
    last = reply.type;
    return last != Reply::Type::kFailed && last != Reply::Type::kUnsupported;
  });
  return last == Reply::Type::kOutputs || last == Reply::Type::kCompiled ? 0 : 1;
}

}  // namespace oprig::sdk
