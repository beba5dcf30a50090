#include "harness/history/night_pieces.h"

#include <algorithm>
#include <cmath>

#include "harness/diff/change.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;
using sdk::JsonWriter;

// The changes of one kind, op and device, with the first as an example.
struct Group {
  std::string kind, op, device, id, text;
  bool regression = false;
  int64_t count = 0;
};

void WriteNews(std::vector<Group> groups, Piece piece) {
  std::ranges::stable_sort(groups, {}, [](const Group& g) {
    return std::tuple(!g.regression, std::ranges::find(kChangeKinds, g.kind, &ChangeKindName::key),
                      -g.count);
  });
  for (const Group& group : groups) {
    JsonWriter json;
    json.Object([&] {
      json.Member("kind", group.kind);
      json.Member("regression", group.regression);
      json.Member("op", group.op);
      json.Member("device", group.device);
      json.Member("count", group.count);
      json.Member("id", group.id);
      json.Member("text", group.text);
    });
    piece.Add(json.text());
  }
  piece.Close();
}

std::vector<Piece> Shards(const fs::path& folder, const std::string& prefix) {
  std::vector<Piece> shards;
  shards.reserve(kNightShards);
  for (size_t i = 0; i < kNightShards; ++i) shards.emplace_back(folder, prefix + std::to_string(i));
  return shards;
}

// Of all ops: bits are a mean over results, and seconds a geometric mean of the ops' medians.
class Total {
 public:
  void Add(const Cell& cell) {
    std::ranges::transform(sum_.counts, cell.counts, sum_.counts.begin(), std::plus());
    sum_.measured += cell.measured;
    bits_ += cell.bits.value_or(0) * static_cast<double>(cell.measured);
    if (cell.seconds.value_or(0) <= 0) return;
    sum_.timed += cell.timed;
    log_seconds_ += std::log(cell.seconds.value_or(1)) * static_cast<double>(cell.timed);
  }

  Cell Of(const std::string& device, const std::string& dtype) const {
    Cell cell = sum_;
    cell.device = device;
    cell.dtype = dtype;
    if (cell.measured > 0) cell.bits = bits_ / static_cast<double>(cell.measured);
    if (cell.timed > 0) cell.seconds = std::exp(log_seconds_ / static_cast<double>(cell.timed));
    return cell;
  }

 private:
  Cell sum_;
  double bits_ = 0;
  double log_seconds_ = 0;
};

void WriteTrends(Database& index, int64_t first, const fs::path& folder,
                 const std::string& prefix) {
  std::vector<Piece> shards = Shards(folder, prefix + "cells-");
  std::map<std::tuple<int64_t, std::string, std::string>, Total> totals;
  Statement rows = index.Query(R"(
      SELECT run, op, device, dtype, measured, mean_bits, timed, median_seconds,
             fail, known, pass, inconclusive, unsupported, not_run
      FROM cells WHERE run >= ? AND run < ? AND fail + known + pass + inconclusive > 0)",
                               first, first + kRunsInBlock);
  while (rows.Next()) {
    Cell cell{.op = std::string(rows.Text(1)),
              .device = std::string(rows.Text(2)),
              .dtype = std::string(rows.Text(3)),
              .measured = rows.Whole(4),
              .bits = rows.Real(5),
              .timed = rows.Whole(6),
              .seconds = rows.Real(7)};
    for (int column = 8; int64_t & count : cell.counts) count = rows.Whole(column++);
    AddCell(shards[ShardOf(cell.op, kNightShards)], cell, rows.Whole(0));
    totals[{rows.Whole(0), cell.device, cell.dtype}].Add(cell);
  }
  for (Piece& shard : shards) shard.Close();
  Piece piece(folder, prefix + "totals");
  for (const auto& [place, total] : totals) {
    const auto& [run, device, dtype] = place;
    AddCell(piece, total.Of(device, dtype), run);
  }
  piece.Close();
}

void WriteTurns(Database& index, int64_t first, const fs::path& folder, const std::string& prefix) {
  std::vector<Piece> shards = Shards(folder, prefix + "turns-");
  Statement rows = index.Query(R"(
      SELECT run, name, device, before, after FROM changes JOIN cases ON cases.id = case_id
      WHERE run >= ? AND run < ? AND before IS NOT after)",
                               first, first + kRunsInBlock);
  while (rows.Next()) {
    shards[ShardOf(rows.Text(1), kNightShards)].AddList(rows.Whole(0), rows.Text(1), rows.Text(2),
                                                        OrNull(rows.Text(3)), OrNull(rows.Text(4)));
  }
  for (Piece& shard : shards) shard.Close();
}

}  // namespace

void WriteChangePieces(Database& index, const RunOutline& run, const fs::path& data_folder) {
  const auto named = [&](const char* name) {
    return Piece(data_folder / run.key, run.key + "/" + name);
  };
  Piece changes = named("changes");
  std::vector<Group> groups;
  Statement rows = index.Query(R"(
      SELECT kind, op, device, name, text, regression
      FROM changes JOIN cases ON cases.id = case_id
      WHERE run = ? AND kind IS NOT NULL ORDER BY regression, kind, op, device, name)",
                               run.number);
  while (rows.Next()) {
    Group one{std::string(rows.Text(0)), std::string(rows.Text(1)), std::string(rows.Text(2)),
              std::string(rows.Text(3)), std::string(rows.Text(4)), rows.Whole(5) != 0};
    changes.AddList(one.id, one.device, one.op, one.kind, one.regression, one.text);
    const auto place = [](const Group& g) {
      return std::tie(g.regression, g.kind, g.op, g.device);
    };
    if (groups.empty() || place(groups.back()) != place(one)) groups.push_back(std::move(one));
    ++groups.back().count;
  }
  changes.Close();
  WriteNews(std::move(groups), named("news"));

  Piece failures = named("failures");
  rows = index.Query(R"(
      SELECT name, device, op, status, known, first_bad, last_good
      FROM failures JOIN cases ON cases.id = case_id WHERE run = ?)",
                     run.number);
  while (rows.Next()) {
    failures.AddList(rows.Text(0), rows.Text(1), rows.Text(2), rows.Text(3), rows.Whole(4),
                     rows.Whole(5), rows.WholeOrNull(6));
  }
  failures.Close();
}

void WriteBlockPieces(Database& index, int64_t block, const fs::path& data_folder) {
  const fs::path folder = data_folder / "nights";
  const std::string prefix = "nights/" + std::to_string(block) + "-";
  fs::create_directory(folder);
  WriteTrends(index, block * kRunsInBlock, folder, prefix);
  WriteTurns(index, block * kRunsInBlock, folder, prefix);
}

}  // namespace oprig::history
