#include "reference/bounded/narrowing.h"

#include <optional>

#include "core/small_floats.h"
#include "reference/bounded/kernel.h"

namespace oprig::reference {
namespace {

// Nothing where the specification gives no answer.
using Answer = std::optional<double>;

// The table has no 0 to give for 0, so that is below the least value like any small number.
Answer ToPowerOfTwo(double x, const Narrowing& rule) {
  using enum Narrowing::Direction;
  if (std::isnan(x)) return x;
  if (std::signbit(x)) return std::nullopt;
  const double inside = std::clamp(x, kE8M0Format.min_normal, kE8M0Format.max);
  if (inside != x && !rule.saturate) {
    // There is no column for a direction that would round such a value back into range.
    const bool comes_back = x > 0 && x < kInf && rule.direction == (x < inside ? kUp : kDown);
    return comes_back ? Answer() : kNaN;
  }
  const double below = kE8M0Format.Ulp(inside);
  if (inside == below || rule.direction == kDown) return below;
  return rule.direction == kUp || inside >= 1.5 * below ? 2 * below : below;
}

// float4 has neither Inf nor NaN. ONNX's page on it saturates always, and makes 6 of NaN where its
// tests make -0.
class ToSignedFloat {
 public:
  explicit ToSignedFloat(const Narrowing& rule) : format_(FormatOf(rule.dtype)) {
    const bool float4 = rule.dtype == DType::kFloat4E2M1;
    if (float4) of_nan_.reset();
    if (rule.saturate || float4) {
      of_overflow_ = format_.max;
    } else if (rule.dtype == DType::kFloat8E5M2) {
      of_overflow_ = kInf;
    }
    of_infinity_ = of_overflow_;
    if (!rule.saturate || !HasUnsignedZero(rule.dtype)) return;
    if (rule.unsigned_zero_infinity == Narrowing::Infinity::kNaN) of_infinity_ = kNaN;
    if (rule.unsigned_zero_infinity == Narrowing::Infinity::kOpen) of_infinity_.reset();
  }

  Answer operator()(double x) const {
    if (std::isnan(x)) return of_nan_;
    const double rounded = format_.Round(x);
    if (IsFinite(rounded)) return rounded;
    const Answer size = IsFinite(x) ? of_overflow_ : of_infinity_;
    return size ? std::copysign(*size, x) : size;
  }

 private:
  FloatFormat format_;
  Answer of_nan_ = kNaN;
  double of_overflow_ = kNaN;
  Answer of_infinity_;
};

// `convert` does not fall, wherever it is a number.
template <typename Convert>
Ball Through(Ball x, const Convert& convert) {
  constexpr Ball kOpen{0, kInf};
  const Answer middle = convert(x.v);
  if (!middle || x.r == kInf) return kOpen;
  if (x.r == 0) return {*middle, 0};
  const Answer low = convert(x.v - x.r);
  const Answer high = convert(x.v + x.r);
  if (!low || !high) return kOpen;
  if (*low == *high || (std::isnan(*low) && std::isnan(*middle) && std::isnan(*high))) {
    return {*middle, 0};
  }
  return IsFinite(*high - *low) ? Ball{(*low + *high) / 2, (*high - *low) / 2} : kOpen;
}

}  // namespace

Bounded Narrowed(const Bounded& x, const Narrowing& rule) {
  const auto apply = [&](const auto& convert) {
    return ZipAll([&](Ball element) { return Through(element, convert); }, x);
  };
  Zipped zipped = rule.dtype == DType::kFloat8E8M0
                      ? apply([&](double v) { return ToPowerOfTwo(v, rule); })
                      : apply(ToSignedFloat(rule));
  if (zipped.any_open) x.arithmetic->NoteOpen("the tables of the cast do not settle the value");
  // With so few values to take, they repeat.
  zipped.result.origin = Origin::kGiven;
  return zipped.result;
}

}  // namespace oprig::reference
