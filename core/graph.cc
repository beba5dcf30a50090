#include "core/graph.h"

namespace oprig {

const Value& Graph::Find(std::string_view name) const {
  for (const std::vector<Value>* values : {&inputs, &intermediates, &outputs}) {
    for (const Value& value : *values) {
      if (value.name == name) return value;
    }
  }
  throw InvalidInput(Cat("the graph has no value '", name, "'"));
}

}  // namespace oprig
