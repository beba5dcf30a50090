// The runs of a site, as its first piece lists them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "harness/history/cells.h"

namespace oprig::history {

// The pieces under nights/ are in blocks of this many runs, each in this many shards.
inline constexpr int64_t kRunsInBlock = 16;
inline constexpr size_t kNightShards = 16;

struct DeviceOutline {
  std::string name;
  Counts counts{};
  // The number of the run that it is compared with, and how it differs from then, as a JSON list.
  std::optional<int64_t> baseline;
  std::string changes = "[]";
  // How the two runs were asked for otherwise, as in "the seed is 2, and was 1".
  std::string settings;
  // Whether the run broke off, or did not run cases that the baseline did.
  bool gaps = false;

  bool ran() const;
};

struct RunOutline {
  // It names the run in addresses and folders, and is the same in every site.
  std::string key;
  // In this site's index.
  int64_t number = 0;
  std::string started;
  // A JSON object.
  std::string labels = "{}";
  // Two runs have the same one if they were asked for the same cases. Empty for a hunt or a
  // reduction, whose report has only its findings.
  std::string suite;
  int64_t shards = 1;
  // Whether it had a budget and was not interrupted, so that what it ran is a fair sample.
  bool sample = false;
  std::vector<DeviceOutline> devices;

  // Adds one if there is none of this name.
  DeviceOutline& Device(std::string_view name);
};

// `runs` are in order of time. `history` says whether they have been compared.
void WriteOutline(const std::filesystem::path& data_folder, std::span<const RunOutline> runs,
                  bool history);

}  // namespace oprig::history
