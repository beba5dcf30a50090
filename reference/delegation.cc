#include "reference/delegation.h"

#include "reference/registry.h"

namespace oprig::reference {

Estimate Delegated(Call& call, std::string_view op, const std::vector<Estimate>& inputs,
                   const Numerics& numerics) {
  const Signature& signature = FindSignature(op, kLatestOpset);
  const Node node{.op = std::string(op), .outputs = {"y"}, .attrs = call.TakeResolved()};
  std::vector<const Estimate*> pointers;
  pointers.reserve(inputs.size());
  for (const Estimate& input : inputs) pointers.push_back(&input);
  Call inner(signature, node, std::move(pointers), numerics);
  Estimate y = signature.op->formula(inner).front();
  for (const auto& [name, value] : inner.TakeResolved()) call.Resolve(name, value);
  for (const auto reason : inner.arithmetic().open_reasons()) call.arithmetic().NoteOpen(reason);
  if (!inner.open().empty()) call.LeaveOpen(inner.open());
  return y;
}

std::vector<Shape> DrawLike(Draft& draft, std::string_view op) {
  const Graph graph = Draw(FindSignature(op, kLatestOpset), draft.Next());
  for (const auto& [name, value] : graph.nodes.front().attrs) draft.Set(name, value);
  std::vector<Shape> shapes;
  shapes.reserve(graph.inputs.size());
  for (const Value& input : graph.inputs) shapes.push_back(input.shape);
  return shapes;
}

}  // namespace oprig::reference
