// A device: how to start its bridge, and what to tell it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/device_facts.h"
#include "core/graph.h"
#include "core/numerics.h"

namespace oprig {

// In seconds.
struct Timeouts {
  double start = 60;
  double build = 60;
  double run = 60;
  double recover = 300;
};

// One key of a device file's `numerics`, for all graphs or for those with an op or a type.
struct NumericsRule {
  std::string op;
  std::optional<DType> dtype;
  std::string key;
  std::string text;
};

class BlobSource;

struct Device {
  std::string name;
  std::vector<std::string> command;
  // If not empty, why the device cannot be started, and what to do about it.
  std::string missing;
  std::map<std::string, std::string> env;
  OptionValues options;
  Timeouts timeouts;
  // In place of `host`, which is all that a CPU runtime knows on a board or under an emulator.
  std::optional<Evidence> evidence;
  // Applied in order, on top of what the bridge declares.
  std::vector<NumericsRule> numerics;
  // The fewest effective mantissa bits that pass, by an output's type.
  std::map<DType, double> min_bits;
  // How many workers it takes at once. With 0, hardware gets one and anything else any number.
  int jobs = 0;
  // If set, it loads blobs from there, and builds nothing itself.
  std::shared_ptr<BlobSource> blobs;
  // Whether it is only asked to compile.
  bool compile_only = false;

  // The boards of a pool. Each stands for `{host}` in the command, `recover`, `env` and `options`.
  Strings hosts;
  // Brings back a unit that is dead or fails its health cases.
  Strings recover;
  // A PATH of cases that a sound unit passes.
  std::string health;
  // What its slots are locked by, in place of its hosts or its name. Empty for no locks.
  std::optional<std::string> lock;
  // Patterns of the ids that it must support, and its files of known issues.
  Strings require;
  Strings known;
};

// One board of a pool as a device of its own, which is called NAME@HOST.
Device UnitOf(const Device& pool, const std::string& host);
// Each of its boards, or the device itself if it is no pool.
std::vector<Device> UnitsOf(const Device& device);

// What files of known issues may call it: by its name, its pool's and its bridge's.
Strings NamesOf(const Device& device);

// Puts $NAME for each value of `env`. A runtime may print one, such as a licence key.
void WithholdValues(const Device& device, std::string& text);

// The type by which a graph is classed: that of its first input, or the second if that is a mask.
DType MainType(const Graph& graph);

Numerics WithDeviceRules(Numerics declared, const Device& device, const Graph& graph);

}  // namespace oprig
