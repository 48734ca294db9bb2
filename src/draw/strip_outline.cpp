#include "draw/strip_outline.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/maths.hpp"

namespace fxreel {
namespace {

constexpr double outline_tolerance = 0.1;  // pixels

Vec2 unit(Vec2 way) { return way * (1 / length(way)); }
/// With y down.
Vec2 port_of(Vec2 heading) { return -left_of(heading); }
Vec2 turned(Vec2 way, Degrees angle) {
  const Vec2 turn = maths::heading(angle);
  return way * turn.x + left_of(way) * turn.y;
}

StripSample sample_between(const StripSample& a, const StripSample& b, double amount) {
  const auto part = [amount = static_cast<float>(amount)](float from, float to) {
    return from + (to - from) * amount;
  };
  return {mix(a.center, b.center, amount),
          mix(a.half_width, b.half_width, amount),
          {part(a.color.r, b.color.r), part(a.color.g, b.color.g), part(a.color.b, b.color.b),
           part(a.color.a, b.color.a)},
          mix(a.along, b.along, amount)};
}

/// In units of what cannot be seen.
double difference(const StripSample& a, const StripSample& b) {
  constexpr double levels = 255 / 1.5;
  const Vec2 apart = a.center - b.center;
  const float color = std::max(std::max(std::abs(a.color.r - b.color.r), std::abs(a.color.g - b.color.g)),
                               std::max(std::abs(a.color.b - b.color.b), std::abs(a.color.a - b.color.a)));
  const double edge = std::sqrt(dot(apart, apart)) + std::abs(a.half_width - b.half_width);
  return std::max(std::max(edge / (2 * outline_tolerance), color * levels),
                  std::abs(a.along - b.along) * 1000);
}

/// Douglas and Peucker's method. It appends all but the first.
void keep_needed(std::span<const StripSample> samples, std::span<const double> distances, int depth,
                 std::vector<StripSample>& kept) {
  std::size_t worst = 0;
  double most = 1;
  const double per_pixel = 1 / (distances.back() - distances.front());
  for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
    const double error = difference(
        samples[i],
        sample_between(samples.front(), samples.back(), (distances[i] - distances.front()) * per_pixel));
    if (error > most) {
      most = error;
      worst = i;
    }
  }
  if (worst == 0) return kept.push_back(samples.back());
  constexpr int deepest = 24;  // from here on it halves, or a zigzag would take the square of its length
  if (depth > deepest) worst = samples.size() / 2;
  keep_needed(samples.first(worst + 1), distances.first(worst + 1), depth + 1, kept);
  keep_needed(samples.subspan(worst), distances.subspan(worst), depth + 1, kept);
}

double radius_of(const StripSample& sample) { return sample.half_width + strip_margin; }

/// How many chords follow an arc closely enough.
int chords_for(Degrees angle, double radius) {
  return static_cast<int>(std::clamp(
      std::ceil(std::abs(maths::radians(angle)) * std::sqrt(radius / (8 * outline_tolerance))), 1.0, 64.0));
}

Rib rib_across(const StripSample& sample, Vec2 heading, double stretch = 1) {
  const Vec2 out = port_of(heading) * (radius_of(sample) * stretch);
  return {sample, heading, {sample.center + out, sample.center - out}};
}

void add_join(const StripSample& corner, Vec2 in, Vec2 out, StripJoin join, std::vector<Rib>& ribs) {
  const double half_cosine = std::sqrt(std::max(0.0, (1 + dot(in, out)) / 2));
  constexpr double longest_miter = 4;  // half widths, as in SVG
  const double allowed =
      join == StripJoin::miter ? longest_miter : 1 + 2 * outline_tolerance / radius_of(corner);
  if (half_cosine * allowed >= 1) {
    ribs.push_back(rib_across(corner, unit(in + out), 1 / half_cosine));
    ribs.back().heading = out;
    return;
  }
  const Degrees turn = maths::angle_of({dot(in, out), cross(in, out)});
  const int chords = chords_for(turn, radius_of(corner));
  for (int i = 0; i <= chords; ++i) ribs.push_back(rib_across(corner, turned(in, turn * i / chords)));
}

/// On the inside of a tight bend an edge runs backwards and crosses itself. This draws each such loop
/// together into the crossing, about which the ribs then fan.
class EdgeUnfolder {
 public:
  EdgeUnfolder(std::vector<Rib>& ribs, std::size_t side) : ribs_(ribs), side_(side) {}

  void run() {
    for (std::size_t first = 0; first + 1 < ribs_.size(); ++first) {
      if (!runs_backwards(first)) continue;
      std::size_t last = first + 1;
      while (last + 1 < ribs_.size() && runs_backwards(last)) ++last;
      first = unfold(first, last) - 1;
    }
  }

 private:
  Vec2& end(std::size_t rib) { return ribs_[rib].ends.at(side_); }
  bool runs_backwards(std::size_t rib) { return dot(end(rib + 1) - end(rib), ribs_[rib].heading) < 0; }

  std::optional<Vec2> crossing(std::size_t a, std::size_t b) {
    const Vec2 first = end(a + 1) - end(a);
    const Vec2 second = end(b + 1) - end(b);
    const double slant = cross(first, second);
    if (std::abs(slant) < 1e-12) return std::nullopt;
    const double along_first = cross(end(b) - end(a), second) / slant;
    const double along_second = cross(end(b) - end(a), first) / slant;
    if (std::min(along_first, along_second) < 0 || std::max(along_first, along_second) > 1)
      return std::nullopt;
    return end(a) + first * along_first;
  }

  /// Returns the last rib that it has moved.
  std::size_t unfold(std::size_t first, std::size_t last) {
    constexpr std::size_t farthest = 48;  // ribs on both sides together
    for (std::size_t apart = 0; apart < farthest && apart + 2 <= first + ribs_.size() - 1 - last; ++apart) {
      for (std::size_t back = 0; back <= apart && back < first; ++back) {
        const std::size_t later = last + apart - back;
        if (later + 1 >= ribs_.size()) continue;
        if (const std::optional<Vec2> point = crossing(first - 1 - back, later))
          return gather(first - back, later, *point);
      }
    }
    // The loop is open, as at a strip's end or where it doubles back.
    Vec2 sum;
    for (std::size_t i = first; i <= last; ++i) sum = sum + end(i);
    return gather(first, last, sum * (1 / static_cast<double>(last - first + 1)));
  }

  std::size_t gather(std::size_t first, std::size_t last, Vec2 point) {
    for (std::size_t i = first; i <= last; ++i) {
      end(i) = point;
      ribs_[i].is_bent = true;
    }
    return last;
  }

  std::vector<Rib>& ribs_;
  std::size_t side_;
};

/// The ribs beyond one end of a strip, outwards.
std::vector<Rib> cap_beyond(const Rib& end, Vec2 outward, StripCap cap) {
  if (cap == StripCap::flat) {
    Rib faded = end;
    faded.color = {};
    for (Vec2* point : {&faded.center, &faded.ends.front(), &faded.ends.back()}) *point = *point + outward;
    return {faded};
  }
  std::vector<Rib> ribs;
  if (end.color == Premultiplied() || end.half_width < outline_tolerance) return ribs;
  const int chords = chords_for(90, radius_of(end) / 3);  // so small a part may stray three times as far
  for (int i = 1; i <= chords; ++i) {
    const Vec2 turn = maths::heading(90.0 * i / chords) * radius_of(end);
    const Vec2 ahead = end.center + outward * turn.y;
    const Vec2 aside = port_of(end.heading) * turn.x;
    Rib& rib = ribs.emplace_back(end);
    rib.ends = {ahead + aside, ahead - aside};
    rib.is_bent = true;
  }
  return ribs;
}

/// A flat end fades over one pixel, half of which lies inside it.
void make_room_for_fade(StripSample& end, const StripSample& next) {
  end = sample_between(end, next, std::min(0.5 / length(next.center - end.center), 0.25));
}

/// Starts a closed line in the middle of its first run, so that its first corner is one like any other.
void move_seam(std::vector<StripSample>& samples) {
  StripSample middle = sample_between(samples[0], samples[1], 0.5);
  const double lap = samples.back().along - samples.front().along;
  samples.front() = middle;
  middle.along += lap;
  samples.push_back(middle);
}

}  // namespace

std::vector<StripSample> simplified(std::span<const StripSample> samples) {
  std::vector<double> distances(samples.size());
  for (std::size_t i = 1; i < samples.size(); ++i)
    distances[i] = distances[i - 1] + length(samples[i].center - samples[i - 1].center);
  std::vector<StripSample> kept{samples.front()};
  kept.reserve(samples.size());
  keep_needed(samples, distances, 0, kept);
  // All of a tiny loop may have gone.
  kept.erase(std::unique(kept.begin(), kept.end(),
                         [](const StripSample& a, const StripSample& b) {
                           return length(a.center - b.center) < 1e-6;
                         }),
             kept.end());
  return kept;
}

std::vector<Rib> ribs_of(std::vector<StripSample> samples, const StripStyle& style) {
  const bool is_closed = style.closure == Closure::closed;
  if (is_closed) {
    move_seam(samples);
  } else if (style.cap == StripCap::flat) {
    make_room_for_fade(samples.front(), samples[1]);
    make_room_for_fade(samples.back(), samples[samples.size() - 2]);
  }
  Vec2 in = unit(samples[1].center - samples[0].center);
  std::vector<Rib> ribs{rib_across(samples.front(), in)};
  ribs.reserve(samples.size() + 8);
  for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
    const Vec2 out = unit(samples[i + 1].center - samples[i].center);
    add_join(samples[i], std::exchange(in, out), out, style.join, ribs);
  }
  ribs.push_back(rib_across(samples.back(), in));
  for (const std::size_t side : {0U, 1U}) EdgeUnfolder(ribs, side).run();
  if (is_closed) return ribs;

  const std::vector<Rib> before = cap_beyond(ribs.front(), -ribs.front().heading, style.cap);
  const std::vector<Rib> after = cap_beyond(ribs.back(), in, style.cap);
  ribs.insert(ribs.begin(), before.rbegin(), before.rend());
  ribs.insert(ribs.end(), after.begin(), after.end());
  return ribs;
}

}  // namespace fxreel
