#include "harness/cli/command.h"

#include <CLI/CLI.hpp>

#include <iomanip>

#include "core/error.h"

namespace oprig {
namespace {

using Words = std::vector<std::string>;

// CLI11's own lists what each option needs and excludes, which crowds out what it means.
class HelpFormat : public CLI::Formatter {
 public:
  HelpFormat() { column_width(26); }

  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_items_expected_max() == 0) return "";
    const std::string value = option->get_positional() ? "" : " " + option->get_type_name();
    return option->get_allow_extra_args() ? value + "..." : value;
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    const bool required = option->get_required() && !option->get_positional();
    const bool repeatable = option->get_expected_max() > 1 && !option->get_allow_extra_args();
    return Cat(option->get_description(), required ? " (required)" : "",
               repeatable ? " (repeatable)" : "");
  }
};

std::string Overview(const std::vector<Subcommand>& subcommands, const char* purpose,
                     const char* footer) {
  std::ostringstream text;
  text << purpose << "\nUsage: oprig COMMAND [OPTIONS]\n"
       << "       oprig COMMAND --help\n       oprig --version\n\nCommands:\n";
  for (const Subcommand& subcommand : subcommands)
    text << "  " << std::left << std::setw(12) << subcommand.name << subcommand.purpose << '\n';
  text << '\n' << footer << '\n';
  return std::move(text).str();
}

// For a mistyped `word`, or one that is cut short, as -j is. Empty if none is near.
std::string Nearest(const std::string& word, const Words& known) {
  const auto bare = [](std::string_view name) {
    return name.substr(std::min(name.find_first_not_of('-'), name.size()));
  };
  for (const std::string& name : known) {
    if (!bare(word).empty() && bare(name).starts_with(bare(word)))
      return Cat(" (did you mean '", name, "'?)");
  }
  // Suggest lists them all if none is near, which the help does better.
  const std::string hint = Suggest(word, known);
  return hint.ends_with("?)") ? hint : std::string();
}

const Subcommand& FindSubcommand(const std::vector<Subcommand>& subcommands,
                                 const std::string& word) {
  Words names;
  for (const Subcommand& subcommand : subcommands) {
    if (subcommand.name == word) return subcommand;
    names.emplace_back(subcommand.name);
  }
  Require(!word.starts_with('-'), "the command comes first, and then '", word,
          "'; `oprig --help` lists the commands");
  throw InvalidInput(
      Cat("there is no command '", word, "'", Nearest(word, names), "; `oprig --help` lists them"));
}

// A mistyped option comes first, since it makes others seem missing and its value seem left over.
std::string Complaint(const CLI::App& app, const CLI::ParseError& error) {
  Words options;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) options.push_back("--" + name);
  }
  const Words extras = app.remaining();
  for (const std::string& word : extras) {
    if (word.size() < 2 || word[0] != '-' || word == "--") continue;
    const std::string name = word.substr(0, word.find('='));
    return Cat(app.get_name(), " has no option '", name, "'", Nearest(name, options));
  }
  if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !extras.empty())
    return Cat(app.get_name(), " does not know what to do with '", extras.front(), "'");
  return error.what();
}

}  // namespace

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

Option Command::Words(const char* name, const char* type, const char* help,
                      const std::function<void(const std::vector<std::string>&)>& take) {
  return Option(app_.add_option_function(name, take, help)->type_name(type)->trigger_on_parse());
}

Option Command::Flag(const char* name, const char* help, bool& flag) {
  return Option(app_.add_flag(name, flag, help));
}

void Command::Examples(std::vector<std::string> lines) {
  examples_ = std::move(lines);
  app_.footer("Examples:\n  " + Join(examples_, "\n  "));
}

ExitCode Dispatch(const std::vector<Subcommand>& subcommands, const char* purpose,
                  const char* footer, int argc, char** argv) {
  Words words(argv + 1, argv + argc);
  if (words.empty()) {
    std::cerr << Overview(subcommands, purpose, footer);
    return ExitCode::kInputFault;
  }
  if (words[0] == "--version" || words[0] == "version") {
    std::cout << "oprig " OPRIG_VERSION "\n";
    return ExitCode::kOk;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() == 1) {
      std::cout << Overview(subcommands, purpose, footer);
      return ExitCode::kOk;
    }
    words = {words[1], "--help"};
  }

  // Only this one is declared, which keeps the start short.
  const Subcommand& subcommand = FindSubcommand(subcommands, words[0]);
  CLI::App app(subcommand.purpose, Cat("oprig ", subcommand.name));
  app.formatter(std::make_shared<HelpFormat>());
  app.set_help_flag("-h,--help", "Print this help");
  Command command(app, argv[0]);
  subcommand.declare(command);
  try {
    app.parse(Words(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return ExitCode::kOk;
  } catch (const CLI::ParseError& error) {
    const auto example = std::ranges::find_if(command.examples(), [&](const std::string& line) {
      return line.starts_with(app.get_name());
    });
    throw InvalidInput(Cat(Complaint(app, error), "\nAn example: ", *example, "\n`", app.get_name(),
                           " --help` has the options."));
  }
  return command.action();
}

}  // namespace oprig
