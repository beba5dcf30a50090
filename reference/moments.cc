#include "reference/moments.h"

namespace oprig::reference {

Estimate PerChannel(const Call& call, size_t input, const Estimate& x) {
  const Estimate& vector = call.Input(input);
  const int64_t channels = x.rank() > 1 ? x.dim(1) : 1;
  Require(vector.size() == channels, "input ", input, " needs ", channels,
          " elements, one for each channel, but has ", vector.size());
  Shape shape(std::max<int64_t>(x.rank() - 1, 1), 1);
  shape[0] = channels;
  return Reshaped(vector, shape);
}

// The mean is off zero, so that leaving it out shows. At the small scale the variance is near
// 100 times the default epsilon, so that a wrong epsilon shows too.
Domain RowsFrom(size_t input, int64_t length) {
  if (input > 0) return input == 1 ? Domain::Tame(-2, 2) : Domain::Tame(-1, 1);
  return {.low = -1.5,
          .high = 2.5,
          .run = length,
          .small = 1.0 / 32,
          .terms = length,
          .exact_partner = 0};
}

void DrawEpsilon(Draft& draft) { draft.Maybe("epsilon", draft.Pick({1e-6F, 1e-3F, 0.1F})); }

void DrawPerChannel(Draft& draft, const Shape& shape, int64_t length,
                    std::initializer_list<const char*> ports) {
  draft.Input(*ports.begin(), shape);
  for (const char* port : std::span(ports).subspan(1)) draft.Input(port, {length});
  DrawEpsilon(draft);
}

}  // namespace oprig::reference
