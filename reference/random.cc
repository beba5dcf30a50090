#include "reference/random.h"

#include <Random123/philox.h>

#include <algorithm>

namespace oprig::reference {

void Random::Refill() {
  for (size_t i = 0; i < block_.size(); i += 4) {
    const auto words =
        r123::Philox4x64()({{counter_++, 0, stream_[0], stream_[1]}}, {{key_[0], key_[1]}});
    std::copy(words.begin(), words.end(), block_.begin() + static_cast<ptrdiff_t>(i));
  }
  used_ = 0;
}

}  // namespace oprig::reference
