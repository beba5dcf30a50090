// A result and a report's head, read back from their JSON.
#pragma once

#include "harness/report/report_head.h"
#include "harness/report/result.h"

namespace oprig {

struct RecordedFigures {
  int64_t elements = 0;
  int64_t wrong = 0;
  int64_t open = 0;
  double max_abs = 0;
  double max_rel = 0;
  double max_ulp = 0;
  double bound_used = 0;
  std::optional<double> bits;
  std::optional<double> snr_db;
  std::optional<double> cosine;
  std::optional<double> float_snr_db;
};

struct RecordedProbe {
  std::string name;
  Status status = Status::kSkipped;
  // Empty if it did not run.
  std::string hash;
  std::optional<RecordedFigures> figures;
};

// The fields are those of Result.
struct Recorded {
  size_t order = 0;
  std::string case_id;
  std::string op;
  std::string dtype;
  std::string device;
  std::string unit;
  Status status = Status::kSkipped;
  bool expected = true;
  bool required = false;
  std::optional<Known> known;
  std::string probe;
  size_t trial = 0;
  std::vector<RecordedProbe> probes;
  std::optional<RecordedFigures> figures;
  std::vector<std::string> diagnosis;
  std::vector<std::string> causes;
  std::vector<std::string> after;
  std::vector<std::string> output_files;
  std::string request_file;
  std::string hash;
  std::optional<Numerics> numerics;
  std::string kernel;
  double build_seconds = 0;
  double run_seconds = 0;
  double total_seconds = 0;
  std::optional<Timing> timing;
  std::string log;
  std::string rerun;
  // Of its sketch: the length of its sums, and its curve from the first bin on.
  int64_t terms = 0;
  std::vector<double> curve;

  // Whether it would be unexpected, were it not for a baseline.
  bool unexcused() const { return !expected || (known && known->baseline); }
  bool HasCause(std::string_view cause) const;
  // The first of its causes that says why, or names a wrong shape or type. The others, which say
  // where and what, vary with the data. Empty if there is none.
  std::string Why() const;
  // The names of the probes on which the device was at fault.
  std::vector<std::string> FailedProbes() const;
};

// These throw InvalidInput. Any thread may call them.
Recorded ParseResult(std::string_view json);
// Its summary has the counts by status alone.
ReportHead ParseHead(std::string_view json);
// Without the white space that a tool may have put in.
std::string OnOneLine(std::string_view json);
Status ParseStatus(std::string_view name);

}  // namespace oprig
