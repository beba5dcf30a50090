// The cases of a run. A case takes 24 bytes here, and is spelled out when it is asked for.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/cases/case.h"

namespace oprig {

// A case that has been found. Its data is read only when it is loaded.
struct CaseEntry {
  std::string id;
  // Empty for an ONNX folder, which has not been opened.
  std::string op;
  // The PATH that gives this case when filtered by its id.
  std::string path;
  // For messages: file:line:column, or the folder.
  std::string where;
  // Throws InvalidInput or Unsupported.
  std::function<Case()> load;
};

// An entry of a case file, or an ONNX folder.
struct CaseSource {
  std::string path;
  std::string where;
  // The `id` and the `load` of a point of its sweep.
  std::function<CaseEntry(size_t point)> at;
  // Of all that the cases are made from. Throws InvalidInput.
  std::function<uint64_t()> digest;
};

uint64_t HashOfId(std::string_view id);

class CaseList {
 public:
  struct Place {
    // HashOfId.
    uint64_t hash = 0;
    // Which of the sources, of its points, and of the ops' names.
    uint32_t source = 0;
    uint32_t point = 0;
    uint32_t op = 0;
  };

  CaseList(std::vector<CaseSource> sources, std::vector<std::string> ops, std::vector<Place> places)
      : sources_(std::move(sources)), ops_(std::move(ops)), places_(std::move(places)) {}

  size_t size() const { return places_.size(); }
  CaseEntry operator[](size_t index) const;
  const Place& place(size_t index) const { return places_[index]; }
  std::vector<CaseEntry> All() const;

  // Changes with any id, any value of a case and any file that one names, but not with comments,
  // layout or the folder in which they lie.
  uint64_t Digest() const;

 private:
  std::vector<CaseSource> sources_;
  std::vector<std::string> ops_;
  std::vector<Place> places_;
};

}  // namespace oprig
