#include "harness/cases/npy.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/error.h"
#include "core/small_floats.h"
#include "core/strided.h"

namespace oprig {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr const char* kDamaged = "the .npy header is damaged";

// What follows `'key':` in the header, which is a Python dictionary.
std::string_view After(std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  const size_t value = colon == header.npos ? colon : header.find_first_not_of(' ', colon + 1);
  Require(value != header.npos, kDamaged);
  return header.substr(value);
}

// A description such as <f4, without its byte order.
std::string CodeOf(DType dtype) {
  if (dtype == DType::kBool) return "b1";
  if (dtype == DType::kBFloat16) return "V2";
  return Cat(IsFloat(dtype) ? 'f' : (Lowest(dtype) < 0 ? 'i' : 'u'), ByteSize(dtype));
}

DType ReadType(std::string_view code) {
  for (const DType dtype : AllDTypes()) {
    if (FitsNpy(dtype) && code == CodeOf(dtype)) return dtype;
  }
  throw InvalidInput(
      Cat("the .npy type '", code, "' is no float, integer or bool of a supported size"));
}

Shape ReadShape(std::string_view text) {
  Require(text.starts_with('(') && text.find(')') != text.npos, kDamaged);
  Shape shape;
  for (size_t at = 1; text[at = text.find_first_not_of(" ,L", at)] != ')';) {
    const auto [end, error] = std::from_chars(text.begin() + at, text.end(), shape.emplace_back());
    Require(error == std::errc(), kDamaged);
    at = end - text.begin();
  }
  return shape;
}

}  // namespace

Tensor ReadNpy(std::string_view bytes) {
  Require(bytes.starts_with(kMagic) && bytes.size() >= 12,
          "this is not a .npy file (save it with numpy.save)");
  const size_t length_size = bytes[kMagic.size()] == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, &bytes[8], length_size);
  bytes.remove_prefix(8 + length_size);
  Require(length <= bytes.size(), kDamaged);
  const std::string_view header = bytes.substr(0, length);
  const std::string_view data = bytes.substr(length);

  std::string_view description = After(header, "descr");
  description = description.substr(0, description.find(description[0], 1));
  Require(description.size() > 2 && description[0] != '[',
          "the .npy file has no plain element type");
  const DType dtype = ReadType(description.substr(2));
  const Shape shape = ReadShape(After(header, "shape"));
  const size_t width = ByteSize(dtype);
  Require(data.size() == ElementCount(shape) * width, "the .npy file has ", data.size(),
          " bytes of data, but ", Describe(dtype, shape), " takes ", ElementCount(shape) * width);

  Tensor tensor(dtype, shape);
  char* out = tensor.mutable_data<char>();
  std::ranges::copy(data, out);
  for (size_t i = 0; description[1] == '>' && i < data.size(); i += width)
    std::reverse(out + i, out + i + width);
  if (!After(header, "fortran_order").starts_with("True")) return tensor;
  Ints strides = Strides({shape.rbegin(), shape.rend()});
  std::ranges::reverse(strides);
  return Materialise(tensor, {shape, strides});
}

bool FitsNpy(DType dtype) {
  return dtype == DType::kBool || (BitSize(dtype) >= 8 && !IsSmallFloat(dtype));
}

std::string WriteNpy(const Tensor& tensor) {
  const DType dtype = tensor.dtype();
  SupportedIf(FitsNpy(dtype), "a .npy file cannot hold ", dtype);
  const bool ordered = ByteSize(dtype) > 1 && dtype != DType::kBFloat16;
  std::string header = Cat("{'descr': '", ordered ? '<' : '|', CodeOf(dtype),
                           "', 'fortran_order': False, 'shape': (", Join(tensor.shape()),
                           tensor.rank() == 1 ? "," : "", "), }");
  // Version 1.0, whose data starts at a multiple of 64 bytes.
  const size_t before = kMagic.size() + 4;
  header.resize(CeilDiv(static_cast<int64_t>(before + header.size() + 1), 64) * 64 - before, ' ');
  header.back() = '\n';
  std::string bytes(kMagic);
  bytes += {1, 0, static_cast<char>(header.size() & 255), static_cast<char>(header.size() >> 8)};
  bytes += header;
  return bytes.append(tensor.data<char>(), tensor.bytes().size());
}

}  // namespace oprig
