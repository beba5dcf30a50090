#include "harness/history/run_pieces.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/shape.h"
#include "core/text.h"
#include "harness/report/report_json.h"
#include "harness/report/terminal_text.h"

namespace oprig::history {
namespace {

using sdk::JsonWriter;

// A case's page loads one shard: about 300 kB, until there are over a million results.
constexpr int64_t kResultsInShard = 2000;
constexpr int64_t kMostShards = 512;

// The page adds a device and a filter. The seed is text, since JavaScript would round it.
std::string CommandJson(const RunRecord& run) {
  Strings words = {"oprig", run.command};
  words.insert(words.end(), run.paths.begin(), run.paths.end());
  if (!run.device_file.empty()) words.insert(words.end(), {"--devices", run.device_file});
  words.insert(words.end(),
               {"--seed", std::to_string(run.seed), "--probes", Join(run.probes, ",")});
  if (run.repeat > 1) words.insert(words.end(), {"--repeat", std::to_string(run.repeat)});
  if (run.timed) words.emplace_back("--time");
  if (run.strict) words.emplace_back("--strict");
  if (const std::optional<Tolerance>& fixed = run.tolerance)
    words.insert(words.end(),
                 {"--tolerance", fmt::format("{},{}", fixed->relative, fixed->absolute)});
  JsonWriter json;
  WriteList(json, CommandLine(std::move(words)), std::to_string(run.seed));
  return json.text();
}

}  // namespace

RunPieces::RunPieces(const std::filesystem::path& folder, RunOutline& outline, int64_t results)
    : folder_(folder), outline_(outline) {
  std::filesystem::create_directories(folder);
  outline.shards = std::clamp<int64_t>(CeilDiv(results, kResultsInShard), 1, kMostShards);
  for (int64_t i = 0; i < outline.shards; ++i)
    shards_.push_back({Named("rows-" + std::to_string(i)), Named("results-" + std::to_string(i))});
}

void RunPieces::Add(const Entry& e) {
  Shard& shard = shards_[ShardOf(e.case_id, shards_.size())];
  const auto id = [&](JsonWriter& json) {
    shard.last_id == e.case_id ? json.Write(0) : json.Write(e.case_id);
  };
  const auto add = [&](const auto&... more) {
    shard.rows.AddList(id, totals_.Add(e), static_cast<int>(e.status), static_cast<int>(e.outcome),
                       e.required ? 1 : 0, e.note(), more...);
  };
  if (const std::optional<RecordedFigures>& f = e.figures) {
    add(e.bits, e.max_ulp, e.seconds, e.hash, [&](JsonWriter& json) {
      WriteList(json, f->elements, f->max_abs, f->bound_used, f->snr_db, f->open, e.terms, e.kernel,
                e.unit);
    });
  } else {
    add();
  }
  shard.last_id = e.case_id;
  if (!e.plain() || !e.log.empty()) shard.results.Add(e.text);
}

std::vector<Cell> RunPieces::Finish(const ReportHead& head) {
  Piece curves = Named("curves");
  std::vector<Cell> cells = totals_.Finish(curves);
  Piece cell_piece = Named("cells");
  for (const Cell& cell : cells) {
    AddCell(cell_piece, cell);
    Counts& counts = outline_.Device(cell.device).counts;
    std::ranges::transform(counts, cell.counts, counts.begin(), std::plus());
  }
  Piece head_piece = Named("head");
  head_piece.Add(HeadJson(head));
  head_piece.Add(CommandJson(head.run));
  for (Piece* piece : {&curves, &cell_piece, &head_piece}) piece->Close();
  for (Shard& shard : shards_) {
    shard.rows.Close();
    shard.results.Close();
  }
  return cells;
}

}  // namespace oprig::history
