#include "harness/yaml/file_kind.h"

#include <array>

#include "harness/yaml/spelling.h"

namespace oprig {

bool HasYamlName(const std::filesystem::path& file) {
  const std::string extension = LowerCase(file.extension());
  return extension == ".yaml" || extension == ".yml";
}

std::optional<FileKind> KindOf(const Yaml& document) {
  if (document.OneOrMore().empty() || !document.OneOrMore().front().IsMap()) return std::nullopt;
  if (document.OneOrMore().front().Find("name") != nullptr) return FileKind::kCases;
  if (document.IsList()) return std::nullopt;
  for (const Yaml::Entry& entry : document.Entries()) {
    if (entry.key.Text() == "known_issues") return FileKind::kKnownIssues;
  }
  if (document.Find("schema_version") != nullptr) return FileKind::kReport;
  return document.Find("devices") != nullptr ? std::optional(FileKind::kDevices) : std::nullopt;
}

std::string_view Describe(FileKind kind) {
  constexpr std::array<std::string_view, 4> kDescriptions = {
      "a case file (give it with no option in front)", "a device file (give it with --devices)",
      "a file of known issues (give it with --known)",
      "a report (to run its failures again, give it with --rerun-failed)"};
  return kDescriptions[static_cast<size_t>(kind)];
}

void ExpectKind(const Yaml& document, FileKind kind) {
  if (const FileKind found = KindOf(document).value_or(kind); found != kind)
    document.Fail(Cat("this is ", Describe(found)));
}

}  // namespace oprig
