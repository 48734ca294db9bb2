#include "import/godot/nodes/tracks.hpp"

#include <fmt/format.h>

#include <array>

#include "base/limits.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "import/godot/files/sections.hpp"
#include "import/godot/resources/curves.hpp"

namespace fxreel::godot {
namespace {

/// A time that falls on a key must not miss it by rounding.
constexpr Seconds key_slack = 1e-10;

/// A `curve` of 1 is linear, a larger one eases in, a smaller one out, and a negative one both.
double eased(double share, double curve) {
  if (curve == 1) return share;
  if (curve == 0) return 0;
  curve = std::clamp(curve, -1000.0, 1000.0);
  if (curve > 1) return maths::pow(share, curve);
  if (curve > 0) return 1 - maths::pow(1 - share, std::min(1 / curve, 1000.0));
  return share < 0.5 ? maths::pow(2 * share, -curve) / 2 : 1 - maths::pow(2 - 2 * share, -curve) / 2;
}

/// A key by a number that goes on past both ends, into the laps before and after.
struct KeyInLap {
  const Track::Key* key;
  Seconds time;
};

KeyInLap key_number(const Track& track, std::ptrdiff_t number) {
  const std::ptrdiff_t count = std::ssize(track.keys);
  if (!track.wraps) number = std::clamp<std::ptrdiff_t>(number, 0, count - 1);
  const std::ptrdiff_t lap = (number + 2 * count) / count - 2;
  const Track::Key& key = track.keys[static_cast<std::size_t>(number - lap * count)];
  return {&key, key.time + static_cast<double>(lap) * track.clock.length};
}

/// Barry and Goldman's form of the Catmull-Rom curve, for keys that are unevenly spaced.
double cubic_in_time(const std::array<double, 4>& values, const std::array<Seconds, 4>& times, Seconds time) {
  const auto along = [&](double a, double b, std::size_t from, std::size_t to) {
    const Seconds span = times.at(to) - times.at(from);
    return span > 0 ? mix(a, b, (time - times.at(from)) / span) : from == 0 ? a : b;
  };
  const double middle = along(values[1], values[2], 1, 2);
  return along(along(along(values[0], values[1], 0, 1), middle, 0, 2),
               along(middle, along(values[2], values[3], 2, 3), 1, 3), 1, 2);
}

double bezier_height(const KeyInLap& from, const KeyInLap& to, Seconds time) {
  const Vec2 start{from.time, from.key->value.as_numbers().front()};
  const Vec2 end{to.time, to.key->value.as_numbers().front()};
  Vec2 reached;
  double low = 0;
  double high = 1;
  for (int i = 0; i < 30; ++i) {
    const double middle = (low + high) / 2;
    reached = bezier_between(start, start + from.key->handle_after, end + to.key->handle_before, end, middle);
    (reached.x < time ? low : high) = middle;
  }
  return reached.y;
}

bool can_mix(const Variant& value) {
  return value.as<double>() != nullptr || value.as<Variant::Numbers>() != nullptr;
}

Variant between_keys(const Track& track, std::ptrdiff_t number, Seconds time) {
  const std::array near{key_number(track, number - 1), key_number(track, number),
                        key_number(track, number + 1), key_number(track, number + 2)};
  const KeyInLap& from = near[1];
  const KeyInLap& to = near[2];
  const Variant& start = from.key->value;
  if (to.time <= from.time || !can_mix(start) || !can_mix(to.key->value)) return start;
  // Samples beside a key take its very value, which keeps the scene's numbers round.
  constexpr Seconds beside_key = 1e-6;
  if (time - from.time < beside_key) return start;
  if (to.time - time < beside_key && from.key->transition != 0 && !track.is_angle) return to.key->value;
  if (track.interpolation == Track::Interpolation::bezier)
    return {bezier_height(from, to, time), start.where};

  std::array<std::vector<double>, 4> values;
  for (std::size_t i = 0; i < near.size(); ++i) values.at(i) = near.at(i).key->value.as_numbers();
  if (values[1].size() != values[2].size()) return start;
  const bool is_cubic = track.interpolation == Track::Interpolation::cubic &&
                        values[0].size() == values[1].size() && values[3].size() == values[1].size();
  const double share =
      eased(std::clamp((time - from.time) / (to.time - from.time), 0.0, 1.0), from.key->transition);
  const auto beside = [&](double value, double other) {
    return track.is_angle ? other + maths::wrap(value - other + maths::pi, 2 * maths::pi) - maths::pi : value;
  };
  std::vector<double> mixed = values[1];
  for (std::size_t i = 0; i < mixed.size(); ++i) {
    const double first = values[1][i];
    const double second = beside(values[2][i], first);
    if (!is_cubic) {
      mixed[i] = mix(first, second, share);
      continue;
    }
    const std::array four{beside(values[0][i], first), first, second, beside(values[3][i], second)};
    mixed[i] = track.generation == Generation::three
                   ? cubic_between(four[0], four[1], four[2], four[3], share)
                   : cubic_in_time(four, {near[0].time, from.time, to.time, near[3].time},
                                   mix(from.time, to.time, share));
  }
  return start.as<double>() != nullptr ? Variant{mixed.front(), start.where}
                                       : Variant::of(mixed, start.where);
}

void read_value_keys(const Object& saved, int interpolation, Track& track) {
  const std::vector<double> times = saved.numbers("times");
  const std::vector<double> transitions = saved.numbers("transitions");
  const std::span<const Variant> values = saved.list("values");
  for (std::size_t i = 0; i < std::min(times.size(), values.size()); ++i)
    track.keys.push_back({times[i], values[i], i < transitions.size() ? transitions[i] : 1});
  const int update = saved.integer("update");
  if (update == 1 || (update == 2 && track.generation == Generation::three))
    return;  // discrete, or a trigger
  using Interpolation = Track::Interpolation;
  track.interpolation = interpolation == 0       ? Interpolation::nearest
                        : interpolation % 2 == 0 ? Interpolation::cubic
                                                 : Interpolation::linear;
  track.is_angle = interpolation >= 3;
}

void read_bezier_keys(const Object& saved, Track& track) {
  constexpr std::size_t stride = 5;
  const std::vector<double> times = saved.numbers("times");
  const std::vector<double> points = saved.numbers("points");
  for (std::size_t i = 0; i < std::min(times.size(), points.size() / stride); ++i) {
    const std::span<const double> key = std::span(points).subspan(i * stride, stride);
    track.keys.push_back({times[i], {key[0], saved.where}, 1, {key[1], key[2]}, {key[3], key[4]}});
  }
  track.interpolation = Track::Interpolation::bezier;
  track.wraps = false;
}

/// A track for each property that the calls set.
void add_calls(const Object& saved, const Track& pattern, std::vector<Track>& tracks) {
  const std::vector<double> times = saved.numbers("times");
  const std::span<const Variant> calls = saved.list("values");
  std::map<std::string, std::vector<Track::Key>> keys;
  for (std::size_t i = 0; i < std::min(times.size(), calls.size()); ++i) {
    const Object::Shared call = calls[i].as_object();
    if (!call) continue;
    const std::string method = call->text("method");
    const std::span<const Variant> arguments = call->list("args");
    if (method == "restart") {
      keys["emitting"].push_back({.time = times[i], .value = {true, call->where}, .restarts = true});
    } else if (method == "show" || method == "hide" || method == "queue_free") {
      keys["visible"].push_back({times[i], {method == "show", call->where}});
    } else if ((method == "set_emitting" || method == "set_visible") && arguments.size() == 1) {
      keys[method.substr(4)].push_back({times[i], arguments[0]});
    } else if ((method == "set" || method == "set_deferred") && arguments.size() == 2) {
      keys[id_in(arguments[0])].push_back({times[i], arguments[1]});
    }
  }
  for (auto& [property, its_keys] : keys) {
    Track& track = tracks.emplace_back(pattern);
    track.property = {property};
    track.keys = std::move(its_keys);
  }
}

/// From how long each frame is shown.
std::optional<Track> track_of_durations(std::vector<std::string> property,
                                        const std::vector<Seconds>& durations, double speed, bool loops,
                                        const Location& where) {
  if (durations.size() < 2 || speed <= 0) return std::nullopt;
  Track track{.property = std::move(property)};
  Seconds time = 0;
  for (const Seconds duration : durations) {
    track.keys.push_back({time, {static_cast<double>(track.keys.size()), where}});
    time += std::clamp(duration, 0.001, 1000.0);
  }
  track.clock = {time, std::clamp(speed, 0.001, 1000.0),
                 loops ? AnimationClock::Loop::forward : AnimationClock::Loop::none};
  return track;
}

}  // namespace

AnimationClock AnimationClock::of(const Object& animation, double speed) {
  const int loop = std::clamp(animation.integer(animation.key_for("loop", "loop_mode")), 0, 2);
  return {std::clamp(animation.number("length", 1), 0.001, limits::lead_time),
          speed == 0 ? 1 : std::clamp(std::abs(speed), 0.001, 1000.0), static_cast<Loop>(loop)};
}

Seconds AnimationClock::own_time(Seconds time) const {
  const Seconds played = time * speed + key_slack;
  if (loop == Loop::none) return std::min(played, length + key_slack);
  return loop == Loop::forward ? maths::wrap(played, length)
                               : length - std::abs(maths::wrap(played, 2 * length) - length);
}

std::optional<Variant> Track::at(Seconds time) const {
  const Seconds own = clock.own_time(time);
  const std::ptrdiff_t number = std::ranges::upper_bound(keys, own, {}, &Key::time) - keys.begin() - 1;
  if (interpolation == Interpolation::discrete) {
    if (number < 0) return clock.loops() ? std::optional(keys.back().value) : std::nullopt;
    return key_number(*this, number).key->value;
  }
  if (number < 0 && !clock.loops() && generation == Generation::three &&
      interpolation != Interpolation::bezier)
    return std::nullopt;
  return interpolation == Interpolation::nearest ? key_number(*this, number).key->value
                                                 : between_keys(*this, number, own);
}

std::vector<Seconds> Track::moments(int pieces) const {
  constexpr double per_second = 60;
  std::vector<Seconds> times;
  const auto add = [&](Seconds own) {
    if (own < 0 || own > clock.length) return;
    times.push_back(own / clock.speed);
    if (clock.loop == AnimationClock::Loop::ping_pong) times.push_back(clock.lap() - own / clock.speed);
  };
  add(clock.length);
  for (std::ptrdiff_t number = -1; number < std::ssize(keys); ++number) {
    const KeyInLap from = key_number(*this, number);
    const KeyInLap to = key_number(*this, number + 1);
    add(from.time);
    const bool is_level =
        interpolation == Interpolation::linear && from.key->value.as_numbers() == to.key->value.as_numbers();
    if (interpolation < Interpolation::linear || is_level) continue;
    const double count =
        std::min<double>(std::round((to.time - from.time) / clock.speed * per_second), pieces);
    for (int i = 1; i < count; ++i) add(mix(from.time, to.time, i / count));
  }
  return times;
}

std::vector<Track> tracks_of(const Object& animation, const AnimationClock& clock) {
  std::vector<Track> tracks;
  for (int number = 0; animation.has(fmt::format("tracks/{}/type", number)); ++number) {
    const auto key = [number](std::string_view name) { return fmt::format("tracks/{}/{}", number, name); };
    const std::string type = animation.text(key("type"));
    if (type != "value" && type != "bezier" && type != "method") continue;
    const Object::Shared saved = animation.resource(key("keys"));
    if (!saved || !animation.flag(key("enabled"), true)) continue;
    const std::string path = animation.text(key("path"));
    Track track{.node = path.substr(0, path.find(':')), .clock = clock, .generation = animation.generation};
    if (type == "method") {
      add_calls(*saved, track, tracks);
      continue;
    }
    for (const std::string_view step : split(std::string_view(path).substr(track.node.size()), ':')) {
      if (!step.empty()) track.property.emplace_back(step);
    }
    track.wraps = clock.loop == AnimationClock::Loop::forward && animation.flag(key("loop_wrap"), true);
    type == "value" ? read_value_keys(*saved, animation.integer(key("interp"), 1), track)
                    : read_bezier_keys(*saved, track);
    if (!track.keys.empty() && !track.property.empty() && track.property.size() <= 8)
      tracks.push_back(std::move(track));
  }
  for (Track& track : tracks) std::ranges::stable_sort(track.keys, {}, &Track::Key::time);
  return tracks;
}

Object::Shared frames_shown_by(const Object& sprite) {
  const Object::Shared frames = sprite.resource(sprite.key_for("frames", "sprite_frames"));
  if (!frames) return nullptr;
  const std::string autoplay = sprite.text("autoplay");
  const std::string wanted = autoplay.empty() ? sprite.text("animation", "default") : autoplay;
  Object::Shared first;
  for (const Variant& each : frames->list("animations")) {
    Object::Shared animation = each.as_object();
    if (!animation || animation->list("frames").empty()) continue;
    if (animation->text("name") == wanted) return animation;
    if (!first) first = std::move(animation);
  }
  return first;
}

Object::Shared texture_of_frame(const Object& frames, int frame) {
  const std::span<const Variant> all = frames.list("frames");
  const Object::Shared entry =
      all[std::min(static_cast<std::size_t>(std::max(frame, 0)), all.size() - 1)].as_object();
  return entry && entry->type == "Dictionary" ? entry->resource("texture") : entry;
}

std::optional<Track> track_of_frames(const Object& sprite) {
  const Object::Shared frames = frames_shown_by(sprite);
  if (!frames) return std::nullopt;
  std::vector<Seconds> durations;
  for (const Variant& frame : frames->list("frames")) {
    const auto* entry = frame.as<Variant::Inline>();
    durations.push_back(entry != nullptr ? (*entry)->number("duration", 1) : 1);
  }
  return track_of_durations({"frame"}, durations,
                            frames->number("speed", 5) * sprite.number("speed_scale", 1),
                            frames->flag("loop", true), frames->where);
}

std::optional<Track> track_of_texture(const Object& texture) {
  if (texture.type != "AnimatedTexture" || texture.flag("pause")) return std::nullopt;
  const bool is_old = texture.generation == Generation::three;
  const double fps = texture.number("fps", 4);
  std::vector<Seconds> durations;
  for (int i = 0; i < std::min(texture.integer("frames", 1), 256); ++i) {
    durations.push_back(is_old
                            ? (fps > 0 ? 1 / fps : 0) + texture.number(fmt::format("frame_{}/delay_sec", i))
                            : texture.number(fmt::format("frame_{}/duration", i), 1));
  }
  return track_of_durations({"texture", "current_frame"}, durations, texture.number("speed_scale", 1),
                            !texture.flag(texture.key_for("oneshot", "one_shot")), texture.where);
}

}  // namespace fxreel::godot
