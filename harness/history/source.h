// A report, read for the index and the site.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "harness/history/entry.h"
#include "harness/history/outline.h"

namespace oprig::history {

struct DeviceText {
  std::string name, runtime, version, evidence;
  // All that the report says of it, as JSON.
  std::string record;
};

struct RunFacts {
  std::string report;
  int64_t bytes = 0;
  int64_t results = 0;
  double seconds = 0;
  std::string command, host;
  std::vector<DeviceText> devices;
};

// Everything here throws InvalidInput, with the report's path, if it is damaged or too new.
class Source {
 public:
  // Reads only as far as the results.
  explicit Source(const std::filesystem::path& report);
  ~Source();

  // The report's JSON without its results.
  const std::string& head() const { return head_; }
  // With no totals yet.
  const RunOutline& outline() const { return outline_; }
  const RunFacts& facts() const { return facts_; }

  void ForEach(const std::function<void(const Entry&)>& visit);

 private:
  struct Reader;
  std::unique_ptr<Reader> reader_;
  std::string head_;
  RunOutline outline_;
  RunFacts facts_;
};

}  // namespace oprig::history
