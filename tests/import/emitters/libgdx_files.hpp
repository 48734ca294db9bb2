#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

// Writes libGDX effects as the editor does.

namespace fxreel::test::gdx {

using Sections = std::map<std::string, std::string>;

/// A value from one range to another along a timeline of evenly spaced points.
inline std::string scaled(double low, std::pair<double, double> high,
                          const std::vector<double>& scaling = {1}, bool relative = false) {
  std::string text = fmt::format("lowMin: {0}\nlowMax: {0}\nhighMin: {1}\nhighMax: {2}\nrelative: {3}\n", low,
                                 high.first, high.second, relative);
  std::string timeline = fmt::format("timelineCount: {}\n", scaling.size());
  text += fmt::format("scalingCount: {}\n", scaling.size());
  for (std::size_t i = 0; i < scaling.size(); ++i) {
    text += fmt::format("scaling{}: {}\n", i, scaling[i]);
    timeline += fmt::format("timeline{}: {}\n", i,
                            i == 0 ? 0 : static_cast<double>(i) / static_cast<double>(scaling.size() - 1));
  }
  return text + timeline;
}

inline std::string fixed(double value) { return scaled(0, {value, value}); }
inline std::string active(const std::string& value) { return "active: true\n" + value; }
inline std::string lasting(double milliseconds) {
  return fmt::format("lowMin: {0}\nlowMax: {0}\n", milliseconds);
}

/// Those that `set` lists are true. `more` follows them.
inline std::string options(std::string_view set, std::string_view more = "") {
  std::string text;
  for (const char* key : {"attached", "continuous", "aligned", "additive", "behind"})
    text += fmt::format("{}: {}\n", key, set.find(key) != std::string_view::npos);
  return text.append(more);
}

/// Unless it is changed, it gives one white particle, 20 wide, that rests for 2 s.
inline std::string emitter(const Sections& changes = {}, std::string_view name = "e") {
  const std::string off = "active: false\n";
  const std::vector<std::pair<std::string, std::string>> usual{
      {"Delay", off},
      {"Duration", lasting(1000)},
      {"Count", "min: 0\nmax: 5000\n"},
      {"Emission", fixed(0)},
      {"Life", fixed(2000)},
      {"Life Offset", off},
      {"X Offset", off},
      {"Y Offset", off},
      {"Spawn Shape", "shape: point\n"},
      {"Spawn Width", fixed(0)},
      {"Spawn Height", fixed(0)},
      {"X Scale", fixed(20)},
      {"Y Scale", off},
      {"Velocity", off},
      {"Angle", off},
      {"Rotation", off},
      {"Wind", off},
      {"Gravity", off},
      {"Tint", "colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0\n"},
      {"Transparency", fixed(1)},
      {"Options", options("")},
      {"Image Paths", "dot.png\n"}};
  std::string text = fmt::format("{}\n", name);
  for (const auto& [title, body] : usual)
    text += fmt::format("- {} - \n{}", title, changes.contains(title) ? changes.at(title) : body);
  return text + "\n";
}

}  // namespace fxreel::test::gdx
