// A Case as an entry of a case file, which reads back as the same case.
#pragma once

#include <functional>
#include <string>

#include "harness/cases/case.h"

namespace oprig {

struct CaseStyle {
  std::string name;
  Strings tags;
  // Goes above the entry. It may be any text, of any number of lines.
  std::string comment;
  // Stores the bytes of a .npy file, and returns its path from the case file's folder. `tensor` is
  // a word that is safe in a file name, and differs within the case. If absent, all is inline.
  std::function<std::string(const std::string& tensor, const std::string& npy)> save;
  // A tensor with more elements is saved, if its type fits a .npy file.
  int64_t max_inline = 256;
};

// One item of a YAML list, with the case's first data set. A lone node takes the form with `op`,
// where tensors are named after its ports. In a chain, characters that a name cannot have become _.
// Throws Unsupported for a blob or an op that the reference lacks.
std::string CaseYaml(const Case& c, const CaseStyle& style);

}  // namespace oprig
