#include "harness/cases/catalog.h"

#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "harness/cases/case_reader.h"
#include "harness/cases/digest.h"
#include "harness/cases/globs.h"
#include "harness/cases/onnx_folder.h"
#include "harness/yaml/file_kind.h"
#include "harness/yaml/load.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostErrors = 20;
constexpr std::string_view kReportName = "report.json";

// Without hidden files, such as an editor's locks and macOS's ._ files.
std::vector<fs::path> Children(const fs::path& folder) {
  std::vector<fs::path> children;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!entry.path().filename().string().starts_with('.')) children.push_back(entry.path());
  }
  std::ranges::sort(children);
  return children;
}

// A file of the same stem, or else one that is a slip away, in the folder that `missing` names.
std::string SuggestFile(const fs::path& missing) {
  const fs::path folder = missing.has_parent_path() ? missing.parent_path() : ".";
  if (!fs::is_directory(folder)) return "";
  std::vector<std::string> names;
  for (const fs::path& child : Children(folder)) {
    if (!HasYamlName(child)) continue;
    const std::string name = missing.parent_path() / child.filename();
    if (child.stem() == missing.stem()) return Cat(" (did you mean '", name, "'?)");
    names.push_back(child.filename());
  }
  return HasYamlName(missing) ? Suggest(missing.filename().native(), names) : "";
}

std::string IdOf(const std::string& prefix, const SweepPoint& point) {
  return point.label.empty() ? prefix : prefix + "/" + point.label;
}

class Finder {
 public:
  Finder(const Selection& selection, fs::path suites)
      : selection_(selection), suites_(std::move(suites)), unmatched_(selection.filters) {}

  void AddArgument(const std::string& argument) {
    Collect([&] {
      const size_t before = files_;
      suite_.clear();
      if (fs::exists(argument)) Add(argument);
      // A folder of reports may well have the name of the suite that they are of.
      if (files_ == before && (!fs::exists(argument) || IsSuite(argument)))
        Add(FindSuite(suite_ = argument));
      if (files_ > before) return;
      Require(!fs::exists(fs::path(argument) / kReportName), argument, " is ",
              Describe(FileKind::kReport));
      throw InvalidInput(argument + " holds no .yaml files of cases and no ONNX test folders");
    });
  }

  CaseList Finish() && {
    FindDoubledIds();
    if (errors_.size() > kMostErrors) {
      const size_t more = errors_.size() - kMostErrors;
      errors_.resize(kMostErrors);
      errors_.push_back(Cat("and ", more, " more"));
    }
    Require(errors_.empty(), Join(errors_, "\n"));
    if (!unmatched_.empty()) {
      throw InvalidInput(Cat("--filter '", unmatched_.front(), "' matches none of the ",
                             all_.size(),
                             " cases (a filter matches the whole id, as in '*conv*')"));
    }
    if (selected_.empty()) {
      const bool by_tag = !selection_.tags.empty() && !tags_.contains(selection_.tags.front());
      throw InvalidInput(by_tag
                             ? Cat("no case has the tag '", selection_.tags.front(), "'",
                                   Suggest(selection_.tags.front(), {tags_.begin(), tags_.end()}))
                             : Cat("none of the ", all_.size(), " cases is selected"));
    }
    return {std::move(sources_), std::move(ops_), std::move(selected_)};
  }

 private:
  template <typename Step>
  void Collect(const Step& step) {
    try {
      step();
    } catch (const InvalidInput& error) {
      errors_.emplace_back(error.what());
    } catch (const fs::filesystem_error& error) {
      errors_.push_back(Cat("cannot read ", error.path1().string(), ": ", error.code().message()));
    }
  }

  bool IsSuite(const std::string& name) const {
    return name != kKnownIssuesFolder && name.find('/') == std::string::npos &&
           !name.starts_with('.') &&
           (fs::exists(suites_ / name) || fs::exists(suites_ / (name + ".yaml")));
  }

  fs::path FindSuite(const std::string& name) const {
    std::vector<std::string> names;
    for (const fs::path& suite :
         fs::is_directory(suites_) ? Children(suites_) : std::vector<fs::path>()) {
      if (!IsSuite(suite.stem())) continue;
      if (suite.stem() == name) return suite;
      names.push_back(suite.stem());
    }
    std::string advice = SuggestFile(name);
    if (advice.empty()) advice = Suggest(name, names);
    throw InvalidInput(Cat("there is no file, folder or suite '", name, "'", advice));
  }

  // `named` is whether the user gave this very path.
  void Add(const fs::path& path, bool named = true) {
    struct stat real {};
    if (stat(path.c_str(), &real) != 0)
      throw fs::filesystem_error("stat", path, std::error_code(errno, std::generic_category()));
    // The same file may be reached twice, and a link may lead back up.
    if (!visited_.emplace(real.st_dev, real.st_ino).second) {
      ++files_;
    } else if (!S_ISDIR(real.st_mode)) {
      ++files_;
      Collect([&] { AddFile(path, named); });
    } else if (IsOnnxFolder(path)) {
      ++files_;
      AddOnnxFolder(path);
    } else {
      for (const fs::path& child : Children(path)) {
        if (child.filename() == kKnownIssuesFolder) continue;
        if (HasYamlName(child) || fs::is_directory(child)) Collect([&] { Add(child, false); });
      }
    }
  }

  void AddOnnxFolder(const fs::path& folder) {
    const std::string id = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
    const auto at = [folder, id](size_t) {
      return CaseEntry{.id = id, .load = [folder, id] { return ReadOnnxFolder(folder, id); }};
    };
    sources_.push_back({folder, folder, at, [folder] { return DigestOfFolder(folder); }});
    AddCase(id, 0, "", {});
  }

  void AddFile(const fs::path& file, bool named) {
    Require(file.extension() != ".onnx", file.native(),
            " is a model; give the folder that holds model.onnx and test_data_set_0");
    Require(file.filename() != kReportName, file.native(), " is ", Describe(FileKind::kReport));
    const std::vector<Yaml> documents = LoadYaml(file);
    if (documents.empty())
      Yaml(Location{std::make_shared<fs::path>(file)})
          .Fail("there are no cases here (a case starts with '- name:')");
    // A folder may hold the lab's other files too.
    const auto of_lab = [](const Yaml& document) {
      return KindOf(document).value_or(FileKind::kCases) != FileKind::kCases;
    };
    if (!named && std::ranges::all_of(documents, of_lab)) {
      --files_;
      return;
    }
    for (const Yaml& document : documents) {
      ExpectKind(document, FileKind::kCases);
      for (const Yaml& entry : document.OneOrMore()) Count(entry);
    }
    for (const Yaml& document : documents) {
      for (const Yaml& entry : document.OneOrMore()) Collect([&] { AddEntry(entry, file); });
    }
  }

  // Before any of a file is expanded, so that too much is refused at once.
  void Count(const Yaml& entry) {
    const int64_t points = Sweep::SizeOf(entry);
    if (points > kMaxSweepPoints)
      entry.Fail(Cat("this sweep has more than ", kMaxSweepPoints, " points (take fewer values)"));
    if (points_ + points > kMaxSweepPoints) {
      entry.Fail(Cat("with this case the sweeps come to more than ", kMaxSweepPoints,
                     " points (split them between runs)"));
    }
    points_ += points;
  }

  void AddEntry(const Yaml& entry, const fs::path& file) {
    CheckCaseKeys(entry);
    const Yaml& name = entry.At("name", "a case");
    if (name.has_variables())
      name.Fail("a name takes no $name; the sweep's values are added to the id");
    const std::string prefix = file.stem().string() + "/" + name.Text();
    const Sweep sweep(entry);
    const auto at = [entry, prefix, sweep](size_t number) {
      SweepPoint point = sweep.At(number).value();
      const std::string id = IdOf(prefix, point);
      return CaseEntry{.id = id, .load = [entry, id, point = std::move(point)] {
                         return ReadCase(entry, point, id);
                       }};
    };
    sources_.push_back({suite_.empty() ? file.string() : suite_, entry.where().ToString(), at,
                        [entry] { return DigestOf(entry); }});
    const size_t before = all_.size();
    for (size_t number = 0; number < sweep.size(); ++number) {
      const std::optional<SweepPoint> point = sweep.At(number);
      if (!point) continue;
      const std::string id = IdOf(prefix, *point);
      if (id.find('\0') != id.npos) name.Fail("no command line can hold an id that has a \\0");
      try {
        // Cases that are not selected are checked too, so that a fault cannot hide.
        AddCase(id, number, ReadCase(entry, *point, id).OpName(), TagsOf(entry, *point));
      } catch (const LocatedError& error) {
        if (point->label.empty()) throw;
        throw LocatedError(Cat(error.what(), ", at ", point->label));
      }
    }
    if (all_.size() == before) {
      entry.At("where", "a case")
          .Fail("no point of the sweep meets 'where' (loosen it, or remove the case)");
    }
  }

  // A point of the last source.
  void AddCase(const std::string& id, size_t point, const std::string& op,
               const std::vector<std::string>& tags) {
    const auto [named, fresh] = op_numbers_.try_emplace(op, ops_.size());
    if (fresh) ops_.push_back(op);
    all_.push_back({HashOfId(id), static_cast<uint32_t>(sources_.size() - 1),
                    static_cast<uint32_t>(point), named->second});
    std::erase_if(unmatched_, [&](const std::string& filter) { return MatchesGlob(filter, id); });
    if (Selected(id, tags)) selected_.push_back(all_.back());
  }

  std::vector<std::string> TagsOf(const Yaml& entry, const SweepPoint& point) {
    std::vector<std::string> tags;
    if (const Yaml* given = entry.Find("tags")) {
      const Yaml list = point.Substitute(*given);
      for (const Yaml& tag : list.OneOrMore()) {
        if (tags.emplace_back(tag.Text()).find(',') != std::string::npos && !tag.quoted())
          tag.Fail(Cat("'", tag.Text(), "' is one tag (write a list in [])"));
      }
    }
    tags_.insert(tags.begin(), tags.end());
    return tags;
  }

  // One complaint for each source.
  void FindDoubledIds() {
    std::ranges::sort(all_, {}, [](const auto& c) { return std::tie(c.hash, c.source, c.point); });
    std::map<uint32_t, std::string> complaints;
    for (size_t i = 1; i < all_.size(); ++i) {
      if (all_[i].hash != all_[i - 1].hash || complaints.contains(all_[i].source)) continue;
      const CaseSource& earlier = sources_[all_[i - 1].source];
      const CaseSource& later = sources_[all_[i].source];
      const std::string id = later.at(all_[i].point).id;
      if (id != earlier.at(all_[i - 1].point).id) continue;
      complaints[all_[i].source] = &earlier == &later
                                       ? Cat(later.where, ": the sweep gives the id '", id,
                                             "' twice (remove the repeated value)")
                                       : Cat(later.where, ": the id '", id, "' is taken by ",
                                             earlier.where, " (rename one)");
    }
    for (const auto& [source, complaint] : complaints) errors_.push_back(complaint);
  }

  bool Selected(const std::string& id, const std::vector<std::string>& tags) const {
    const auto matches = [&](const std::string& pattern) { return MatchesGlob(pattern, id); };
    return (selection_.filters.empty() || std::ranges::any_of(selection_.filters, matches)) &&
           (selection_.tags.empty() ||
            std::ranges::find_first_of(tags, selection_.tags) != tags.end()) &&
           std::ranges::none_of(selection_.exclusions, matches);
  }

  const Selection& selection_;
  fs::path suites_;
  std::string suite_;
  size_t files_ = 0;
  int64_t points_ = 0;
  std::set<std::pair<dev_t, ino_t>> visited_;
  std::set<std::string> tags_;
  std::vector<std::string> unmatched_;
  std::vector<CaseSource> sources_;
  std::vector<std::string> ops_;
  std::map<std::string, uint32_t> op_numbers_;
  std::vector<CaseList::Place> all_;
  std::vector<CaseList::Place> selected_;
  std::vector<std::string> errors_;
};

}  // namespace

CaseList FindCases(const std::vector<std::string>& paths, const Selection& selection,
                   const fs::path& suites) {
  Finder finder(selection, suites);
  for (const std::string& path : paths) finder.AddArgument(path);
  return std::move(finder).Finish();
}

}  // namespace oprig
