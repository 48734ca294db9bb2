#include "import/godot/nodes/sampling.hpp"

#include <set>

namespace fxreel::godot {
namespace {

constexpr std::size_t most_moments = 4'000;
constexpr Seconds just_before = 1e-7;

/// To the microsecond, which puts the two sides of a jump at one time.
Seconds written_time(Seconds time) { return std::round(time * 1e6) / 1e6 + 0.0; }

/// False if it holds anything but numbers.
bool add_numbers(const Value& value, std::vector<double>& numbers) {
  if (value.number() != nullptr) numbers.push_back(*value.number());
  if (value.list() == nullptr) return value.number() != nullptr;
  return std::ranges::all_of(*value.list(), [&](const Value& item) { return add_numbers(item, numbers); });
}

struct Sample {
  Seconds time = 0;
  Value value;
  std::vector<double> numbers;
};

/// Each line runs on for as long as it can pass all the samples since its start.
std::vector<std::size_t> corners_of(const std::vector<Sample>& samples) {
  const std::size_t width = samples.front().numbers.size();
  double range = 0;
  for (const Sample& sample : samples) {
    for (std::size_t n = 0; n < width; ++n)
      range = std::max(range, std::abs(sample.numbers[n] - samples.front().numbers[n]));
  }
  const double tolerance = std::min(range * 0.001, 0.05);
  constexpr double any = std::numeric_limits<double>::infinity();
  std::vector<std::size_t> corners{0};
  std::vector<std::pair<double, double>> slopes(width, {-any, any});
  for (std::size_t i = 1; i < samples.size();) {
    const Sample& start = samples[corners.back()];
    const Seconds run = std::max(samples[i].time - start.time, just_before / 10);
    bool passes = true;
    for (std::size_t n = 0; n < width; ++n) {
      const double slope = (samples[i].numbers[n] - start.numbers[n]) / run;
      auto& [least, most] = slopes[n];
      passes = passes && slope >= least && slope <= most;
      least = std::max(least, slope - tolerance / run);
      most = std::min(most, slope + tolerance / run);
    }
    if (passes || corners.back() + 1 == i) {
      ++i;
    } else {
      corners.push_back(i - 1);
      slopes.assign(width, {-any, any});
    }
  }
  corners.push_back(samples.size() - 1);
  return corners;
}

Value keyframes_of(const std::vector<Sample>& samples, bool loops) {
  Value::List keys;
  for (const std::size_t i : corners_of(samples)) {
    Value key = Value::Object{{"t", written_time(samples[i].time)}, {"value", samples[i].value}};
    if (keys.empty() || keys.back() != key) keys.push_back(std::move(key));
  }
  const auto is_level = [&](std::size_t i) { return *keys[i].find("value") == *keys[i + 1].find("value"); };
  if (!loops && keys.size() > 2 && is_level(keys.size() - 2)) keys.pop_back();
  Value keyframes = Value::Object{{"keys", std::move(keys)}};
  if (loops) keyframes.set("repeat", "loop");
  return keyframes;
}

class Merger {
 public:
  Merger(const SampleTimes& times, const FixedKeys& is_fixed) : times_(times), is_fixed_(is_fixed) {}

  /// At least one is not null.
  Value merge(const std::vector<const Value*>& values, const std::string& path) const {
    const Value& first = **std::ranges::find_if(values, [](const Value* each) { return each != nullptr; });
    if (std::ranges::all_of(values, [&](const Value* each) { return each == nullptr || *each == first; }))
      return first;
    if (first.object() != nullptr) return first.find("keys") != nullptr ? first : merge_members(values, path);
    return is_fixed_(path) ? first : merge_numbers(values).value_or(first);
  }

 private:
  Value merge_members(const std::vector<const Value*>& values, const std::string& path) const {
    Value result = Value::Object{};
    for (const Value* value : values) {
      if (value == nullptr || value->object() == nullptr) continue;
      for (const Member& member : *value->object()) {
        if (result.find(member.key) != nullptr) continue;
        std::vector<const Value*> parts;
        parts.reserve(values.size());
        for (const Value* each : values) parts.push_back(each != nullptr ? each->find(member.key) : nullptr);
        result.set(member.key, merge(parts, path.empty() ? member.key : path + "." + member.key));
      }
    }
    return result;
  }

  std::optional<Value> merge_numbers(const std::vector<const Value*>& values) const {
    std::vector<Sample> samples;
    std::size_t width = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] == nullptr) continue;
      Sample& sample = samples.emplace_back(Sample{times_.times[i], *values[i], {}});
      if (!add_numbers(sample.value, sample.numbers)) return std::nullopt;
      width = std::max(width, sample.numbers.size());
    }
    for (Sample& sample : samples) {
      // A range whose ends meet is written as one number.
      if (sample.value.number() != nullptr) sample.numbers.resize(width, sample.numbers.front());
      if (sample.numbers.size() != width) return std::nullopt;
    }
    if (times_.loops) {  // a loop runs from its first key to its last
      samples.insert(samples.begin(), Sample(samples.front()))->time = 0;
      samples.emplace_back(samples.back()).time = times_.times.back();
    }
    return keyframes_of(samples, times_.loops);
  }

  const SampleTimes& times_;
  const FixedKeys& is_fixed_;
};

}  // namespace

SampleTimes SampleTimes::of(const Tracks& tracks, Seconds duration, int pieces) {
  if (tracks.empty()) return {};
  const Seconds first_lap = tracks.front()->clock.lap();
  SampleTimes sampling;
  sampling.loops = std::ranges::all_of(
      tracks, [&](const Track* track) { return track->clock.loops() && track->clock.lap() == first_lap; });
  std::set<Seconds> moments;
  std::set<Seconds> at_keys;
  for (const Track* track : tracks) {
    const Seconds lap = track->clock.lap();
    const double laps = sampling.loops || !track->clock.loops() ? 1 : std::ceil(duration / lap);
    const std::vector<Seconds> keys = track->moments(1);
    const std::vector<Seconds> all = track->moments(pieces);
    for (int number = 0; number < laps && at_keys.size() < most_moments; ++number) {
      for (const Seconds time : keys) at_keys.insert(number * lap + time);
      at_keys.insert((number + 1) * lap);
      if (moments.size() >= most_moments) continue;
      for (const Seconds time : all) moments.insert(number * lap + time);
    }
  }
  for (const Seconds time : at_keys) moments.insert({time - just_before, time});
  for (const Seconds time : moments) {
    const bool is_in_lap = !sampling.loops || time < first_lap - just_before / 2;
    if (time > sampling.times.back() + just_before / 2 && is_in_lap &&
        sampling.times.size() < 4 * most_moments)
      sampling.times.push_back(time);
  }
  return sampling;
}

Value merged(const std::vector<Value>& samples, const SampleTimes& times, const FixedKeys& is_fixed) {
  std::vector<const Value*> values;
  values.reserve(samples.size());
  for (const Value& sample : samples) values.push_back(sample.is_null() ? nullptr : &sample);
  if (std::ranges::count(values, nullptr) == std::ssize(values)) return {};
  return Merger(times, is_fixed).merge(values, "");
}

Value switched(const std::vector<bool>& is_on, const SampleTimes& times) {
  Value::List keys;
  for (std::size_t i = 0; i < is_on.size(); ++i) {
    const bool closes_loop = times.loops && i + 1 == is_on.size();
    if (i > 0 && is_on[i] == is_on[i - 1] && !closes_loop) continue;
    Value& key =
        keys.emplace_back(Value::Object{{"t", written_time(times.times[i])}, {"value", is_on[i] ? 1 : 0}});
    if (i > 0) key.set("ease", "hold");
  }
  Value keyframes = Value::Object{{"keys", std::move(keys)}};
  if (times.loops) keyframes.set("repeat", "loop");
  return keyframes;
}

}  // namespace fxreel::godot
