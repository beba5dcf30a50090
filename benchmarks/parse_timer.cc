// Prints the wall and CPU seconds that nlohmann::json::parse takes on a file that is in memory.
#include <nlohmann/json.hpp>

#include <chrono>
#include <ctime>
#include <iostream>

#include "core/file.h"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: parse-timer FILE");
  const std::string text = oprig::ReadFile(argv[1]);
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t ticks = std::clock();
  const nlohmann::json parsed = nlohmann::json::parse(text);
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << ' ' << static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC << '\n';
  return parsed.is_object() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
