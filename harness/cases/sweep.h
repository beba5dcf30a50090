// The expansion of a case's `sweep`, `let` and `where` into the points that it is run at.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/yaml/yaml.h"

namespace oprig {

// Of one command's sweeps together, before `where`.
inline constexpr int64_t kMaxSweepPoints = 20'000'000;

class SweepPoint {
 public:
  // "C=3,k=5", or empty without a sweep.
  std::string label;

  // Throws LocatedError if the name is taken.
  void Bind(const Yaml& name, Yaml value);
  const Yaml* Find(std::string_view name) const;
  std::vector<std::string> Names() const;

  // `value` with each `$name` replaced. Throws LocatedError.
  Yaml Substitute(const Yaml& value, int depth = 0) const;

 private:
  std::vector<Yaml::Entry> bindings_;
};

// Any thread may use it, and copies are cheap. Its methods throw LocatedError.
class Sweep {
 public:
  // The points of any entry, even a faulty one. It stops counting past kMaxSweepPoints.
  static int64_t SizeOf(const Yaml& entry);

  // The entry's size is within the limit.
  explicit Sweep(const Yaml& entry);

  // Points are numbered with the last key of the sweep varying fastest.
  size_t size() const { return size_; }
  // Nothing if it does not meet `where`.
  std::optional<SweepPoint> At(size_t number) const;

 private:
  struct Data;

  std::shared_ptr<Data> data_;
  size_t size_ = 1;
};

}  // namespace oprig
