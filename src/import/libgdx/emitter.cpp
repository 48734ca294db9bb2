#include "import/libgdx/emitter.hpp"

#include <fmt/format.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::libgdx {
namespace {

/// Refuses what is missing or malformed, under the file's own names.
class Section {
 public:
  Section(const EmitterText& emitter, std::string_view title)
      : title_(title), entries_(emitter.sections.find(title)) {
    if (entries_ == nullptr) {
      refuse_at(emitter.sections.object()->back().value.where,
                fmt::format(R"(the emitter {} has no "- {} -"; the file may be cut short)",
                            summary(emitter.name), title));
    }
  }

  bool has(std::string_view key) const { return entries_->find(key) != nullptr; }

  double number(std::string_view key, Bounds bounds = {-1e9, 1e9}) const {
    const std::optional<double> found = parse_number(*entry(key).text());
    if (!found) refuse(key, "a number with a decimal point");
    if (*found < bounds.min || *found > bounds.max)
      refuse(key, fmt::format("a number from {} to {}", bounds.min, bounds.max));
    return *found;
  }

  bool flag(std::string_view key) const {
    const std::string word = lower_case(*entry(key).text());
    if (word != "true" && word != "false") refuse(key, "true or false");
    return word == "true";
  }

  template <class Choice>
  Choice choice(std::string_view key) const {
    const std::optional<Choice> found = from_name<Choice>(lower_case(*entry(key).text()));
    if (!found) refuse(key, "one of " + replace_all(std::string(names_of(Choice())), " ", ", "));
    return *found;
  }

  Range low() const { return is_active() ? range("low") : Range(); }

  Quantity quantity() const {
    if (!is_active()) return {.where = entries_->where};
    return {.active = true,
            .low = range("low"),
            .high = range("high"),
            .relative = flag("relative"),
            .independent = has("independent") && flag("independent"),
            .scaling = timeline<double>([&](int i) {
              return number(fmt::format("scaling{}", i), {-1e4, 1e4});
            }),
            .where = entries_->where};
  }

  Timeline<Color> colors() const {
    const auto level = [&](int i) { return std::clamp(number(fmt::format("colors{}", i)), 0.0, 1.0); };
    return timeline<Color>([&](int i) { return Color{level(3 * i), level(3 * i + 1), level(3 * i + 2)}; });
  }

 private:
  const Value& entry(std::string_view key) const {
    const Value* value = entries_->find(key);
    if (value == nullptr)
      refuse_at(entries_->where, fmt::format(R"({}: the line "{}:" is missing)", title_, key));
    return *value;
  }

  [[noreturn]] void refuse(std::string_view key, std::string_view expected) const {
    refuse_at(entry(key).where,
              fmt::format("{}, {}: expected {}, found {}", title_, key, expected, summary(entry(key))));
  }

  /// Those that cannot be switched off do not say.
  bool is_active() const { return !has("active") || flag("active"); }

  Range range(const std::string& end) const {
    const double first = number(end + "Min");
    const double second = number(end + "Max");
    return {std::min(first, second), std::max(first, second)};
  }

  template <class T, class Read>
  Timeline<T> timeline(const Read& value_at) const {
    Timeline<T> line;
    const auto count = static_cast<int>(number("timelineCount", {1, 1e6}));
    double time = 0;
    for (int i = 0; i < count; ++i) {
      time = std::max(time, number(fmt::format("timeline{}", i), {-1e4, 1e4}));
      line.points.push_back({time, value_at(i)});
    }
    return line;
  }

  std::string_view title_;
  const Value* entries_;
};

}  // namespace

Range Quantity::range_at(double share) const {
  const auto part = [](Range range, double factor) {
    return factor < 0 ? Range{range.max * factor, range.min * factor} : range * factor;
  };
  return part(low, relative ? 1 : 1 - share) + part(high, share);
}

double Quantity::greatest() const {
  double most = range_at(scaling.points.front().value).max;
  for (const auto& point : scaling.points) most = std::max(most, range_at(point.value).max);
  return most;
}

Emitter Emitter::of(const EmitterText& text) {
  const auto section = [&text](std::string_view title) { return Section(text, title); };
  const auto count = [&](std::string_view key) {
    return static_cast<int>(section("Count").number(key, {0, limits::emitter_particles}));
  };
  Emitter emitter;
  emitter.where = text.sections.where;
  emitter.delay = section("Delay").low();
  emitter.duration = section("Duration").low();
  emitter.least = count("min");
  emitter.most = count("max");
  emitter.emission = section("Emission").quantity();
  emitter.life = section("Life").quantity();
  emitter.life_offset = section("Life Offset").quantity();
  emitter.x_offset = section("X Offset").low();
  emitter.y_offset = section("Y Offset").low();

  const Section spawn = section("Spawn Shape");
  emitter.shape = spawn.choice<SpawnShape>("shape");
  if (emitter.shape == SpawnShape::ellipse) {
    emitter.edges = spawn.flag("edges");
    emitter.side = spawn.choice<EllipseSide>("side");
  }
  emitter.spawn_width = section("Spawn Width").quantity();
  emitter.spawn_height = section("Spawn Height").quantity();

  const bool has_one_scale = text.sections.find("Scale") != nullptr;
  emitter.x_scale = section(has_one_scale ? "Scale" : "X Scale").quantity();
  if (!has_one_scale) emitter.y_scale = section("Y Scale").quantity();
  emitter.velocity = section("Velocity").quantity();
  emitter.angle = section("Angle").quantity();
  emitter.rotation = section("Rotation").quantity();
  emitter.wind = section("Wind").quantity();
  emitter.gravity = section("Gravity").quantity();
  emitter.tint = section("Tint").colors();
  emitter.transparency = section("Transparency").quantity();
  emitter.transparency.relative = false;  // the engine does not look at it

  const Section options = section("Options");
  emitter.attached = options.flag("attached");
  emitter.continuous = options.flag("continuous");
  emitter.aligned = options.flag("aligned");
  emitter.additive = options.flag("additive");
  emitter.premultiplied = options.has("premultipliedAlpha") && options.flag("premultipliedAlpha");
  if (options.has("spriteMode")) emitter.sprite_mode = options.choice<SpriteMode>("spriteMode");
  return emitter;
}

}  // namespace fxreel::libgdx
