#include "bridges/onednn/plan.h"

#include <oneapi/dnnl/dnnl_debug.h>

#include <algorithm>

#include "bridges/sdk/guarded_heap.h"

namespace oprig::onednn {
namespace {

bool Same(const Desc& a, const Desc& b) { return dnnl_memory_desc_equal(&a, &b) != 0; }

std::string Implementation(const Choice& choice) {
  const char* name = nullptr;
  Check(dnnl_primitive_desc_query(choice.get(), dnnl_query_impl_info_str, 0,
                                  static_cast<void*>(&name)));
  return name;
}

// Every conversion to bfloat16 flushes, in software too (src/common/bfloat16.cpp), and so do the
// instructions that multiply it (doc/programming_model/data_types.md says it of AMX). A copy within
// the type has no reason to convert, and is held to its bits.
bool FlushesSubnormals(const Choice& choice, const Arguments& inputs, const Arguments& outputs) {
  dnnl_primitive_kind_t kind{};
  Check(dnnl_primitive_desc_query(choice.get(), dnnl_query_primitive_kind, 0, &kind));
  const auto is_bfloat = [](const Argument& a) { return a.operand.dtype() == DType::kBFloat16; };
  const bool copies = (kind == dnnl_reorder || kind == dnnl_concat) && is_bfloat(inputs.front());
  return !copies && std::ranges::any_of(outputs, is_bfloat);
}

}  // namespace

Operand Plan::Buffer(const Desc& desc, Source source) {
  sources_.push_back(std::move(source));
  return {sources_.size() - 1, desc};
}

Operand Plan::BufferOf(const Value& value) {
  if (values_.contains(value.name)) return values_.at(value.name);
  const bool input = std::ranges::count(graph_.inputs, value.name, &Value::name) > 0;
  SupportedIf(input || !value.quant || value.dtype != DType::kInt32,
              "oneDNN computes int32 in float32");
  const Desc desc = Dense(value.dtype, value.shape);
  const auto output = std::ranges::find(graph_.outputs, value.name, &Value::name);
  Source source;
  if (input) {
    source = [&value](sdk::Io& io) { return io.Input(value.name); };
  } else if (output != graph_.outputs.end()) {
    source = [at = output - graph_.outputs.begin()](sdk::Io& io) { return io.outputs()[at]; };
  }
  const Operand operand = source ? Buffer(desc, source) : Temporary(desc, value.name);
  return values_.emplace(value.name, operand).first->second;
}

Operand Plan::Temporary(const Desc& desc, std::string label) {
  const DType dtype = TypeOf(desc);
  const int64_t size = CeilDiv(static_cast<int64_t>(dnnl_memory_desc_get_size(&desc)),
                               static_cast<int64_t>(ByteSize(dtype)));
  return Buffer(desc, [dtype, size, label = std::move(label)](sdk::Io&) {
    return sdk::GuardedHeap::Get().NewTensor(dtype, {size}, label);
  });
}

void Plan::Append(const Choice& choice, const Arguments& inputs, const Arguments& outputs) {
  kernel += (kernel.empty() ? "" : " + ") + Implementation(choice);
  if (FlushesSubnormals(choice, inputs, outputs)) numerics.flush_subnormals = true;
  const auto in_wanted_format = [&](const Argument& given, const char* label) {
    const Desc& wanted = Wanted(choice, given.name);
    return Same(wanted, given.operand.desc) ? given.operand : Temporary(wanted, label);
  };
  Arguments arguments;
  for (const Argument& input : inputs) {
    const Operand read = in_wanted_format(input, "a reordered input");
    ChangeFormat(input.operand, read);
    arguments.push_back({input.name, read});
  }
  for (const Argument& output : outputs) {
    arguments.push_back({output.name, in_wanted_format(output, "an output before its reorder")});
  }
  AppendStep(choice, arguments);
  for (size_t i = 0; i < outputs.size(); ++i) {
    ChangeFormat(arguments[inputs.size() + i].operand, outputs[i].operand);
  }
}

void Plan::Reorder(const Operand& from, const Operand& to,
                   const Owned<dnnl_primitive_attr>& attributes) {
  Append(ChooseReorder(from, to, attributes), {{DNNL_ARG_FROM, from}}, {{DNNL_ARG_TO, to}});
}

void Plan::Run(sdk::Io& io) {
  while (io.outputs().size() < graph_.outputs.size()) io.AddOutput();
  std::vector<Tensor> buffers;
  buffers.reserve(sources_.size());
  for (const Source& source : sources_) buffers.push_back(source(io));
  const auto stream = Create(dnnl_stream_create, engine_, dnnl_stream_default_flags);
  for (const Step& step : steps_) {
    std::vector<Owned<dnnl_memory>> memories;
    std::vector<dnnl_exec_arg_t> arguments;
    for (const auto& [name, operand] : step.arguments) {
      memories.push_back(Create(dnnl_memory_create, &operand.desc, engine_,
                                buffers[operand.buffer].mutable_data()));
      arguments.push_back({name, memories.back().get()});
    }
    Check(dnnl_primitive_execute(step.primitive.get(), stream.get(),
                                 static_cast<int>(arguments.size()), arguments.data()));
    Check(dnnl_stream_wait(stream.get()));
  }
}

std::string Plan::NameOf(dnnl_primitive_kind_t kind) const {
  return Cat("this ", dnnl_prim_kind2str(kind), " on ", graph_.inputs.at(0).dtype);
}

Choice Plan::ChooseReorder(const Operand& from, const Operand& to,
                           const Owned<dnnl_primitive_attr>& attributes) const {
  return Ask(Cat("this reorder from ", from.dtype(), " to ", to.dtype()),
             dnnl_reorder_primitive_desc_create, &from.desc, engine_, &to.desc, engine_,
             attributes.get());
}

void Plan::AppendStep(const Choice& choice, Arguments arguments) {
  const Desc& scratchpad = Wanted(choice, DNNL_ARG_SCRATCHPAD);
  if (const auto size = static_cast<int64_t>(dnnl_memory_desc_get_size(&scratchpad)); size > 0) {
    // oneDNN describes it as bytes, but only NaNs show that a kernel reads what it never wrote.
    Operand floats = Temporary(Dense(DType::kBFloat16, {CeilDiv(size, 2)}), "the scratchpad");
    arguments.push_back({DNNL_ARG_SCRATCHPAD, {floats.buffer, scratchpad}});
  }
  steps_.push_back({Create(dnnl_primitive_create, choice.get()), std::move(arguments)});
}

void Plan::ChangeFormat(const Operand& from, const Operand& to) {
  if (from.buffer == to.buffer) return;
  AppendStep(ChooseReorder(from, to, NewAttributes()), {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
}

}  // namespace oprig::onednn
