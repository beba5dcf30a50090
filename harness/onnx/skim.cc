#include "harness/onnx/skim.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message_lite.h>

#include "core/error.h"

namespace oprig {
namespace {

// The low three bits of a tag. ONNX has no groups.
enum WireType : uint8_t { kVarint = 0, kEightBytes = 1, kWithLength = 2, kFourBytes = 5 };

}  // namespace

void Skim(std::string_view bytes, google::protobuf::MessageLite& message, const FieldTaker& take) {
  constexpr const char* kDamaged = "this is not an ONNX model, or it is damaged";
  const int size = static_cast<int>(bytes.size());
  google::protobuf::io::CodedInputStream stream(reinterpret_cast<const uint8_t*>(bytes.data()),
                                                size);
  std::string kept;
  for (int start = 0; start < size; start = stream.CurrentPosition()) {
    const uint32_t tag = stream.ReadTag();
    const uint32_t type = tag & 7;
    const int number = static_cast<int>(tag >> 3);
    uint64_t varint = 0;
    const bool fixed = type == kEightBytes || type == kFourBytes;
    const bool varied = type == kVarint || type == kWithLength;
    Require(number > 0 && (fixed || (varied && stream.ReadVarint64(&varint))), kDamaged);
    uint64_t length = type == kWithLength ? varint : 0;
    if (fixed) length = type == kEightBytes ? 8 : 4;
    const std::string_view rest = bytes.substr(stream.CurrentPosition());
    Require(length <= rest.size(), kDamaged, ": a part of ", length, " bytes is cut short after ",
            rest.size());
    stream.Skip(static_cast<int>(length));
    if (type == kWithLength && take && take(number, rest.substr(0, length))) continue;
    kept += bytes.substr(start, stream.CurrentPosition() - start);
  }
  Require(message.ParseFromString(kept), kDamaged);
}

}  // namespace oprig
