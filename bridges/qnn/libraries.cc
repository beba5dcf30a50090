#include "bridges/qnn/libraries.h"

#include "core/error.h"

namespace oprig::qnn {
namespace {

namespace fs = std::filesystem;

fs::path FolderIn(const fs::path& root) {
  std::error_code absent;
  for (const fs::path& python : fs::directory_iterator(root / "lib", absent)) {
    fs::path package = python / "site-packages/onnxruntime_qnn";
    if (fs::is_directory(package, absent)) return package;
  }
  return root;
}

fs::path Existing(const fs::path& folder, const char* name) {
  Require(fs::is_regular_file(folder / name), "there is no ", name, " in ", folder.string(),
          "; run scripts/add-bridge.sh qnn, or install PyPI's onnxruntime-qnn and give its folder "
          "in option 'root'");
  return folder / name;
}

}  // namespace

Libraries FindLibraries(fs::path root) {
  if (root.empty())
    root = (fs::read_symlink("/proc/self/exe").parent_path() / OPRIG_QNN_ROOT).lexically_normal();
  const fs::path folder = FolderIn(fs::absolute(root));
  return {.provider = Existing(folder, "libonnxruntime_providers_qnn.so"),
          .backend = Existing(folder, "libQnnHtp.so")};
}

}  // namespace oprig::qnn
