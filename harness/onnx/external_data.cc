#include "harness/onnx/external_data.h"

#include <charconv>

#include "core/packing.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

uint64_t ReadCount(const std::map<std::string, std::string>& place, const std::string& key,
                   uint64_t count) {
  const auto found = place.find(key);
  if (found == place.end()) return count;
  const std::string_view text = found->second;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  Require(error == std::errc() && end == text.end(), "its external data has the ", key, " '", text,
          "', which is no count of bytes");
  return count;
}

}  // namespace

uint64_t StoredSize(DType dtype, const Shape& shape) {
  constexpr int64_t kMost = int64_t{1} << 48;
  int64_t count = 1;
  for (const int64_t dim : shape) {
    Require(dim >= 0 && !__builtin_mul_overflow(count, dim, &count) && count <= kMost,
            "it cannot have the shape ", ToString(shape));
  }
  return PackedSize(dtype, count);
}

const MappedFile& ExternalData::Open(const std::string& location) {
  if (const auto known = files_.find(location); known != files_.end()) return known->second;
  Require(!location.empty() && location.find('\0') == std::string::npos,
          "its external data names no file");
  const auto refuse_if = [&](bool outside, const char* how) {
    Require(!outside, "its external data '", location, "' ", how, " outside the model's folder");
  };
  const fs::path relative = fs::path(location).lexically_normal();
  refuse_if(relative.is_absolute() || *relative.begin() == "..", "lies");
  std::error_code error;
  const fs::path real = fs::canonical(folder_ / relative, error);
  Require(!error, "cannot read its external data '", location, "': ", error.message());
  refuse_if(*real.lexically_relative(fs::canonical(folder_)).begin() == "..",
            "is a link to a file");
  return files_.emplace(location, real).first->second;
}

ExternalData::Place ExternalData::Find(const onnx::TensorProto& proto) {
  std::map<std::string, std::string> place;
  for (const auto& entry : proto.external_data()) place[entry.key()] = entry.value();
  const std::string location = place["location"];
  const MappedFile& file = Open(location);
  const uint64_t offset = ReadCount(place, "offset", 0);
  const uint64_t length = ReadCount(
      place, "length",
      StoredSize(ReadType(proto.data_type()), {proto.dims().begin(), proto.dims().end()}));
  Require(offset <= file.bytes.size() && length <= file.bytes.size() - offset, "its ", length,
          " bytes at offset ", offset, " pass the end of '", location, "', which has ",
          file.bytes.size());
  return {file, file.bytes.substr(offset, length)};
}

void ExternalData::Inline(onnx::TensorProto& proto) {
  if (proto.data_location() != onnx::TensorProto::EXTERNAL) return;
  const Place place = Find(proto);
  inlined_ += place.bytes.size();
  SupportedIf(inlined_ <= INT32_MAX, kTooLargeToSend);
  proto.set_raw_data(place.bytes.data(), place.bytes.size());
  proto.clear_data_location();
  proto.clear_external_data();
  place.file.ReleasePages();
}

void ExternalData::Inline(onnx::SparseTensorProto& proto) {
  Inline(*proto.mutable_values());
  Inline(*proto.mutable_indices());
}

void ExternalData::Inline(onnx::GraphProto& proto) {
  for (onnx::TensorProto& dense : *proto.mutable_initializer()) Inline(dense);
  for (onnx::SparseTensorProto& sparse : *proto.mutable_sparse_initializer()) Inline(sparse);
  for (onnx::NodeProto& node : *proto.mutable_node()) {
    for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
      if (attribute.has_t()) Inline(*attribute.mutable_t());
      if (attribute.has_sparse_tensor()) Inline(*attribute.mutable_sparse_tensor());
    }
  }
}

}  // namespace oprig
