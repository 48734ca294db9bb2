#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "media/footage/clip_facts.hpp"
#include "scene/target.hpp"

namespace fxreel {

/// How a clip stands to one of a store's rules.
struct RuleVerdict {
  std::string rule;
  bool passed = false;
  std::string found;
  std::string wanted;
};

/// One for each rule that the target has.
std::vector<RuleVerdict> judge_clip(const TargetChoice& choice, const ClipFacts& clip);

// These can be told before rendering.
RuleVerdict judge_size(const TargetChoice& choice, PixelSize size);
RuleVerdict judge_frame_rate(const StoreTarget& target, double fps);
RuleVerdict judge_length(const StoreTarget& target, Seconds length);

/// The most frames from one keyframe to the next.
std::optional<int> keyframe_interval(const StoreTarget& target, double fps);

/// "mp4 or mov".
template <NamedEnum Enum>
std::string listed_names(const std::vector<Enum>& values) {
  std::vector<std::string> names;
  names.reserve(values.size());
  for (const Enum value : values) names.push_back(name_of(value));
  return listed(names);
}

}  // namespace fxreel
