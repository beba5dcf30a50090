// yaml-cpp's complaints, put as the slips that cause them.
#pragma once

#include "harness/yaml/text.h"

namespace oprig {

// `complaint` is yaml-cpp's, about `where`, which is at `offset`. Throws LocatedError.
[[noreturn]] void FailSyntax(const YamlText& source, const Location& where, size_t offset,
                             const std::string& complaint);

}  // namespace oprig
