// SQLite, with owners for its handles. Values reach a statement only as bound parameters.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace oprig::history {

// Everything here throws this.
class DatabaseError : public std::runtime_error {
 public:
  DatabaseError(const std::string& message, bool is_damaged)
      : std::runtime_error(message), damaged(is_damaged) {}

  // Whether the file is at fault, and not the machine.
  bool damaged;
};

class Statement {
 public:
  Statement(sqlite3* database, std::string_view sql);

  // Starts it again with these parameters, of which it takes copies.
  template <typename... Values>
  Statement& With(const Values&... values) {
    Reset();
    [[maybe_unused]] int place = 0;
    (Bind(++place, values), ...);
    return *this;
  }
  // Whether there is one more row.
  bool Next();

  // Columns count from 0. A text lasts until the next row, and NULL reads as an empty one.
  int64_t Whole(int column) const;
  std::optional<int64_t> WholeOrNull(int column) const;
  std::optional<double> Real(int column) const;
  std::string_view Text(int column) const;

 private:
  void Reset();
  void Bind(int place, std::nullopt_t none);
  void Bind(int place, double value);
  void Bind(int place, std::string_view value);
  void Bind(int place, std::integral auto value) { BindWhole(place, static_cast<int64_t>(value)); }
  template <typename T>
  void Bind(int place, const std::optional<T>& value) {
    value ? Bind(place, *value) : Bind(place, std::nullopt);
  }
  void BindWhole(int place, int64_t value);

  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
 public:
  // Makes the file if there is none. An empty path gives a temporary one.
  explicit Database(const std::filesystem::path& file);

  Statement Prepare(std::string_view sql) { return {database_.get(), sql}; }
  template <typename... Values>
  Statement Query(std::string_view sql, const Values&... values) {
    Statement statement = Prepare(sql);
    statement.With(values...);
    return statement;
  }
  template <typename... Values>
  void Execute(std::string_view sql, const Values&... values) {
    Query(sql, values...).Next();
  }
  // The first column of the first row, if there is one and it is not NULL.
  template <typename... Values>
  std::optional<int64_t> Whole(std::string_view sql, const Values&... values) {
    Statement statement = Query(sql, values...);
    return statement.Next() ? statement.WholeOrNull(0) : std::nullopt;
  }
  // Several statements with no parameters.
  void Script(const char* sql);

  // Undoes what `work` did if it throws.
  template <typename Work>
  void Transaction(const Work& work) {
    Script("BEGIN IMMEDIATE");
    try {
      work();
      Script("COMMIT");
    } catch (...) {
      RollBack();
      throw;
    }
  }

 private:
  void RollBack();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

// For a column in which NULL stands for no text.
inline std::optional<std::string_view> OrNull(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace oprig::history
