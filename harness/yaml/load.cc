#include "harness/yaml/load.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>

#include "harness/yaml/look_alikes.h"
#include "harness/yaml/syntax_error.h"
#include "harness/yaml/text.h"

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
    if (!key.IsScalar())
      key.Fail("a key is missing here, or is no word (put null or {{ in quotes)");
    if (const auto [earlier, fresh] = lines.emplace(key.Text(), key.where().line); !fresh) {
      key.Fail(Cat("the key '", key.Text(), "' is on line ", earlier->second, " too (",
                   IsMergeKey(key) ? "merge several as in <<: [*a, *b])" : "remove one)"));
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

bool HoldsAnchors(const Yaml::Entry& entry) {
  return entry.key.Text().starts_with("x-") || entry.key.Text().starts_with('.');
}

// Null if a mapping has no other keys.
Yaml WithoutHolders(const Yaml& value) {
  if (!value.IsMap() || std::ranges::none_of(value.Entries(), HoldsAnchors)) return value;
  std::vector<Yaml::Entry> kept(value.Entries().begin(), value.Entries().end());
  std::erase_if(kept, HoldsAnchors);
  return kept.empty() ? Yaml(value.where()) : Yaml(value.where(), std::move(kept));
}

// `{equation: ij,jk->ik}` and `{alpha: 0,5}` are valid YAML, with a key that has no value.
[[noreturn]] void FailAtComma(const Yaml& value, const Yaml& rest) {
  const char* advice = "put a value that has commas in quotes, or give the key one";
  if (value.TryNumber() && rest.TryNumber())
    advice = "write a number as in 0.5, a list as in [0, 5]";
  if (value.Text().starts_with('(')) advice = "write a list in [], not in ()";
  value.Fail(Cat("inside {} the comma ends the value '", value.Text(), "', and leaves '",
                 rest.Text(), "' as a key with no value (", advice, ")"));
}

class TooDeep : public LocatedError {
 public:
  explicit TooDeep(const Location& where)
      : LocatedError(Cat(where.ToString(), ": values nest more than ", kMaxYamlDepth, " deep")) {}
};

class Builder : public YAML::EventHandler {
 public:
  explicit Builder(const YamlText& source) : source_(source) {}

  // Of the first `size` bytes.
  std::vector<Yaml> Parse(size_t size) && {
    const std::string text = source_.text.substr(0, size);
    std::optional<YAML::Exception> error = Read(text);
    // A quote that is left open ends at the last line's end, with no complaint. Four bytes more
    // make a character in each encoding, after which there is one.
    if (error || may_be_open_) {
      std::optional<YAML::Exception> longer = Builder(source_).Read(text + "####", true);
      if (longer && longer->msg == YAML::ErrorMsg::EOF_IN_SCALAR) error.emplace(*longer);
    }
    if (error)
      FailSyntax(source_, At(error->mark), std::min<size_t>(error->mark.pos, size), error->msg);
    return std::move(documents_);
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp gives empty documents without end where it can read no further, as at a stray comma.
    if (mark.pos == last_start_) Yaml(At(mark)).Fail("this is not valid YAML (a stray comma?)");
    last_start_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    CheckForCutValue(mark);
    Count(1, mark);
    Add(Yaml(At(mark)), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) Yaml(At(mark)).Fail("an alias cannot be inside its own anchor");
    Count(found->second.weight(), mark);
    Add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Yaml scalar(At(mark), value, tag == "!" || tag.ends_with(":str"));
    // Quotes give the tag "!" too.
    const bool bare_tag = tag == "!" && From(mark.pos).starts_with("! ");
    if (bare_tag || (tag != "?" && tag != "!" && !tag.starts_with("tag:yaml.org")))
      scalar.Fail("YAML takes a '!' in front for a tag, and oprig has none (put text in quotes)");
    if (!IsUtf8(value)) scalar.Fail("this is not UTF-8 (save the file as UTF-8)");
    if (!scalar.quoted() && HasFalseEdge(value))
      scalar.Fail(Cat("'", value, "' is not what it looks like"));
    may_be_open_ = tag == "!" && (value.ends_with(' ') || value.ends_with('\n'));
    after_plain_ = mark.pos + value.size();
    Count(scalar.weight(), mark);
    Add(std::move(scalar), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Begin(mark, anchor, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Begin(mark, anchor, style == YAML::EmitterStyle::Flow);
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
    bool in_braces;
    std::vector<Yaml> children;
  };

  // Returns what yaml-cpp complains of. With `syntax_only`, our own complaints end it in silence.
  std::optional<YAML::Exception> Read(const std::string& text, bool syntax_only = false) {
    std::istringstream stream(text);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) {
      }
    } catch (const YAML::Exception& error) {
      return error;
    } catch (const LocatedError&) {
      if (!syntax_only) throw;
    }
    return std::nullopt;
  }

  Location At(const YAML::Mark& mark) const {
    return {source_.file, mark.line + 1, mark.column + 1};
  }

  std::string_view From(size_t offset) const {
    return std::string_view(source_.text).substr(std::min(offset, source_.text.size()));
  }

  // At a null, which may be that of a key with no colon. That one stands at the key's end, or a
  // space after it.
  void CheckForCutValue(const YAML::Mark& mark) const {
    if (open_.empty() || !open_.back().in_braces) return;
    const std::vector<Yaml>& flat = open_.back().children;
    if (flat.size() % 2 == 0) return;
    const Yaml& key = flat.back();
    const auto plain = [](const Yaml& v) { return v.IsScalar() && !v.quoted(); };
    if (!plain(key) || key.Text().find(':') != std::string::npos) return;
    if (std::cmp_greater(mark.pos, after_plain_ + 1)) return;
    if (flat.size() > 1 && plain(flat[flat.size() - 2])) FailAtComma(flat[flat.size() - 2], key);
    // A template's {{ name }} is a mapping in a key's place, and has its own message.
    const Open& outer = open_[std::max<size_t>(open_.size(), 2) - 2];
    if (outer.in_braces && outer.children.size() % 2 == 0) return;
    // It may be meant as a placeholder, such as a pool's {host}.
    const bool alone = flat.size() == 1 && From(after_plain_).starts_with('}');
    key.Fail(Cat("the key '", key.Text(), "' has no value (write '", key.Text(), ": VALUE'",
                 alone ? Cat(", or put \"{", key.Text(), "}\" in quotes if it is text") : "", ")"));
  }

  void Count(int64_t values, const YAML::Mark& mark) {
    weight_ += values;
    if (weight_ <= kMaxYamlValues) return;
    Yaml(At(mark)).Fail(Cat("with its aliases written out, the file holds more than ",
                            kMaxYamlValues, " values (split it, or sweep)"));
  }

  void Begin(const YAML::Mark& mark, YAML::anchor_t anchor, bool in_braces) {
    Count(1, mark);
    open_.push_back({At(mark), anchor, in_braces});
    if (std::ssize(open_) > kMaxYamlDepth) throw TooDeep(At(mark));
  }

  Open End() {
    Open last = std::move(open_.back());
    open_.pop_back();
    return last;
  }

  void Add(Yaml value, YAML::anchor_t anchor) {
    if (std::ssize(open_) + value.depth() > kMaxYamlDepth) throw TooDeep(value.where());
    if (anchor != YAML::NullAnchor) anchors_.insert_or_assign(anchor, value);
    if (!open_.empty()) return open_.back().children.push_back(std::move(value));
    value = WithoutHolders(value);
    if (value.IsList()) {
      // A '-' with nothing after it goes too.
      std::vector<Yaml> items(value.Items().begin(), value.Items().end());
      std::ranges::transform(items, items.begin(), WithoutHolders);
      std::erase_if(items, std::mem_fn(&Yaml::IsNull));
      if (items.empty()) return;
      value = Yaml(value.where(), std::move(items));
    }
    if (!value.IsNull()) documents_.push_back(std::move(value));
  }

  const YamlText& source_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  std::vector<Yaml> documents_;
  int64_t weight_ = 0;
  int last_start_ = -1;
  // Where the last scalar ends, if it is plain.
  size_t after_plain_ = 0;
  // Whether it is in quotes, and ends as a line does.
  bool may_be_open_ = false;
};

// yaml-cpp holds all between two brackets, at up to 240 bytes for each byte, before it reports any
// of it. So a text that is far past a limit is refused by a glance at its bytes.
void RefuseAtAGlance(const YamlText& source) {
  const std::string& text = source.text;
  if (std::ranges::count(text, ',') + std::ranges::count(text, '\n') > kMaxYamlValues) {
    Yaml(source.At(0))
        .Fail(Cat("the file holds more than ", kMaxYamlValues,
                  " values (put large tensors in .npy files)"));
  }
  int depth = 0;
  const auto far = std::ranges::find_if(text, [&](char c) {
    if (c == '[' || c == '{') ++depth;
    if ((c == ']' || c == '}') && depth > 0) --depth;
    return depth > 16 * kMaxYamlDepth;
  });
  try {
    if (far != text.end()) Builder(source).Parse(far - text.begin());
  } catch (const TooDeep&) {
    throw;
  } catch (const LocatedError&) {
    // The brackets may be in comments or quotes, and the complaint about where the text was cut.
    return;
  }
}

}  // namespace

std::vector<Yaml> LoadYaml(const std::filesystem::path& path) {
  const YamlText source(path);
  RefuseAtAGlance(source);
  return Builder(source).Parse(source.text.size());
}

}  // namespace oprig
