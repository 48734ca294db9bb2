#include "scene/rate_rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "param/codecs.hpp"

namespace fxreel {

bool RateRule::allows(double fps) const {
  constexpr double slack = 0.005;  // for a rate that was measured; 29.97 and 30 are still told apart
  const auto matches = [fps](FrameRate rate) { return std::abs(rate.per_second() - fps) < slack; };
  return (!most || fps < *most + slack) && (only.empty() || std::ranges::any_of(only, matches));
}

FrameRate RateRule::fitted(FrameRate fps) const {
  if (allows(fps.per_second())) return fps;
  if (!only.empty()) {
    const auto faster =
        std::ranges::find_if(only, [fps](FrameRate rate) { return rate.per_second() > fps.per_second(); });
    return faster != only.end() ? *faster : std::ranges::max(only, {}, &FrameRate::per_second);
  }
  // Every other frame keeps footage steady: 59.94 becomes 29.97, and 50 becomes 25.
  const double half = fps.per_second() / 2;
  return FrameRate::from_number(allows(half) && half >= 0.8 * most.value() ? half : most.value()).value();
}

std::string RateRule::words() const {
  if (only.empty()) return most ? fmt::format("at most {} fps", *most) : "any frame rate";
  std::vector<std::string> rates;
  for (const FrameRate rate : only) rates.push_back(fmt::format("{:.4g}", rate.per_second()));
  return listed(rates) + " fps";
}

void RateRule::apply_to(Value& scene, Diagnostics& diagnostics) const {
  const Value* written = scene.find("fps");
  FrameRate fps;
  Diagnostics reported_when_bound;
  Reader reader(reported_when_bound);
  if (written != nullptr) Codec<FrameRate>::read(*written, fps, {}, reader);
  if (reader.error_count() > 0 || allows(fps.per_second())) return;

  Value replacement = to_string(fitted(fps));
  replacement.where = written != nullptr ? written->where : scene.where;
  if (written != nullptr) {
    const std::string rule = fmt::format("{} takes {}", owner, words());
    if (written->where.source && written->where.source->fault == Fault::usage)
      return diagnostics.error(written->where, "fps", rule);
    diagnostics.add({Severity::warning, written->where, "fps",
                     fmt::format("{}, so this is rendered at {:.4g}", rule, fitted(fps).per_second())});
  }
  scene.set("fps", replacement);
}

}  // namespace fxreel
