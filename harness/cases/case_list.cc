#include "harness/cases/case_list.h"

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
  uint64_t digest = 0;
  for (size_t i = 0; i < size(); ++i) {
    if (i == 0 || places_[i].source != places_[i - 1].source)
      digest = Digested(digest, sources_[places_[i].source].digest());
    digest = Digested(digest, places_[i].hash);
  }
  return digest;
}

}  // namespace oprig
