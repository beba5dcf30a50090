#include "harness/cli/command.h"

#include <CLI/CLI.hpp>

#include <deque>

#include "core/text.h"

namespace oprig {

Option Option::Required() const { return Option(option_->required()); }
Option Option::CommaSeparated() const { return Option(option_->delimiter(',')); }
Option Option::Greedy() const { return Option(option_->allow_extra_args(true)); }
Option Option::Needs(Option other) const { return Option(option_->needs(other.option_)); }
Option Option::Excludes(Option other) const { return Option(option_->excludes(other.option_)); }
bool Option::given() const { return option_->count() > 0; }

Option Command::Value(const char* name, const char* type, const char* help,
                      const std::function<void(const std::string&)>& take) {
  return Option(app_.add_option_function<std::string>(name, take, help)->type_name(type));
}

Option Command::Text(const char* name, const char* type, const char* help, std::string& text) {
  return Value(name, type, help, [&text](const std::string& given) { text = given; });
}

Option Command::Path(const char* name, const char* type, const char* help,
                     std::filesystem::path& path) {
  return Value(name, type, help, [&path](const std::string& given) { path = given; });
}

Option Command::Count(const char* name, const char* help, int& count, int most) {
  return Option(app_.add_option(name, count, help)
                    ->type_name("N")
                    ->check(CLI::Range(1, most).description("")));
}

Option Command::Texts(const char* name, const char* type, const char* help,
                      std::vector<std::string>& texts) {
  return Option(
      app_.add_option(name, texts, help)->type_name(type)->allow_extra_args(name[0] != '-'));
}

Option Command::Flag(const char* name, const char* help, bool& flag) {
  return Option(app_.add_flag(name, flag, help));
}

void Command::Examples(const std::vector<std::string>& lines) {
  app_.footer("Examples:\n  " + Join(lines, "\n  "));
}

ExitCode Dispatch(const std::vector<Subcommand>& subcommands, const char* purpose,
                  const char* footer, int argc, char** argv) {
  CLI::App app(purpose, "oprig");
  app.set_version_flag("--version", "oprig " OPRIG_VERSION);
  app.footer(footer)->require_subcommand(0, 1);
  std::deque<Command> commands;
  for (const Subcommand& subcommand : subcommands) {
    CLI::App& declared = *app.add_subcommand(subcommand.name, subcommand.purpose);
    subcommand.declare(commands.emplace_back(declared, argv[0]));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kOk : ExitCode::kInputFault;
  }
  for (size_t i = 0; i < subcommands.size(); ++i) {
    if (app.got_subcommand(subcommands[i].name)) return commands[i].action();
  }
  std::cerr << app.help();
  return ExitCode::kInputFault;
}

}  // namespace oprig
