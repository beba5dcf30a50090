#include "harness/explain/stored_result.h"

#include <nlohmann/json.hpp>

#include <fstream>

#include "harness/report/report_json.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

StoredResult ReadResult(const Json& json, const fs::path& folder) {
  StoredResult result{json.at("device"),
                      json.at("status"),
                      json.at("expected"),
                      json.value("probe", ""),
                      json.value("trial", size_t{0}),
                      json.at("diagnosis")};
  const Json figures = json.value("figures", Json::object());
  for (const auto& [name, figure] : figures.items()) result.figures.emplace_back(name, figure);
  if (json.contains("numerics")) {
    Numerics& numerics = result.numerics.emplace();
    for (const auto& [key, value] : json.at("numerics").items()) {
      numerics.Set(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
  for (const std::string name : json.value("outputs", Json::array()))
    result.outputs.push_back(folder / name);
  return result;
}

void ReadRun(const Json& run, StoredCase& stored) {
  for (const std::string path : run.at("paths")) {
    const fs::path there = fs::path(run.at("directory").get<std::string>()) / path;
    std::error_code unreachable;
    stored.paths.push_back(fs::exists(there, unreachable) ? there.string() : path);
  }
  stored.options = {run.at("seed"), ParseProbes(run.at("probes")), run.at("strict")};
  if (run.contains("tolerance")) {
    stored.options.tolerance = {run.at("tolerance").at("rtol"), run.at("tolerance").at("atol")};
  }
}

}  // namespace

StoredCase ReadStoredCase(fs::path report, const std::string& id) {
  if (fs::is_directory(report)) report /= "report.json";
  std::ifstream file(report);
  Require(file.good(), "cannot read ", report.native(), " (give a report.json, or its folder)");
  // Other results are dropped as they are read, since a night may have a million.
  constexpr size_t kMostNames = 8;
  std::vector<std::string> similar;
  const auto keep = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth != 2 || event != Json::parse_event_t::object_end || !parsed.contains("case"))
      return true;
    const std::string other = parsed.at("case");
    const bool near = other.find(id.substr(0, id.rfind('/'))) != std::string::npos;
    if (near && similar.size() < kMostNames && std::ranges::count(similar, other) == 0)
      similar.push_back(other);
    return other == id;
  };
  try {
    const Json json = Json::parse(file, keep);
    Require(json.at("schema_version") == kReportSchemaVersion, report.native(),
            " was written by a later oprig");
    Require(!json.at("results").empty(), report.native(), " has no case '", id, "'",
            Suggest(id, similar));
    StoredCase stored;
    ReadRun(json.at("run"), stored);
    for (const Json& result : json.at("results"))
      stored.results.push_back(ReadResult(result, report.parent_path()));
    return stored;
  } catch (const Json::exception& error) {
    throw InvalidInput(Cat(report.native(), " is not a report.json: ", error.what()));
  }
}

}  // namespace oprig
