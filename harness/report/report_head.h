// All of a report but its results.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/device_facts.h"
#include "core/numerics.h"
#include "harness/report/summary.h"
#include "reference/tolerance.h"

namespace oprig {

inline constexpr int kReportSchemaVersion = 1;

// What stands for the device in the results of a validation.
inline constexpr const char* kReferenceDevice = "reference";

struct Shard {
  // From 1.
  int index = 1;
  int count = 1;

  bool operator==(const Shard&) const = default;
};

struct RunRecord {
  // "run" or "validate".
  std::string command;
  // Tells this run from any other. A resumed run keeps it.
  std::string id;
  std::map<std::string, std::string> labels;
  std::vector<std::string> paths;
  // The values of "filter", "exclude" and "tag", and the report under "rerun_failed".
  std::map<std::string, std::vector<std::string>> selection;
  std::string device_file;
  std::optional<Shard> shard;
  // Of the "cases", the "devices", the "known" issues and the "split" into shards.
  std::map<std::string, std::string> digests;
  uint64_t seed = 0;
  int jobs = 1;
  std::vector<std::string> probes;
  bool strict = false;
  std::optional<Tolerance> tolerance;
  std::optional<double> budget;
  int repeat = 1;
  bool retry = true;
  bool timed = false;
  std::string baseline;
  int64_t regressions = 0;
  // What relative paths start from.
  std::filesystem::path directory;
  std::string host;
  std::chrono::system_clock::time_point started;
  double seconds = 0;
  // How often it was resumed.
  int resumed = 0;
  bool interrupted = false;
  // Why the run could not be set up or carried through, if so.
  std::string error;
  ExitCode exit_code = ExitCode::kOk;

  // One of its paths, where the run found it, or else from the working folder.
  std::string Locate(const std::string& path) const;
};

// With a new id, and this moment, folder and machine.
RunRecord RunStartingNow();

// "the seed is 2, and was 1", if results of the two cannot be parts of one run. Digests are
// compared only if `digests`.
std::string Disagreement(const RunRecord& earlier, const RunRecord& later, bool digests);

// The same for a label that both have.
std::string OtherLabel(const RunRecord& earlier, const RunRecord& later);

// A device, or a board of a pool.
struct UnitRecord {
  std::string name;
  std::optional<DeviceFacts> facts;
  // Why it could not be used, or no longer, if so.
  std::string unavailable;
  // How often `recover` was run.
  int recoveries = 0;
};

struct DeviceRecord : UnitRecord {
  // Each that it declared for some graph.
  std::vector<Numerics> numerics;
  std::vector<UnitRecord> units;

  void NoteNumerics(const Numerics& declared);
  // Adds what another part of the run knows of it. A detail that differs gets both values, as in "7
  // | 8".
  void Absorb(const DeviceRecord& other);
};

struct ReportHead {
  RunRecord run;
  std::vector<DeviceRecord> devices;
  Summary summary;
};

}  // namespace oprig
