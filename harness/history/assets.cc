#include "harness/history/assets.h"

#include "harness/history/pieces.h"

namespace oprig::history {
namespace {

// The build makes each of these files a string literal.
const char* const kHtml =
#include "index.html.inc"
    ;
const char* const kStyles =
#include "page.css.inc"
    ;
const char* const kScript =
#include "page.js.inc"
    ;
const char* const kChartJs =
#include "chart.js.inc"
    ;

}  // namespace

void WritePage(const std::filesystem::path& folder) {
  const std::filesystem::path data = folder / kDataFolder;
  std::filesystem::create_directories(folder);
  // First, since it marks the folder as ours.
  ReplaceFile(folder / "index.html", kHtml);
  std::filesystem::create_directory(data);
  ReplaceFile(data / "page.css", kStyles);
  ReplaceFile(data / "page.js", kScript);
  ReplaceFile(data / "chart.js", kChartJs);
}

}  // namespace oprig::history
