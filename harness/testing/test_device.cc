#include "harness/testing/test_device.h"

#include "harness/cases/node_reader.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
#include "harness/report/terminal_text.h"
#include "harness/run/bench.h"
#include "reference/registry.h"

namespace oprig {
namespace {

Judged Told(Verdict verdict, std::vector<Tensor> outputs, const std::string& log) {
  std::string text(Name(verdict.status));
  for (const std::string& line : verdict.diagnosis) text += "\n  " + line;
  if (!log.empty()) text += "\n  log: " + log;
  return {std::move(verdict), std::move(outputs), Printable(text)};
}

}  // namespace

TestDevice::TestDevice(const std::string& name, const std::string& device_file)
    : bench_(std::make_unique<Bench>(FindDevices({name}, device_file).at(0), BenchOptions(),
                                     interrupt_)) {}

TestDevice::~TestDevice() = default;

Judged LaunchOp(TestDevice& device, const std::string& op, const std::vector<Tensor>& inputs,
                const Attributes& attrs, int outputs) {
  Graph graph{.opset = std::max(kDefaultOpset, reference::VersionsOf(op).front().version)};
  const reference::Signature& signature = reference::FindSignature(op, graph.opset);
  Node& node = graph.nodes.emplace_back(Node{.op = op, .attrs = attrs});
  std::vector<Tensor> given;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const reference::Port& port = signature.InputAt(i);
    node.inputs.push_back(port.variadic ? Cat(port.name, "_", i) : std::string(port.name));
    graph.inputs.push_back({node.inputs.back(), inputs[i].dtype(), inputs[i].shape()});
    if (port.parameter) {
      graph.inputs.back().constant = inputs[i];
    } else {
      given.push_back(inputs[i]);
    }
  }
  for (int i = 0; i < outputs; ++i) {
    node.outputs.push_back(outputs == 1 ? "result" : Cat("result_", i));
    graph.outputs.push_back({node.outputs.back()});
  }
  return LaunchOp(device, std::move(graph), given);
}

Judged LaunchOp(TestDevice& device, Graph graph, const std::vector<Tensor>& inputs) {
  const auto wanted =
      std::ranges::count_if(graph.inputs, [](const Value& v) { return !v.constant; });
  Require(std::ssize(inputs) == wanted, "the graph takes ", wanted, " inputs, not ", inputs.size());
  std::vector<reference::Estimate> all;
  auto next = inputs.begin();
  for (Value& value : graph.inputs) {
    const Tensor& data = value.constant ? *value.constant : *next++;
    value.dtype = data.dtype();
    value.shape = data.shape();
    all.push_back(reference::Exactly(data));
  }
  reference::Evaluation expected = reference::Evaluate(graph, all, {});
  device.bench().Open();
  Seat seat = device.bench().SeatFor();
  Launcher* launcher = seat.Take();
  if (launcher == nullptr) return Told(seat.failure(), {}, "");
  Launch launch = LaunchOp(*launcher, graph, inputs);
  Verdict verdict{launch.status, {}, {launch.reason}};
  if (launch.status == Status::kPass) {
    if (launch.numerics != Numerics{}) expected = reference::Evaluate(graph, all, launch.numerics);
    verdict = Judge({.graph = graph,
                     .inputs = all,
                     .poison = kDefaultPoison,
                     .numerics = launch.numerics,
                     .min_bits = seat.pool().device().min_bits},
                    expected, launch.outputs);
  }
  return Told(std::move(verdict), std::move(launch.outputs), launch.log);
}

std::vector<CaseEntry> CasesOf(const std::string& path, const Selection& selection) {
  return FindCases({path}, selection, ShareFolder() / "cases").All();
}

Judged LaunchCase(TestDevice& device, const CaseEntry& entry) {
  const DataOptions data;
  PreparedCase prepared(entry, data);
  Result result = device.bench().Run(prepared);
  return Told(std::move(result.verdict), std::move(result.outputs), result.log);
}

}  // namespace oprig
