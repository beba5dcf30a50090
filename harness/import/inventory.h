// What became of each node of a model: the file layers.json, and its summary for the terminal.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace oprig {

inline constexpr std::string_view kInventoryFile = "layers.json";

struct ImportedCase {
  std::string id;
  std::string op;
  // The names of the nodes that it stands for.
  std::vector<std::string> layers;
  // Of all those together.
  double operations = 0;
};

struct SkippedNodes {
  std::string op;
  std::string reason;
  std::vector<std::string> layers;
};

struct Inventory {
  std::string model;
  // How many were arithmetic on shapes and weights alone.
  size_t folded = 0;
  std::vector<ImportedCase> cases;
  std::vector<SkippedNodes> skipped;

  double Operations() const;
  size_t SkippedCount() const;
};

std::string InventoryJson(const Inventory& inventory);
// Its cases, and the skipped nodes. Throws InvalidInput.
Inventory ReadInventory(const std::filesystem::path& file);

std::string InventorySummary(const Inventory& inventory);

// "12.3%" or "<0.1%".
std::string ShareText(double part, double whole);

}  // namespace oprig
