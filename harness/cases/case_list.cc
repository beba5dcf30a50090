#include "harness/cases/case_list.h"

#include <future>

#include "harness/cases/digest.h"

namespace oprig {

uint64_t HashOfId(std::string_view id) { return Digested(0, id); }

CaseEntry CaseList::operator[](size_t index) const {
  const Place& place = places_.at(index);
  const CaseSource& source = sources_[place.source];
  CaseEntry entry = source.at(place.point);
  entry.op = ops_[place.op];
  entry.path = source.path;
  entry.where = source.where;
  return entry;
}

std::vector<CaseEntry> CaseList::All() const {
  std::vector<CaseEntry> entries;
  entries.reserve(size());
  for (size_t i = 0; i < size(); ++i) entries.push_back((*this)[i]);
  return entries;
}

uint64_t CaseList::Digest() const {
  // A source may be a folder of files to read, so those of each half have a thread.
  std::vector<uint64_t> of_sources(sources_.size());
  const auto begins = [&](size_t i) {
    return i == 0 || places_[i].source != places_[i - 1].source;
  };
  const auto read = [&](size_t first, size_t end) {
    for (size_t i = first; i < end; ++i) {
      if (begins(i)) of_sources[places_[i].source] = sources_[places_[i].source].digest();
    }
  };
  const auto how = sources_.size() > 1 ? std::launch::async : std::launch::deferred;
  std::future<void> first_half = std::async(how, read, 0, size() / 2);
  read(size() / 2, size());
  first_half.get();

  uint64_t digest = 0;
  for (size_t i = 0; i < size(); ++i) {
    if (begins(i)) digest = Digested(digest, of_sources[places_[i].source]);
    digest = Digested(digest, places_[i].hash);
  }
  return digest;
}

}  // namespace oprig
