// Parsing a protobuf message without the fields that may be large.
#pragma once

#include <functional>
#include <string_view>

namespace google::protobuf {
class MessageLite;
}

namespace oprig {

// Is offered each field that has a length, by its number. Returns whether it takes the field.
using FieldTaker = std::function<bool(int number, std::string_view payload)>;

// Parses the fields that are not taken, and does not touch the bytes of the others. Throws
// InvalidInput.
void Skim(std::string_view bytes, google::protobuf::MessageLite& message,
          const FieldTaker& take = nullptr);

}  // namespace oprig
