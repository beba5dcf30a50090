// A folder that a command fills, and that is left whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace oprig {

// Text of any kind as a file's name or a part of an id: letters, digits and `._=,-`, with no more
// than the last 100 characters. A '/' becomes a '.'.
std::string PlainName(std::string_view text);

// Its methods throw InvalidInput.
class NewFolder {
 public:
  // It must not be there yet, or be empty. It is made with the first file.
  explicit NewFolder(std::filesystem::path path);
  NewFolder(const NewFolder&) = delete;
  NewFolder& operator=(const NewFolder&) = delete;
  // Takes away what was written, unless it is kept.
  ~NewFolder();

  void Write(const std::filesystem::path& relative, std::string_view bytes);
  void Keep() { made_.clear(); }

 private:
  void MakeFolders(const std::filesystem::path& folder);

  std::filesystem::path path_;
  std::vector<std::filesystem::path> made_;
};

}  // namespace oprig
