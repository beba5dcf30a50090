// libFuzzer's way into each reader. OPRIG_FUZZ_TARGET picks one. Those that read a file get it in
// the working folder. A reader may refuse its input in the way that its header says; any other
// exception is a finding.
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <random>

#include "bridges/sdk/messages.h"
#include "harness/cases/catalog.h"
#include "harness/cases/npy.h"
#include "harness/cases/sweep.h"
#include "harness/cases/tensor_file.h"
#include "harness/known/issue_file.h"
#include "harness/launch/device_file.h"
#include "harness/report/report_reader.h"
#include "harness/yaml/load.h"

namespace oprig {
namespace {

// Work that a small input rightly asks for beyond these is no finding, and would only take time.
constexpr int64_t kMostPoints = 48;
constexpr int64_t kMostElements = 1 << 16;

std::string Saved(const char* name, std::string_view bytes) {
  // Some file systems write a file out to the disk when it is truncated.
  std::remove(name);
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

void Check(bool holds, const char* finding) {
  if (!holds) throw std::logic_error(finding);
}

void Cases(std::string_view bytes) {
  const std::string file = Saved("input.yaml", bytes);
  int64_t points = 0;
  for (const Yaml& document : LoadYaml(file)) {
    for (const Yaml& entry : document.OneOrMore()) points += Sweep::SizeOf(entry);
  }
  if (points > kMostPoints) return;
  const CaseList cases = FindCases({file}, {}, "no-suites");
  const CaseEntry last = cases[cases.size() - 1];
  try {
    Check(last.load().id == last.id, "a case has another id when it is loaded");
  } catch (const InvalidInput&) {
    Check(false, "a case that was listed cannot be loaded");
  }
}

void Devices(std::string_view bytes) { ReadDeviceFile(Saved("input.yaml", bytes)); }

void KnownIssues(std::string_view bytes) {
  for (const KnownIssue& issue : ReadKnownIssues(Saved("input.yaml", bytes), "no-shipped"))
    issue.versions.Has("1.24.2");
}

void Npy(std::string_view bytes) {
  const Tensor read = OpenTensorFile(Saved("input.npy", bytes)).load();
  const Tensor again = OpenTensorFile(Saved("again.npy", WriteNpy(read))).load();
  Check(again.dtype() == read.dtype() && again.shape() == read.shape() &&
            std::ranges::equal(again.bytes(), read.bytes()),
        "a tensor changes when it is written and read again");
}

// A tensor has two readers, one of which leaves the elements in the file.
void OnnxTensor(std::string_view bytes) {
  const Tensor skimmed = OpenTensorFile(Saved("input.pb", bytes)).load();
  const Tensor parsed = ReadOnnxTensor(std::string(bytes)).tensor;
  Check(skimmed.dtype() == parsed.dtype() && skimmed.shape() == parsed.shape() &&
            std::ranges::equal(skimmed.bytes(), parsed.bytes()),
        "the two readers of a tensor disagree");
}

void Model(std::string_view bytes) {
  const ModelFile model = ReadModelFile(Saved("input.onnx", bytes));
  std::vector<Weight> weights = model.graph.weights;
  for (const ModelNode& node : model.graph.nodes) {
    if (node.constant) weights.push_back(*node.constant);
  }
  for (const Weight& weight : weights) {
    if (!weight.gap.empty() || ElementCount(weight.shape) > kMostElements) return;
    Check(weight.load().shape() == weight.shape, "a weight has another shape when it is loaded");
  }
  ReadOnnxModel(std::string(bytes));
}

void DecodeStream(std::string_view stream, char direction) {
  const size_t size = stream.size();
  sdk::FrameReader frames([&](std::span<std::byte> out) {
    // As a pipe does, it gives less than was asked for.
    const size_t count = std::min({out.size(), stream.size(), size_t{61}});
    std::memcpy(out.data(), stream.data(), count);
    stream.remove_prefix(count);
    return count;
  });
  try {
    while (const std::optional<std::string> header = frames.ReadHeader()) {
      if (direction == 'h') {
        sdk::DecodeHello(*header);
        frames.EndFrame();
      } else if (direction != 'q') {
        sdk::DecodeReply(*header, frames, size);
      } else if (frames.payload_left() <= size) {
        // A bridge takes the launcher's word for the size.
        sdk::DecodeRequest(*header, frames);
      }
    }
  } catch (const sdk::ProtocolError&) {
    return;
  } catch (const sdk::StreamEnded&) {
    return;
  } catch (const InvalidInput&) {
    Check(false, "a fault of the other side is put down to the user");
  }
}

// The first byte is h for hello, q for a request, or another for a reply.
void Frames(std::string_view bytes) {
  if (!bytes.empty()) DecodeStream(bytes.substr(1), bytes[0]);
}

// After that byte come a header, a 0 and a payload. Their sizes are filled in, which a fuzzer would
// seldom get right.
void Messages(std::string_view bytes) {
  const size_t end = bytes.find('\0');
  if (end == 0 || end == bytes.npos) return;
  const sdk::Message message{std::string(bytes.substr(1, end - 1)),
                             {std::as_bytes(std::span(bytes.substr(end + 1)))}};
  DecodeStream(sdk::Bytes(message), bytes[0]);
}

void Report(std::string_view bytes) {
  const ReportReader report(Saved("input.json", bytes));
  report.ForEach([&](const Recorded& result, TextPlace place) {
    Check(report.At(place).case_id == result.case_id, "a result is not where it was seen");
  });
}

// Puts an extreme value, or another of the text's words, in the place of a word. The text then
// still parses, which it seldom does after a change of bytes.
void SwapWord(std::string& text, std::minstd_rand& random) {
  constexpr std::array<std::string_view, 18> kExtremes = {"0",
                                                          "-1",
                                                          "1e300",
                                                          "0.5",
                                                          "4294967296",
                                                          "536870912",
                                                          "9223372036854775807",
                                                          "-9223372036854775808",
                                                          "null",
                                                          "true",
                                                          "[]",
                                                          "{}",
                                                          "[[1], 2]",
                                                          "\"\"",
                                                          "\"x\"",
                                                          ".nan",
                                                          "$x",
                                                          "{\"a\": 1}"};
  const auto word = [&] {
    constexpr const char* kMarks = " \n,:[]{}";
    const size_t start = text.find_last_of(kMarks, random() % text.size()) + 1;
    return std::pair(start, text.find_first_of(kMarks, start) - start);
  };
  const auto [from, length] = word();
  const std::string other =
      random() % 2 == 0 ? text.substr(from, length) : Cat(kExtremes[random() % kExtremes.size()]);
  const auto [start, size] = word();
  text.replace(start, size, other);
}

using Target = void (*)(std::string_view);

Target Chosen() {
  const std::map<std::string_view, Target> targets = {
      {"cases", Cases},   {"devices", Devices},   {"known", KnownIssues},
      {"npy", Npy},       {"tensor", OnnxTensor}, {"model", Model},
      {"frames", Frames}, {"messages", Messages}, {"report", Report}};
  const char* name = std::getenv("OPRIG_FUZZ_TARGET");
  const auto found = targets.find(name != nullptr ? name : "");
  if (found != targets.end()) return found->second;
  std::cerr << "OPRIG_FUZZ_TARGET names no target\n";
  std::exit(2);
}

}  // namespace
}  // namespace oprig

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const oprig::Target target = oprig::Chosen();
  try {
    target({data, size});
  } catch (const oprig::InvalidInput&) {
    return 0;
  } catch (const oprig::Unsupported&) {
    return 0;
  }
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  std::string text(data, size);
  if (text.find(": ") == text.npos || random() % 3 == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  oprig::SwapWord(text, random);
  return text.copy(data, max_size);
}
