#include "harness/onnx/weight_reader.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/file_descriptor.h"
#include "core/packing.h"
#include "harness/onnx/messages.h"
#include "harness/onnx/skim.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;
using Proto = onnx::TensorProto;

// A table of embeddings may have more elements than a Tensor, and still its shape is of use.
uint64_t StoredSize(const Weight& weight) {
  constexpr int64_t kMost = int64_t{1} << 48;
  int64_t count = 1;
  for (const int64_t dim : weight.shape) {
    Require(dim >= 0 && !__builtin_mul_overflow(count, dim, &count) && count <= kMost,
            "it cannot have the shape ", ToString(weight.shape));
  }
  return PackedSize(weight.dtype, count);
}

void RequireSize(const Weight& weight, uint64_t size) {
  Require(size == StoredSize(weight), "it has ", size, " bytes, but ",
          Describe(weight.dtype, weight.shape), " takes ", StoredSize(weight));
}

std::function<Tensor()> Unpacker(const Weight& weight, const MappedFile& file,
                                 std::string_view bytes) {
  RequireSize(weight, bytes.size());
  return [dtype = weight.dtype, shape = weight.shape, file, bytes] {
    Tensor tensor(dtype, shape);
    Unpack(std::as_bytes(std::span(bytes)), tensor);
    file.ReleasePages();
    return tensor;
  };
}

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

bool IsTypedData(int field) {
  return field == Proto::kFloatDataFieldNumber || field == Proto::kInt32DataFieldNumber ||
         field == Proto::kInt64DataFieldNumber || field == Proto::kDoubleDataFieldNumber ||
         field == Proto::kUint64DataFieldNumber || field == Proto::kStringDataFieldNumber;
}

// Floats in their typed fields are as long as raw ones, and an integer takes a byte or more.
void CheckTypedSize(const Weight& weight, const Proto& rest, uint64_t size) {
  if (weight.dtype == DType::kFloat32 || weight.dtype == DType::kFloat64) {
    return RequireSize(weight, size + sizeof(float) * rest.float_data_size() +
                                   sizeof(double) * rest.double_data_size());
  }
  size += rest.int32_data_size() + rest.int64_data_size() + rest.uint64_data_size();
  Require(size >= StoredSize(weight) / ByteSize(weight.dtype), "it has too little data for ",
          Describe(weight.dtype, weight.shape));
}

// Runs `read`, and names the tensor in a complaint.
Weight Reading(const std::string& name, const std::function<void(Weight&)>& read) {
  try {
    Weight weight{name};
    read(weight);
    return weight;
  } catch (const Unsupported& gap) {
    return {.name = name, .gap = gap.what()};
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat("the tensor '", name, "': ", error.what()));
  }
}

DType TypeOf(const Proto& proto) {
  Require(proto.data_type() > 0, "it has no element type");
  return ReadType(proto.data_type());
}

}  // namespace

MappedFile::MappedFile(const fs::path& path) {
  // Opening a pipe would wait for its writer.
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0)
    throw InvalidInput(Cat("cannot read ", path.native(), ": ", std::strerror(errno)));
  Require(S_ISREG(status.st_mode), path.native(), " is not a file");
  const size_t size = status.st_size;
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED)
    throw InvalidInput(Cat("cannot map ", path.native(), ": ", std::strerror(errno)));
  owner.reset(start, [size](void* mapping) { munmap(mapping, size); });
  bytes = {static_cast<const char*>(start), size};
}

void MappedFile::ReleasePages() const {
  if (owner) madvise(owner.get(), bytes.size(), MADV_DONTNEED);
}

const MappedFile& WeightReader::Beside(const std::string& location) {
  if (const auto known = beside_.find(location); known != beside_.end()) return known->second;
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
  return beside_.emplace(location, real).first->second;
}

std::function<Tensor()> WeightReader::External(const Weight& weight,
                                               const std::map<std::string, std::string>& place) {
  const std::string location = place.contains("location") ? place.at("location") : "";
  const MappedFile& file = Beside(location);
  const uint64_t offset = ReadCount(place, "offset", 0);
  const uint64_t length = ReadCount(place, "length", StoredSize(weight));
  Require(offset <= file.bytes.size() && length <= file.bytes.size() - offset, "its ", length,
          " bytes at offset ", offset, " pass the end of '", location, "', which has ",
          file.bytes.size());
  return Unpacker(weight, file, file.bytes.substr(offset, length));
}

Weight WeightReader::Dense(std::string_view message) {
  Proto proto;
  std::optional<std::string_view> raw;
  uint64_t typed_size = 0;
  Skim(message, proto, [&](int field, std::string_view payload) {
    if (field == Proto::kRawDataFieldNumber) raw = payload;
    if (IsTypedData(field)) typed_size += payload.size();
    return field == Proto::kRawDataFieldNumber || IsTypedData(field);
  });
  if (message.size() > 1 << 16) model_.ReleasePages();
  return Reading(proto.name(), [&](Weight& weight) {
    weight.dtype = TypeOf(proto);
    weight.shape.assign(proto.dims().begin(), proto.dims().end());
    if (proto.data_location() == Proto::EXTERNAL) {
      std::map<std::string, std::string> place;
      for (const auto& entry : proto.external_data()) place[entry.key()] = entry.value();
      weight.load = External(weight, place);
    } else if (raw) {
      weight.load = Unpacker(weight, model_, *raw);
    } else {
      CheckTypedSize(weight, proto, typed_size);
      weight.load = [owner = model_.owner, message] {
        Proto whole;
        Skim(message, whole);
        return ReadTensor(whole);
      };
    }
  });
}

Weight WeightReader::Sparse(std::string_view message) const {
  const auto proto = std::make_shared<onnx::SparseTensorProto>();
  Skim(message, *proto);
  return Reading(proto->values().name(), [&](Weight& weight) {
    weight.dtype = TypeOf(proto->values());
    weight.shape.assign(proto->dims().begin(), proto->dims().end());
    StoredSize(weight);
    SupportedIf(proto->values().data_location() != Proto::EXTERNAL &&
                    proto->indices().data_location() != Proto::EXTERNAL,
                "a sparse tensor with external data");
    weight.load = [proto] { return ReadSparseTensor(*proto); };
  });
}

}  // namespace oprig
