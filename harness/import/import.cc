#include "harness/import/import.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <unordered_map>

#include "harness/cases/case_writer.h"
#include "harness/cases/new_folder.h"
#include "harness/import/inventory.h"
#include "harness/import/layer_case.h"
#include "harness/import/tracer.h"
#include "harness/import/work.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

class Importer {
 public:
  Importer(const ImportOptions& options, std::string stem, NewFolder& folder)
      : stem_(std::move(stem)), folder_(folder), inventory_{options.model.filename()} {
    if (options.weights) real_ = RealData::kWeights;
    if (!options.inputs.empty()) real_ = RealData::kActivations;
  }

  void Add(const Trace& trace) {
    for (const Step& step : trace.steps) {
      if (!step.skipped.empty()) Skip(step, step.skipped);
      inventory_.folded += step.folded ? 1 : 0;
    }
    const std::vector<Layer> layers = FindLayers(trace);
    digits_ = std::to_string(layers.size()).size();
    for (size_t i = 0; i < layers.size(); ++i) {
      try {
        AddLayer(layers[i], i + 1);
      } catch (const Unsupported& gap) {
        Skip(*layers[i].steps.front(), gap.what());
      }
    }
  }

  // Returns the summary.
  std::string Finish() {
    std::string summary = InventorySummary(inventory_);
    Require(!entries_.empty(), summary, "\nno node of the model makes a case");
    const double all = inventory_.Operations();
    std::string yaml;
    for (size_t i = 0; i < entries_.size(); ++i) {
      const ImportedCase& c = inventory_.cases[i];
      yaml += Cat(i == 0 ? "" : "\n", "# ", Counted(c.layers.size(), "layer"), ", ",
                  ShareText(c.operations, all), " of the work\n", entries_[i]);
    }
    Require(yaml.size() <= size_t{64} << 20, "the cases would pass the 64 MiB of a case file",
            real_ == RealData::kNone ? "" : " (real scales are written out, so try drawn data)");
    folder_.Write(stem_ + ".yaml", yaml);
    folder_.Write(kInventoryFile, InventoryJson(inventory_));
    if (partly_drawn_ == 0) return summary;
    return Cat(summary,
               "\nAfter a skipped node the activations are not known, so the probes draw them for ",
               Counted(partly_drawn_, "case"), ".\n");
  }

 private:
  void Skip(const Step& step, const std::string& reason) {
    const std::string op =
        step.node.domain.empty() ? step.node.op : step.node.domain + "." + step.node.op;
    const auto [place, fresh] = skipped_.emplace(op + ' ' + reason, inventory_.skipped.size());
    if (fresh) inventory_.skipped.push_back({op, reason});
    inventory_.skipped[place->second].layers.push_back(step.name);
  }

  // The number keeps the model's order, and tells layers of one name apart.
  std::string NameOf(const Step& step, size_t number) const {
    const std::string name = PlainName(step.name);
    const bool has_op = name.find(step.node.op) != std::string::npos;
    return fmt::format("{:0{}}-{}{}", number, digits_, name, has_op ? "" : "." + step.node.op);
  }

  // An activation that several layers read is stored once.
  std::string Save(const std::string& name, const std::string& npy) {
    const XXH128_hash_t hash = XXH3_128bits(npy.data(), npy.size());
    const auto [place, fresh] =
        files_.emplace(std::pair(hash.low64, hash.high64), "data/" + name + ".npy");
    if (fresh) folder_.Write(place->second, npy);
    return place->second;
  }

  void AddLayer(const Layer& layer, size_t number) {
    const Step& first = *layer.steps.front();
    const LayerCase c = MakeLayerCase(layer, real_);
    const bool own = real_ == RealData::kActivations && c.all_given;
    const std::string key = own ? std::to_string(number) : c.configuration;
    if (!places_.contains(key)) {
      const std::string name = NameOf(first, number);
      const auto save = [&](const std::string& tensor, const std::string& npy) {
        return Save(fmt::format("{:0{}}-{}", number, digits_, tensor), npy);
      };
      entries_.push_back(CaseYaml(c.made, {.name = name, .save = save, .max_inline = kMaxRank}));
      places_[key] = inventory_.cases.size();
      inventory_.cases.push_back({stem_ + "/" + name, c.made.OpName()});
      partly_drawn_ += real_ == RealData::kActivations && !own ? 1 : 0;
    }
    ImportedCase& entry = inventory_.cases[places_[key]];
    entry.layers.push_back(first.name);
    for (const Step* step : layer.steps) entry.operations += OperationsOf(*step);
  }

  std::string stem_;
  NewFolder& folder_;
  RealData real_ = RealData::kNone;
  size_t digits_ = 0;
  Inventory inventory_;
  // The YAML of each of its cases.
  Strings entries_;
  size_t partly_drawn_ = 0;
  // Indices of the inventory's cases by configuration, and of its skipped nodes by op and reason.
  std::unordered_map<std::string, size_t> places_;
  std::unordered_map<std::string, size_t> skipped_;
  std::map<std::pair<uint64_t, uint64_t>, std::string> files_;
};

}  // namespace

std::string Import(const ImportOptions& options) {
  const ModelFile model = ReadModelFile(options.model);
  const std::string stem = PlainName(options.model.stem().native());
  const std::filesystem::path out = options.out.empty() ? stem + "-cases" : options.out.native();
  NewFolder folder(out);
  Importer importer(options, stem, folder);
  try {
    importer.Add(TraceModel(model, options));
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat(options.model.native(), ": ", error.what()));
  } catch (const Unsupported& gap) {
    throw InvalidInput(Cat(options.model.native(), ": ", gap.what()));
  }
  const std::string summary = importer.Finish();
  folder.Keep();
  const std::string oprig = ShellQuoted(options.program);
  return Cat(summary, "\nWrote ", out.native(), ". Next:\n  ", oprig, " run ",
             ShellQuoted(out.native()), " --device NAME --out REPORT\n  ", oprig,
             " layers REPORT\n");
}

}  // namespace oprig
