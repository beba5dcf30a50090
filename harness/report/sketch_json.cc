#include "harness/report/sketch_json.h"

#include <fmt/format.h>

#include <algorithm>

namespace oprig {
namespace {

using sdk::JsonWriter;

template <typename T>
std::span<const T> WithoutLastZeros(std::span<const T> values) {
  while (!values.empty() && values.back() == 0) values = values.first(values.size() - 1);
  return values;
}

void WriteCurve(JsonWriter& json, const ErrorCurve& curve) {
  const std::span<const float> ulps = WithoutLastZeros<float>(curve.ulps);
  const auto first = std::ranges::find_if(ulps, [](float x) { return x != 0; });
  json.Member("first", first - ulps.begin());
  json.Key("ulps").Raw(fmt::format("[{:.2g}]", fmt::join(first, ulps.end(), ",")));
}

// The ninths of each cell's elements that are wrong: 0 only for none, and 9 only for all.
std::string Marks(std::span<const ErrorMap::Cell> cells) {
  std::string marks;
  for (const auto& [judged, wrong] : cells) {
    if (wrong == 0 || wrong >= judged) {
      marks += wrong > 0 ? '9' : (judged > 0 ? '0' : '?');
    } else {
      marks += static_cast<char>('0' + std::clamp<int64_t>((18 * wrong / judged + 1) / 2, 1, 8));
    }
  }
  return marks;
}

void WriteScale(JsonWriter& json, const AxisScale& scale) {
  json.Member("axis", scale.axis);
  json.Member("each", scale.each);
}

void WriteMap(JsonWriter& json, const ErrorMap& map) {
  json.Key("axes").Array([&] {
    for (const ErrorMap::Strip& strip : map.strips) {
      json.Object([&] {
        WriteScale(json, strip.scale);
        json.Member("cells", Marks(strip.cells));
      });
    }
  });
  if (!map.plane) return;
  const ErrorMap::Plane& plane = *map.plane;
  const int64_t width = plane.across.cells;
  json.Key("map").Object([&] {
    json.Key("down").Object([&] { WriteScale(json, plane.down); });
    json.Key("across").Object([&] { WriteScale(json, plane.across); });
    json.Key("rows").Array([&] {
      for (int64_t row = 0; row < plane.down.cells; ++row)
        json.Write(Marks(std::span(plane.cells).subspan(row * width, width)));
    });
  });
}

void WritePicture(JsonWriter& json, const Picture& picture) {
  json.Member("output", picture.output);
  json.Key("shape").List(picture.shape);
  WriteMap(json, picture.map);
  json.Key("histogram").Object([&] {
    json.Key("right").List(WithoutLastZeros<int64_t>(picture.histogram.right));
    json.Key("wrong").List(WithoutLastZeros<int64_t>(picture.histogram.wrong));
  });
  json.Key("worst").Array([&] {
    for (const WorstElement& e : picture.worst) {
      json.List(std::array<std::string_view, 8>{e.name, e.got, e.reference, e.from, e.to, e.error,
                                                e.ulps, e.verdict});
    }
  });
}

}  // namespace

void WriteSketch(JsonWriter& json, const Sketch& sketch, size_t trial) {
  if (const auto terms = sketch.terms.find(trial); terms != sketch.terms.end())
    json.Member("terms", terms->second);
  if (sketch.curve) json.Key("curve").Object([&] { WriteCurve(json, *sketch.curve); });
  if (const auto picture = sketch.pictures.find(trial); picture != sketch.pictures.end())
    json.Key("picture").Object([&] { WritePicture(json, picture->second); });
}

}  // namespace oprig
