// The commands for whole models.
#include <iostream>

#include "harness/cli/commands.h"
#include "harness/import/import.h"
#include "harness/import/layer_report.h"
#include "harness/report/terminal_text.h"

namespace oprig {

void DeclareImport(Command& command) {
  auto& asked = command.Keep<ImportOptions>() = {.program = command.program()};
  command.Path("MODEL", "", "An ONNX model", asked.model).Required();
  command.Path("--out", "DIR", "A new folder for the cases (default: MODEL-cases)", asked.out);
  command.Texts("--dim", "NAME=N", "The size of a named dimension", asked.dims);
  command.Texts("--shape", "INPUT=SHAPE", "The whole shape of an input, as in image=1x3x224x224",
                asked.shapes);
  command.Flag("--weights", "Keep the model's weights, in place of drawn ones", asked.weights);
  command.Texts("--input", "INPUT=FILE",
                "A .npy or .pb file; each layer then gets its real weights and activations",
                asked.inputs);
  command.Flag("--skip-invalid", "Leave out nodes that break their op's rules, and go on",
               asked.skip_invalid);
  command.Examples({"oprig import model.onnx --out layers",
                    "oprig import bert.onnx --dim batch=1 --dim sequence=128",
                    "oprig import model.onnx --input sample.npy --out real"});
  command.action = [&] {
    std::cout << Printable(Import(asked));
    return ExitCode::kOk;
  };
}

void DeclareLayers(Command& command) {
  auto& asked = command.Keep<LayerReportOptions>();
  command.Path("REPORT", "", "The report of a run of what `oprig import` wrote", asked.report)
      .Required();
  command.Text("--device", "NAME", "If the report has several (default: each)", asked.device);
  command.Count("--top", "The most rows of a list (default: 10)", asked.top, 1'000'000);
  command.Examples({"oprig import model.onnx --out layers",
                    "oprig run layers --device xnnpack --out tonight", "oprig layers tonight"});
  command.action = [&] {
    std::cout << Printable(LayerReport(asked));
    return ExitCode::kOk;
  };
}

}  // namespace oprig
