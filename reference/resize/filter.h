// The weights with which Resize interpolates along one axis, and how far a device's may be off.
#pragma once

#include <vector>

#include "reference/resize/grid.h"

namespace oprig::reference {

struct Kernel {
  bool cubic = false;
  // The cubic's coefficient.
  double a = 0;
  bool antialias = false;
  bool exclude_outside = false;
};

// The weight of a cell at the distance `x`, a bound on its slope, and on its error in roundings.
double Weight(const Kernel& kernel, double x);
double GreatestSlope(const Kernel& kernel);
double WeightRoundings(const Kernel& kernel);

struct Filter {
  Filter(const Arithmetic& arithmetic, const GridAxis& axis, const Kernel& kernel);

  struct Tap {
    int64_t cell;
    double weight;
  };
  struct Position {
    // Every cell that a device may touch, even with a weight of 0.
    std::vector<Tap> taps;
    // How far the error of the coordinate may move each weight. They still add up to 1.
    double drift = 0;
  };

  int64_t input;
  std::vector<Position> positions;

  // These hold for every position. The most taps that count, and the sum of their magnitudes.
  double terms = 1;
  double gain = 1;
  // The roundings in finding and applying the weights, as a multiple of gain times the greatest
  // magnitude among the cells. The additions are not counted.
  double roundings = 0;
  // If the weights come out exactly: the power of two that makes them all whole. Otherwise Inf.
  double denominator = kInf;
};

}  // namespace oprig::reference
