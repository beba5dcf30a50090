#include "harness/history/database.h"

#include <sqlite3.h>

namespace oprig::history {
namespace {

int Check(sqlite3* database, int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return code;
  throw DatabaseError(sqlite3_errmsg(database),
                      code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR);
}

}  // namespace

Statement::Statement(sqlite3* database, std::string_view sql)
    : database_(database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  Check(database,
        sqlite3_prepare_v2(database, sql.data(), static_cast<int>(sql.size()), &prepared, nullptr));
  statement_.reset(prepared);
}

bool Statement::Next() { return Check(database_, sqlite3_step(statement_.get())) == SQLITE_ROW; }

int64_t Statement::Whole(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::optional<int64_t> Statement::WholeOrNull(int column) const {
  if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return std::nullopt;
  return Whole(column);
}

std::optional<double> Statement::Real(int column) const {
  if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return std::nullopt;
  return sqlite3_column_double(statement_.get(), column);
}

std::string_view Statement::Text(int column) const {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  if (text == nullptr) return "";
  return {text, static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::Reset() { sqlite3_reset(statement_.get()); }

void Statement::Bind(int place, std::nullopt_t /*none*/) {
  Check(database_, sqlite3_bind_null(statement_.get(), place));
}

void Statement::Bind(int place, double value) {
  Check(database_, sqlite3_bind_double(statement_.get(), place, value));
}

// A null pointer would bind NULL.
void Statement::Bind(int place, std::string_view value) {
  Check(database_, sqlite3_bind_text64(statement_.get(), place, value.empty() ? "" : value.data(),
                                       value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::BindWhole(int place, int64_t value) {
  Check(database_, sqlite3_bind_int64(statement_.get(), place, value));
}

Database::Database(const std::filesystem::path& file) : database_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  // An absolute path is never taken for a URI.
  const int code =
      sqlite3_open_v2((file.empty() ? file : std::filesystem::absolute(file)).c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  Check(opened, code);
  // Someone's own query may be reading.
  constexpr int kPatienceMs = 60'000;
  sqlite3_busy_timeout(opened, kPatienceMs);
}

void Database::Script(const char* sql) {
  Check(database_.get(), sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr));
}

// After some errors SQLite has done so itself, and this fails.
void Database::RollBack() { sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace oprig::history
