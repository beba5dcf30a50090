#include "harness/explain/stored_result.h"

#include <nlohmann/json.hpp>

#include <fstream>

#include "harness/report/report_json.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

StoredResult ReadResult(const Json& json, const fs::path& folder) {
  StoredResult result{json.at("device"),
                      json.at("status"),
                      json.at("expected"),
                      json.value("probe", ""),
                      json.value("trial", size_t{0}),
                      json.at("diagnosis")};
  result.case_id = json.at("case");
  result.unit = json.value("unit", "");
  result.after = json.value("after", Strings());
  const Json figures = json.value("figures", Json::object());
  for (const auto& [name, figure] : figures.items()) result.figures.emplace_back(name, figure);
  if (json.contains("numerics")) {
    std::vector<std::string> declared;
    Numerics& numerics = result.numerics.emplace();
    for (const auto& [key, value] : json.at("numerics").items()) {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      numerics.Set(key, text);
      declared.push_back(Cat(key, ": ", text));
    }
    if (!declared.empty()) result.notes.emplace_back("numerics", "{" + Join(declared) + "}");
  }
  for (const char* key : {"kernel", "log", "rerun"}) {
    if (json.contains(key)) result.notes.emplace_back(key, json.at(key));
  }
  if (json.contains("request"))
    result.notes.emplace_back("request", folder / json.at("request").get<std::string>());
  for (const std::string name : json.value("outputs", Json::array()))
    result.outputs.push_back(folder / name);
  if (!std::ranges::all_of(result.outputs, [](const fs::path& file) { return fs::exists(file); }))
    result.outputs.clear();
  return result;
}

void ReadRun(const Json& run, StoredCase& stored) {
  for (const std::string path : run.at("paths")) {
    const fs::path there = fs::path(run.at("directory").get<std::string>()) / path;
    std::error_code unreachable;
    stored.paths.push_back(fs::exists(there, unreachable) ? there.string() : path);
  }
  stored.options = {run.at("seed"), ParseProbes(run.at("probes")), run.at("strict")};
  stored.validation = run.at("command") == "validate";
  if (run.contains("tolerance")) {
    stored.options.tolerance = {run.at("tolerance").at("rtol"), run.at("tolerance").at("atol")};
  }
}

// The few ids that are most like one that is sought: those that contain it, or else that start
// alike.
class SimilarIds {
 public:
  explicit SimilarIds(std::string id) : id_(std::move(id)) {}

  void Consider(const std::string& other) {
    constexpr size_t kMost = 8;
    const size_t likeness = other.find(id_) != std::string::npos
                                ? id_.size()
                                : std::ranges::mismatch(id_, other).in1 - id_.begin();
    if (likeness > best_) ids_.clear();
    best_ = std::max(best_, likeness);
    if (likeness == best_ && ids_.size() < kMost && std::ranges::count(ids_, other) == 0)
      ids_.push_back(other);
  }

  std::string Hint() const { return Suggest(id_, ids_); }

 private:
  std::string id_;
  size_t best_ = 1;
  std::vector<std::string> ids_;
};

}  // namespace

std::optional<double> StoredResult::Figure(std::string_view name) const {
  const auto found = std::ranges::find(figures, name, &std::pair<std::string, double>::first);
  return found == figures.end() ? std::nullopt : std::optional(found->second);
}

StoredCase ReadStoredCase(fs::path report, const std::string& id) {
  SimilarIds similar(id);
  StoredCase stored = ReadStoredResults(report, [&](const std::string& other, bool) {
    similar.Consider(other);
    return other == id;
  });
  if (fs::is_directory(report)) report /= "report.json";
  Require(!stored.results.empty(), report.native(), " has no case '", id, "'", similar.Hint());
  return stored;
}

StoredCase ReadStoredResults(fs::path report, const ResultFilter& wanted) {
  if (fs::is_directory(report)) report /= "report.json";
  if (report.filename() == "results.jsonl") report.replace_filename("report.json");
  std::ifstream file(report);
  Require(file.good(), "cannot read ", report.native(), " (give a report.json, or its folder)");
  // Other results are dropped as they are read, since a night may have a million.
  const auto keep = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth != 2 || event != Json::parse_event_t::object_end || !parsed.contains("case"))
      return true;
    return wanted(parsed.at("case"), parsed.at("expected"));
  };
  try {
    const Json json = Json::parse(file, keep);
    Require(json.at("schema_version") == kReportSchemaVersion, report.native(),
            " was written by a later oprig");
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
