#include "harness/onnx/weight_reader.h"

#include "harness/onnx/skim.h"

namespace oprig {
namespace {

using Proto = onnx::TensorProto;

void RequireSize(const Weight& weight, uint64_t size) {
  Require(size == StoredSize(weight.dtype, weight.shape), "it has ", size, " bytes, but ",
          Describe(weight.dtype, weight.shape), " takes ", StoredSize(weight.dtype, weight.shape));
}

std::function<Tensor()> Unpacker(const Weight& weight, const MappedFile& file,
                                 std::string_view bytes) {
  RequireSize(weight, bytes.size());
  return [dtype = weight.dtype, shape = weight.shape, file, bytes] {
    return file.TensorAt(dtype, shape, bytes);
  };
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
  Require(size >= StoredSize(weight.dtype, weight.shape) / ByteSize(weight.dtype),
          "it has too little data for ", Describe(weight.dtype, weight.shape));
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
    throw InvalidInput(name.empty() ? error.what()
                                    : Cat("the tensor '", name, "': ", error.what()));
  }
}

DType TypeOf(const Proto& proto) {
  Require(proto.data_type() > 0, "it has no element type");
  return ReadType(proto.data_type());
}

}  // namespace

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
      const ExternalData::Place place = external_.Find(proto);
      weight.load = Unpacker(weight, place.file, place.bytes);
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

Weight WeightReader::Sparse(std::string_view message) {
  const auto proto = std::make_shared<onnx::SparseTensorProto>();
  Skim(message, *proto);
  return Reading(proto->values().name(), [&](Weight& weight) {
    weight.dtype = TypeOf(proto->values());
    weight.shape.assign(proto->dims().begin(), proto->dims().end());
    StoredSize(weight.dtype, weight.shape);
    external_.Inline(*proto);
    weight.load = [proto] { return ReadSparseTensor(*proto); };
  });
}

}  // namespace oprig
