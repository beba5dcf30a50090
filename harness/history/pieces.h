// The files of a site's data. A page from file:// may not fetch, so each is a script: a piece,
// whose statements hand the page lists of items. reports/dashboard/script/data.js reads them.
//
//   site                the runs, with their devices' totals
//   RUN/head            the report without its results, and the command that makes it
//   RUN/cells, curves   figures for each op, device and type
//   RUN/rows-S          a short row for each result whose case falls in shard S
//   RUN/results-S       the whole of those that have more to say
//   RUN/news, changes   what changed, in groups and in full
//   RUN/failures        the run in which each failure began
//   nights/B-totals     for the runs of block B: figures for each device and type,
//   nights/B-cells-S    the cells of the ops in shard S,
//   nights/B-turns-S    and each change of outcome of the cases in shard S
//
// So a view loads a small part, and one more run writes only its own pieces and its block's.
#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "bridges/sdk/json_writer.h"

namespace oprig::history {

inline constexpr std::string_view kDataFolder = "oprig-data";

size_t ShardOf(std::string_view text, size_t shards);

// Failures to write throw std::system_error. The file is replaced in one step. Unlike AtomicFile,
// these do not wait for the disk: a site has many files, and can be made again.
void ReplaceFile(const std::filesystem::path& file, std::string_view text);

// It holds no open file, so there may be thousands. Until it is closed, an earlier one stays.
class Piece {
 public:
  // The file is `folder`/NAME.js, where NAME is the last part of `name`.
  Piece(const std::filesystem::path& folder, std::string name);

  void Add(std::string_view json);
  // An item that is a list of these values.
  template <typename... Values>
  void AddList(const Values&... values);
  void Close();

 private:
  void Flush();

  std::filesystem::path file_;
  std::string name_;
  std::string items_;
  bool begun_ = false;
};

// A number for the eye, in four digits.
void WriteValue(sdk::JsonWriter& json, double number);
inline void WriteValue(sdk::JsonWriter& json, std::string_view text) { json.Write(text); }
void WriteValue(sdk::JsonWriter& json, std::integral auto number) { json.Write(number); }
void WriteValue(sdk::JsonWriter& json, const std::invocable<sdk::JsonWriter&> auto& write) {
  write(json);
}
template <typename T>
void WriteValue(sdk::JsonWriter& json, const std::optional<T>& value) {
  value ? WriteValue(json, *value) : json.Raw("null");
}

template <typename... Values>
void WriteList(sdk::JsonWriter& json, const Values&... values) {
  json.Array([&] { (WriteValue(json, values), ...); });
}

template <typename... Values>
void Piece::AddList(const Values&... values) {
  sdk::JsonWriter json;
  WriteList(json, values...);
  Add(json.text());
}

}  // namespace oprig::history
