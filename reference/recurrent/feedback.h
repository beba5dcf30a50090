// How radii go round the loop of a recurrent op.
//
// Added up in each product, they are useless after twenty steps. So where R was drawn with zero
// mean, the state's radii pass through it in quadrature, with no factor for safety, which would
// compound. That factor goes on each error once, where it arises: an error within r has a deviation
// of at most 0.58 r, so 4 r is 6.9 deviations, and sums in quadrature keep that ratio. A product's
// own error on drawn data is such a radius already.
#pragma once

#include <functional>

#include "reference/estimate.h"

namespace oprig::reference {

enum class Feedback : uint8_t { kLinear, kQuadrature };

// `function(x)`, with that factor on the error that it adds to what `x` carries.
Bounded WithMargin(Feedback feedback, const std::function<Bounded(const Bounded&)>& function,
                   const Bounded& x);
// The same for all the error of a state that comes from outside.
Bounded WithMargin(Feedback feedback, const Bounded& x);

// x W' + h R' + the biases, as one sum whose terms a device may add in any order.
class GateSum {
 public:
  // Each has a row for each unit, and a column for each input, unit or bias; or no columns, to
  // leave that part out.
  GateSum(const Arithmetic& arithmetic, Feedback feedback, const Estimate& w, const Estimate& r,
          const Estimate& biases);

  Bounded operator()(const Bounded& x, const Bounded& h) const;

 private:
  Bounded Operands(const Bounded& x, const Bounded& h) const;
  Bounded Carried(const Bounded& h) const;

  Feedback feedback_;
  int64_t inputs_;
  int64_t units_;
  Bounded weights_;
  // Of R' alone.
  Bounded squares_;
};

}  // namespace oprig::reference
