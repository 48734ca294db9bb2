#include "preview/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "base/names.hpp"
#include "base/request_field.hpp"
#include "json/json_text.hpp"
#include "scene/target.hpp"

namespace fxreel {
namespace {

std::vector<std::string> split_outside_brackets(std::string_view list) {
  std::vector<std::string> values;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const char letter = list[i];
    if (letter == '"') i = end_of_string(list, i) - 1;
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    if (letter != ',' || depth > 0) continue;
    values.emplace_back(trimmed(list.substr(start, i - start)));
    start = i + 1;
  }
  values.emplace_back(trimmed(list.substr(start)));
  return values;
}

void check_axes(const Matrix& matrix, const SceneRequest& common, std::span<const SweepAxis> sweeps) {
  if (matrix.axes.size() > 2) {
    throw Failure(
        Fault::usage,
        fmt::format("{}: a matrix has two axes at most, and this has {}{}", field::sweep, matrix.axes.size(),
                    matrix.axes.size() > sweeps.size() ? ", the devices being one" : ""));
  }
  std::set<std::string> keys;
  for (const Override& override : common.overrides) keys.insert(override.key);
  for (const SweepAxis& sweep : sweeps) {
    if (!keys.insert(sweep.key).second)
      throw Failure(Fault::usage,
                    fmt::format("{} {}: another option sets this key too", field::sweep, sweep.key));
  }
  std::size_t cells = 1;
  for (const SweepAxis& axis : matrix.axes) cells *= axis.values.size();
  if (cells > limits::sweep_cells) {
    throw Failure(Fault::usage, fmt::format("{}: this gives {} cells for each scene, and the limit is {}",
                                            field::sweep, cells, limits::sweep_cells));
  }
}

void refuse_repeats(const SweepAxis& axis, const std::string& option) {
  std::set<std::string> seen;
  for (const std::string& value : axis.values) {
    if (!seen.insert(value).second)
      throw Failure(Fault::usage, fmt::format("{}: {} is given twice", option, value));
  }
}

std::vector<Variation> crossed(const std::vector<Variation>& variations, const SweepAxis& sweep) {
  std::vector<Variation> result;
  for (const std::string& value : sweep.values) {
    const std::string setting = sweep.key + '=' + value;
    const Override override =
        Override::from_option(sweep.key, value, fmt::format("{} ", field::sweep) + setting);
    for (Variation variation : variations) {
      variation.request.overrides.push_back(override);
      variation.values.push_back(value);
      variation.settings.push_back(setting);
      result.push_back(std::move(variation));
    }
  }
  return result;
}

}  // namespace

SweepAxis SweepAxis::parse(std::string key, std::string_view list) {
  SweepAxis axis{std::move(key), split_outside_brackets(list)};
  if (std::ranges::any_of(axis.values, [](const std::string& value) { return value.empty(); })) {
    throw Failure(Fault::usage,
                  fmt::format("{} {}={}: a value is missing; write KEY=A,B,C", field::sweep, axis.key, list));
  }
  refuse_repeats(axis, fmt::format("{} ", field::sweep) + axis.key);
  return axis;
}

Matrix Matrix::of(std::span<const SceneRequest> screens, std::span<const SweepAxis> sweeps) {
  Matrix matrix;
  for (const SceneRequest& screen : screens) matrix.variations.push_back({screen, {}, {}});
  if (screens.size() > 1) {
    SweepAxis& devices =
        matrix.axes.emplace_back(SweepAxis{screens.front().target ? "target" : "device", {}});
    for (Variation& variation : matrix.variations)
      variation.values.push_back(devices.values.emplace_back(screen_words(variation.request).back()));
    refuse_repeats(devices, "--" + devices.key);
  }
  matrix.axes.insert(matrix.axes.end(), sweeps.begin(), sweeps.end());
  check_axes(matrix, screens.front(), sweeps);
  for (const SweepAxis& sweep : sweeps) matrix.variations = crossed(matrix.variations, sweep);
  return matrix;
}

std::vector<std::string> screen_words(const SceneRequest& request) {
  std::vector<std::string> words;
  const auto add = [&words](RequestField field, const std::string& name,
                            std::optional<Orientation> orientation) {
    words.insert(words.end(), {field.spelled(), orientation ? name + ':' + name_of(*orientation) : name});
  };
  if (request.target) {
    add(field::target, request.target->target.name, request.target->orientation);
  } else if (const auto* choice = std::get_if<DeviceChoice>(&request.screen)) {
    add(field::device, choice->name, choice->orientation);
  }
  return words;
}

bool has_own_size(const SceneRequest& request) {
  return std::holds_alternative<PixelSize>(request.screen) && !request.target;
}

}  // namespace fxreel
