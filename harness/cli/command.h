// Declaring a subcommand. CLI11 lies behind this, since it takes long to compile.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/report/exit_code.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace oprig {

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option Required() const;
  // Several values may be joined by commas, or follow the name one after another.
  Option CommaSeparated() const;
  Option Greedy() const;
  Option Needs(Option other) const;
  Option Excludes(Option other) const;
  bool given() const;

 private:
  CLI::Option* option_;
};

// A name without dashes is positional. `type` stands for the value in the help.
class Command {
 public:
  Command(CLI::App& app, std::string program) : app_(app), program_(std::move(program)) {}

  // A value for the options to fill in, which lives as long as the command.
  template <typename T>
  T& Keep() {
    return *static_cast<T*>(kept_.emplace_back(std::make_shared<T>()).get());
  }

  // `take` throws InvalidInput.
  Option Value(const char* name, const char* type, const char* help,
               const std::function<void(const std::string&)>& take);
  Option Text(const char* name, const char* type, const char* help, std::string& text);
  Option Path(const char* name, const char* type, const char* help, std::filesystem::path& path);
  // From 1 to `most`.
  Option Count(const char* name, const char* help, int& count, int most);
  // It may be given again and again.
  Option Texts(const char* name, const char* type, const char* help,
               std::vector<std::string>& texts);
  // `take` gets the words that follow the name, each time that it is given.
  Option Words(const char* name, const char* type, const char* help,
               const std::function<void(const std::vector<std::string>&)>& take);
  Option Flag(const char* name, const char* help, bool& flag);
  // For the help; one at least is of this command. tests/docs runs them in order, in a folder that
  // has devices, cases and models, but no reports.
  void Examples(std::vector<std::string> lines);
  const std::vector<std::string>& examples() const { return examples_; }

  // How the user named this program.
  const std::string& program() const { return program_; }

  std::function<ExitCode()> action;

 private:
  CLI::App& app_;
  std::string program_;
  std::vector<std::shared_ptr<void>> kept_;
  std::vector<std::string> examples_;
};

struct Subcommand {
  const char* name;
  const char* purpose;
  // Adds its options, and sets its action.
  void (*declare)(Command&);
};

// Parses the command line, and does what it asks. Throws InvalidInput.
ExitCode Dispatch(const std::vector<Subcommand>& subcommands, const char* purpose,
                  const char* footer, int argc, char** argv);

}  // namespace oprig
