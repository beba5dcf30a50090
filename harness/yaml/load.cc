#include "harness/yaml/load.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <unordered_map>

#include "core/file.h"

namespace oprig {
namespace {

bool IsMergeKey(const Yaml& key) { return !key.quoted() && key.Text() == "<<"; }

// `flat` is key, value, key, value. What a mapping says itself wins over what it merges.
std::vector<Yaml::Entry> MakeEntries(const std::vector<Yaml>& flat) {
  std::vector<Yaml::Entry> entries;
  std::unordered_map<std::string_view, int> lines;
  const Yaml* merged = nullptr;
  for (size_t i = 0; i + 1 < flat.size(); i += 2) {
    const Yaml& key = flat[i];
    if (const auto [earlier, fresh] = lines.emplace(key.Text(), key.where().line); !fresh) {
      key.Fail(Cat("the key '", key.Text(), "' is on line ", earlier->second, " too (remove one)"));
    }
    if (IsMergeKey(key)) {
      merged = &flat[i + 1];
    } else {
      entries.push_back({key, flat[i + 1]});
    }
  }
  for (const Yaml& source : merged != nullptr ? merged->OneOrMore() : std::span<const Yaml>()) {
    for (const Yaml::Entry& entry : source.Entries()) {
      if (lines.emplace(entry.key.Text(), 0).second) entries.push_back(entry);
    }
  }
  return entries;
}

class Builder : public YAML::EventHandler {
 public:
  explicit Builder(const std::filesystem::path& path)
      : file_(std::make_shared<const std::filesystem::path>(path)) {}

  Location At(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }
  std::vector<Yaml> TakeDocuments() { return std::move(documents_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp gives empty documents without end where it can read no further, as at a stray comma.
    if (mark.pos == last_start_) Yaml(At(mark)).Fail("this is not valid YAML (a stray comma?)");
    last_start_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Add(Yaml(At(mark)), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) Yaml(At(mark)).Fail("an alias cannot be inside its own anchor");
    Add(Yaml(found->second), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Add(Yaml(At(mark), value, tag == "!" || tag.ends_with(":str")), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Begin(mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Begin(mark, anchor);
  }

  void OnSequenceEnd() override {
    Open list = End();
    Add(Yaml(list.where, std::move(list.children)), list.anchor);
  }
  void OnMapEnd() override {
    const Open map = End();
    Add(Yaml(map.where, MakeEntries(map.children)), map.anchor);
  }

 private:
  struct Open {
    Location where;
    YAML::anchor_t anchor;
    std::vector<Yaml> children;
  };

  void Begin(const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.push_back({At(mark), anchor});
    CheckDepth(Yaml(At(mark)));
  }

  Open End() {
    Open last = std::move(open_.back());
    open_.pop_back();
    return last;
  }

  void CheckDepth(const Yaml& value) const {
    if (std::ssize(open_) + value.depth() > kMaxYamlDepth) {
      value.Fail(Cat("values nest more than ", kMaxYamlDepth, " deep"));
    }
  }

  void Add(Yaml value, YAML::anchor_t anchor) {
    CheckDepth(value);
    if (value.weight() > kMaxYamlValues) {
      value.Fail(Cat("with its aliases this holds more than ", kMaxYamlValues, " values"));
    }
    if (anchor != YAML::NullAnchor) anchors_.insert_or_assign(anchor, value);
    if (!open_.empty()) {
      open_.back().children.push_back(std::move(value));
    } else if (!value.IsNull()) {
      documents_.push_back(std::move(value));
    }
  }

  std::shared_ptr<const std::filesystem::path> file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  std::vector<Yaml> documents_;
  int last_start_ = -1;
};

}  // namespace

std::vector<Yaml> LoadYaml(const std::filesystem::path& path) {
  std::istringstream text(ReadFile(path, kMaxYamlBytes));
  Builder builder(path);
  try {
    YAML::Parser parser(text);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    Yaml(builder.At(error.mark))
        .Fail(Cat("this is not valid YAML: ", error.msg,
                  " (check brackets, quotes and indentation, and use spaces, not tabs)"));
  }
  return builder.TakeDocuments();
}

}  // namespace oprig
