// Whether a failure that a fresh worker does not have needs a case that ran before it.
#pragma once

#include "harness/run/prepared_case.h"
#include "harness/run/seat.h"

namespace oprig {

// For a flaky result, on the seat that it ran in. If it does, the result says which.
void SeekEarlierCases(PreparedCase& prepared, Seat& seat, Result& result);

}  // namespace oprig
