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
  Require(!code.starts_with('O'),
          "the .npy file holds Python objects, which are never read (save an array of numbers)");
  throw InvalidInput(Cat("the .npy type '", code,
                         "' is no float, integer or bool of a supported size",
                         code.ends_with('1') ? " (save small floats as an ONNX .pb)" : ""));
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

struct Header {
  DType dtype;
  Shape shape;
  bool big_endian;
  bool fortran_order;
};

Header ReadHeader(std::string_view text) {
  std::string_view code = After(text, "descr");
  Require(code[0] == '\'' || code[0] == '"', "the .npy file has no plain element type");
  code = code.substr(1, code.find(code[0], 1) - 1);
  const bool big_endian = code.starts_with('>');
  if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
  const std::string_view order = After(text, "fortran_order");
  Require(order.starts_with("True") || order.starts_with("False"), kDamaged);
  return {ReadType(code), ReadShape(After(text, "shape")), big_endian, order.starts_with("True")};
}

Tensor Load(const Header& header, const MappedFile& file, std::string_view data) {
  const size_t width = ByteSize(header.dtype);
  const bool swapped = header.big_endian && width > 1;
  Tensor tensor = swapped || header.dtype == DType::kBool
                      ? Tensor(header.dtype, header.shape)
                      : file.TensorAt(header.dtype, header.shape, data);
  if (swapped) {
    for (size_t i = 0; i < data.size(); i += width)
      std::reverse_copy(&data[i], &data[i] + width, tensor.mutable_data<char>() + i);
  } else if (header.dtype == DType::kBool) {
    // NumPy takes any byte but 0 for true.
    std::ranges::transform(data, tensor.mutable_data<char>(), [](char c) { return c != 0; });
  }
  if (!header.fortran_order) return tensor;
  Ints strides = Strides({header.shape.rbegin(), header.shape.rend()});
  std::ranges::reverse(strides);
  return Materialise(tensor, {header.shape, strides});
}

}  // namespace

Weight OpenNpy(const MappedFile& file) {
  std::string_view bytes = file.bytes;
  Require(!bytes.starts_with("PK"), "this is an .npz archive (save each array with numpy.save)");
  Require(bytes.starts_with(kMagic) && bytes.size() >= 12,
          "this is not a .npy file (save it with numpy.save)");
  const int version = static_cast<unsigned char>(bytes[kMagic.size()]);
  Require(version >= 1 && version <= 3, "the .npy version is ", version, ", and not 1, 2 or 3");
  const size_t length_size = version == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, &bytes[8], length_size);
  bytes.remove_prefix(8 + length_size);
  Require(length <= bytes.size(), kDamaged);
  const Header header = ReadHeader(bytes.substr(0, length));
  const std::string_view data = bytes.substr(length);
  const size_t size = ElementCount(header.shape) * ByteSize(header.dtype);
  Require(data.size() == size, "the .npy file has ", data.size(), " bytes of data, but ",
          Describe(header.dtype, header.shape), " takes ", size);
  return {.dtype = header.dtype, .shape = header.shape, .load = [header, file, data] {
            return Load(header, file, data);
          }};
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
