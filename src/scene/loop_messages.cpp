#include "scene/loop_messages.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/binding.hpp"

namespace fxreel {
namespace {

std::string dotted(const std::string& front, const std::string& back) {
  return front.empty() || back.empty() ? front + back : front + "." + back;
}

std::string effect_path(const LoopRemark& remark) {
  return remark.effect ? fmt::format("effects[{}]", *remark.effect) : "";
}

/// As `--set` would name it; empty for the scene itself.
std::string part_named(const LoopRemark& remark, const Scene& scene) {
  return dotted(remark.layer ? scene.layer(*remark.layer).name : "", effect_path(remark));
}

std::string part_in_words(const LoopRemark& remark, const Scene& scene) {
  std::string owner = remark.layer ? fmt::format(R"("{}")", scene.layer(*remark.layer).name) : "the scene";
  if (!remark.effect) return owner;
  return fmt::format("the {} on {}", scene.effects_of(remark.layer)[*remark.effect].type.name, owner);
}

}  // namespace

void warn_of_obstacles(const LoopReport& report, const Scene& scene, const Value& document,
                       const LayerDirectory& directory, Diagnostics& diagnostics) {
  for (const LoopRemark& obstacle : report.obstacles) {
    const Value* written = obstacle.layer ? directory.entry(*obstacle.layer).layer : &document;
    LoopRemark place = obstacle;  // hidden effects count here
    if (place.effect) {
      const Value::List& effects = *written->find("effects")->list();
      for (std::size_t i = 0; i <= *place.effect; ++i)
        *place.effect += is_hidden_effect(effects.at(i)) ? 1 : 0;
      written = &effects.at(*place.effect);
    }
    const std::string owner = obstacle.layer ? directory.entry(*obstacle.layer).path : "";
    diagnostics.add({Severity::warning, written->where, dotted(owner, effect_path(place)),
                     part_in_words(obstacle, scene) + " cannot loop: " + obstacle.message});
  }
}

std::vector<std::string> loop_lines(const LoopReport& report, const Scene& scene) {
  const std::string frames = counted(static_cast<std::size_t>(scene.settings.frame_count()), "frame");
  if (!scene.loop) return {fmt::format("loop: {}, in which the scene's clock stands still", frames)};
  std::vector<std::string> lines{
      fmt::format("loop: {} and {} steps in {}; {}", frames, scene.loop->steps,
                  measure(scene.loop->period(), Unit::seconds),
                  report.changes.empty() ? "nothing had to be rounded" : "to fit that:")};
  for (const LoopRemark& change : report.changes)
    lines.push_back(fmt::format("  {}: {}", dotted(part_named(change, scene), change.key), change.message));
  return lines;
}

Value loop_as_value(const LoopReport& report, const Scene& scene) {
  Value::List changes;
  for (const LoopRemark& change : report.changes) {
    changes.emplace_back(
        Value::Object{{"key", dotted(part_named(change, scene), change.key)}, {"message", change.message}});
  }
  Value::List obstacles;
  for (const LoopRemark& obstacle : report.obstacles)
    obstacles.emplace_back(
        Value::Object{{"name", part_named(obstacle, scene)}, {"reason", obstacle.message}});
  return Value::Object{{"frames", scene.settings.frame_count()},
                       {"steps", scene.loop ? scene.loop->steps : 0},
                       {"period", scene.loop ? scene.loop->period() : 0},
                       {"seamless", obstacles.empty()},
                       {"changes", changes},
                       {"obstacles", obstacles}};
}

}  // namespace fxreel
