// Telling the kinds of file apart, so that one which is given for another is named as such.
#pragma once

#include "harness/yaml/yaml.h"

namespace oprig {

enum class FileKind : uint8_t { kCases, kDevices, kKnownIssues, kReport };

// .yaml or .yml, in any case.
bool HasYamlName(const std::filesystem::path& file);

// Nothing if the document is like none of them.
std::optional<FileKind> KindOf(const Yaml& document);

// "a device file (give it with --devices)".
std::string_view Describe(FileKind kind);

// Throws LocatedError if the document is of another kind.
void ExpectKind(const Yaml& document, FileKind kind);

}  // namespace oprig
