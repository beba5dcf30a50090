#include "harness/explain/stored_result.h"

#include "harness/report/report_json.h"
#include "harness/report/report_reader.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

std::vector<std::pair<std::string, double>> Named(const RecordedFigures& figures) {
  const std::array<std::pair<const char*, std::optional<double>>, 11> all = {
      {{"elements", figures.elements},
       {"wrong", figures.wrong},
       {"open", figures.open},
       {"max_abs", figures.max_abs},
       {"max_rel", figures.max_rel},
       {"max_ulp", figures.max_ulp},
       {"bound_used", figures.bound_used},
       {"bits", figures.bits},
       {"snr_db", figures.snr_db},
       {"cosine", figures.cosine},
       {"float_snr_db", figures.float_snr_db}}};
  std::vector<std::pair<std::string, double>> named;
  for (const auto& [name, figure] : all) {
    if (figure) named.emplace_back(name, *figure);
  }
  return named;
}

StoredResult Stored(const Recorded& read, const fs::path& folder) {
  StoredResult result{.device = read.device,
                      .status = std::string(Name(read.status)),
                      .expected = read.expected,
                      .probe = read.probe,
                      .trial = read.trial,
                      .diagnosis = read.diagnosis,
                      .numerics = read.numerics,
                      .case_id = read.case_id,
                      .unit = read.unit,
                      .after = read.after};
  if (read.figures) result.figures = Named(*read.figures);
  const Numerics numerics = read.numerics.value_or(Numerics());
  result.notes = {{"numerics", numerics == Numerics() ? "" : NumericsText(numerics)},
                  {"kernel", read.kernel},
                  {"log", read.log},
                  {"rerun", read.rerun},
                  {"request", read.request_file.empty() ? "" : folder / read.request_file}};
  std::erase_if(result.notes, [](const auto& note) { return note.second.empty(); });
  for (const std::string& name : read.output_files) result.outputs.push_back(folder / name);
  if (!std::ranges::all_of(result.outputs, [](const fs::path& file) { return fs::exists(file); }))
    result.outputs.clear();
  return result;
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

StoredCase ReadStoredResults(const fs::path& report, const ResultFilter& wanted) {
  const ReportReader reader(report);
  const RunRecord& run = reader.head().run;
  StoredCase stored{.options = {run.seed, ParseProbes(run.probes), run.strict, run.tolerance},
                    .validation = run.command == "validate"};
  for (const std::string& path : run.paths) stored.paths.push_back(run.Locate(path));
  reader.ForEach([&](const Recorded& result, TextPlace) {
    if (wanted(result.case_id, !result.unexcused()))
      stored.results.push_back(Stored(result, reader.path().parent_path()));
  });
  return stored;
}

}  // namespace oprig
