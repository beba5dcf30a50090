#include "harness/export/bug_report.h"

#include "bridges/sdk/messages.h"
#include "core/elements.h"
#include "harness/cases/literal_text.h"
#include "harness/export/script.h"
#include "harness/report/markdown.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

constexpr int64_t kMostValuesShown = 32;
constexpr size_t kMostNodesShown = 16;
constexpr size_t kMostLogBytes = 4000;

std::string Block(const Strings& lines) { return MarkdownBlock(Join(lines, "\n")) + "\n"; }

std::string Note(const StoredResult* result, std::string_view name) {
  if (result == nullptr) return "";
  const auto found =
      std::ranges::find(result->notes, name, &std::pair<std::string, std::string>::first);
  return found == result->notes.end() ? "" : found->second;
}

std::string Title(const Exhibit& exhibit) {
  static const std::map<std::string_view, std::string_view> faults = {
      {"mismatch", "gives a wrong result"},
      {"error", "fails on valid input"},
      {"crash", "crashes"},
      {"timeout", "does not finish"},
      {"flaky", "fails now and then"}};
  const std::string op = MarkdownCode(exhibit.source->OpName());
  if (!exhibit.Failed()) return "# A test of " + op + "\n\n";
  const DeviceFacts* device = exhibit.device;
  const std::string where =
      device ? device->runtime + " " + device->version : exhibit.result->device;
  return Cat("# ", op, " ", faults.at(exhibit.result->status), " on ", MarkdownCode(where), "\n\n");
}

std::string AttributeText(const Attribute& attribute) {
  const auto text = []<typename T>(const T& value) -> std::string {
    if constexpr (std::is_same_v<T, Tensor>) {
      return value.size() <= kMostValuesShown ? ValuesText(value)
                                              : Describe(value.dtype(), value.shape());
    } else if constexpr (std::is_same_v<T, float>) {
      return NumberText(value, DType::kFloat32);
    } else if constexpr (std::is_same_v<T, int64_t> || std::is_same_v<T, std::string>) {
      return Cat(value);
    } else {
      return "[" + Join(value) + "]";
    }
  };
  return std::visit(text, attribute);
}

std::string TensorLine(std::string_view role, const Value& value, const Tensor& tensor) {
  std::string line = Cat(role, value.name, ": ", Describe(tensor.dtype(), tensor.shape()));
  if (value.layout != Layout::kAny)
    line += Cat(", stored as ", kLayoutNames[static_cast<size_t>(value.layout)]);
  if (value.quant && value.quant->axis) line += Cat(", quantised along axis ", *value.quant->axis);
  if (value.quant && !value.quant->axis) {
    line += Cat(", scale ", NumberText(value.quant->scale.at(0), DType::kFloat32), ", zero point ",
                value.quant->zero_point.at(0));
  }
  return tensor.size() <= kMostValuesShown ? line + " = " + ValuesText(tensor) : line;
}

std::string TheCase(const Exhibit& exhibit) {
  const ExhibitRun& run = exhibit.runs.back();
  const Graph& graph = run.graph;
  const std::optional<Node>& custom = exhibit.source->custom;
  Strings lines;
  for (const Node& node : custom ? std::span(&*custom, 1) : std::span(graph.nodes)) {
    if (lines.size() == kMostNodesShown) {
      lines.emplace_back("...");
      break;
    }
    Strings arguments = node.inputs;
    for (const auto& [name, value] : node.attrs)
      arguments.push_back(name + "=" + AttributeText(value));
    lines.push_back(Cat(Join(node.outputs), " = ", node.op, "(", Join(arguments), ")"));
  }
  lines.emplace_back();
  for (size_t i = 0; i < std::min(graph.inputs.size(), 2 * kMostNodesShown); ++i) {
    const Value& input = graph.inputs[i];
    lines.push_back(
        TensorLine(input.constant ? "constant  " : "input     ", input, run.inputs[i].value));
  }
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    const Value& output = graph.outputs[i];
    if (run.open.empty()) lines.push_back(TensorLine("expected  ", output, run.answers[i]));
    if (i < exhibit.observed.size())
      lines.push_back(TensorLine("observed  ", output, exhibit.observed[i]));
  }
  std::string text = Cat("## The case\n\n", MarkdownCode(exhibit.source->id), ", at ONNX opset ",
                         graph.opset, ":\n\n", Block(lines));
  if (exhibit.runs.size() > 1) {
    text += Cat("The model has dynamic dimensions. It is loaded once and run at ",
                exhibit.runs.size(), " sizes in order, and this is the last.\n\n");
  }
  if (!run.open.empty())
    text += "The specification does not settle the result, so any is accepted: " +
            MarkdownCode(run.open) + "\n\n";
  return text;
}

std::string Steps(const Exhibit& exhibit, std::string_view runtime) {
  std::string text = "## To reproduce\n\n";
  if (runtime == "other") {
    text +=
        Cat("Fill in `load` in `reproduce.py`, which needs only NumPy, and run it. Or run `model.",
            exhibit.source->blob ? "blob" : "onnx",
            "` your own way, and give it the outputs as `.npy` or raw files:\n\n",
            Block({"python3 reproduce.py", "python3 reproduce.py OUTPUT..."}));
  } else {
    std::string package(PackageOf(runtime));
    // The version is the device's own text, and here it goes into a command.
    const std::string version = exhibit.device ? exhibit.device->version : "";
    const std::string release = version.substr(0, version.find_first_not_of("0123456789."));
    if (!release.empty() && runtime == RuntimeFor(exhibit))
      package += "==" + release + (runtime == "opencv" ? ".*" : "");
    // OpenCV's wheels of 4.6 do not load with NumPy 2.
    const std::string numpy = package.ends_with("==4.6.0.*") ? "'numpy<2' " : "numpy ";
    text += Block({"pip install " + numpy + ShellQuoted(package), "python3 reproduce.py"});
  }
  text += "It exits with 1 on the fault, and with 0 if every element is in its range. ";
  text += exhibit.tolerance
              ? "The ranges are a fixed tolerance around the expected values.\n\n"
              : "The ranges come from the ONNX specification's formula in float64, and admit the "
                "rounding errors of correct arithmetic.\n\n";
  if (exhibit.rejected_as_a_whole) {
    text +=
        "Here each element is in its range, and the fault is the one described above. So the "
        "script "
        "also fails outputs that have the very bits of the observed ones.\n\n";
  }
  if (exhibit.Failed() && !exhibit.result->after.empty()) {
    text += "It failed only after these cases in one process, which the script does not run:\n\n" +
            Block(exhibit.result->after);
  }
  if (exhibit.runs.back().graph.HasLayouts())
    text += "The files are in ONNX's order, and the script does not ask for the layouts above.\n\n";
  if (exhibit.Failed() && exhibit.result->status == "error") {
    text +=
        "The run had guards around each buffer. The script has none, so a stray write takes a "
        "memory checker to see.\n\n";
  }
  return text;
}

std::string Versions(const Exhibit& exhibit) {
  Strings lines;
  if (const DeviceFacts* device = exhibit.device) {
    lines = {"runtime: " + device->runtime, "version: " + device->version,
             Cat("evidence: ", sdk::Name(device->evidence))};
    for (const auto& [key, value] : device->details) lines.push_back(Cat(key, ": ", value));
  }
  for (const char* key : {"kernel", "numerics"}) {
    if (const std::string note = Note(exhibit.result, key); !note.empty())
      lines.push_back(Cat(key, ": ", note));
  }
  lines.emplace_back("oprig: " OPRIG_VERSION);
  return "## Versions\n\n" + Block(lines);
}

std::string Files(const Exhibit& exhibit) {
  std::string text =
      "## Files\n\n"
      "- `test_data_set_N/` has the inputs and expected outputs in ONNX's test layout, and as "
      "`.npy`.\n"
      "- `low_M.npy` and `high_M.npy` there are the ends of each element's range, and `open_M.npy` "
      "marks the elements that are not judged.\n";
  if (!exhibit.observed.empty()) text += "- `observed_M.npy` is what the device gave.\n";
  if (!exhibit.source->blob) text += "- `case.yaml` is the same test for oprig.\n";
  return text;
}

}  // namespace

std::string BugReport(const Exhibit& exhibit, std::string_view runtime) {
  std::string text = Title(exhibit);
  if (exhibit.Failed()) text += Block(exhibit.result->diagnosis);
  text += TheCase(exhibit) + Steps(exhibit, runtime) + Versions(exhibit);
  if (const std::string log = Note(exhibit.result, "log"); !log.empty()) {
    // From the start of a line, so that no character is cut in two.
    const size_t start =
        log.size() > kMostLogBytes ? log.rfind('\n', log.size() - kMostLogBytes) + 1 : 0;
    text += Cat(start > 0 ? "## The end of the log\n\n" : "## Log\n\n", Block({log.substr(start)}));
  }
  return text + Files(exhibit);
}

}  // namespace oprig
