#include "import/godot/particles/emitters.hpp"

#include <fmt/format.h>
#include <set>

#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/particles/hose_parts.hpp"

namespace fxreel::godot {

namespace {

double share_at(const Object& object, std::string_view key, double fallback = 0) {
  return std::clamp(object.number(key, fallback), 0.0, 1.0);
}

int amount_of(const Object& node) {
  const int amount = node.integer("amount", 8);
  if (amount > limits::emitter_particles)
    refuse_at(node.place_of("amount"),
              fmt::format("amount is {}, and the limit is {}", amount, limits::emitter_particles));
  return std::max(amount, 1);
}

void add_spans(const Emitter& emitter, const EmitterTimes& times, Value& cycle, Value& hose) {
  std::vector<EmittingSpan> spans = emitter.setting.spans;
  if (spans.empty()) {
    cycle.set("chance", 0);
    return;
  }
  if (times.preprocess > 0 && !emitter.setting.spans_every) {
    // Rounds before the last two leave no trace.
    const Seconds idle =
        times.one_shot ? 0 : times.period * std::max(std::floor(times.preprocess / times.period) - 2, 0.0);
    const Seconds warmup = std::min(times.preprocess - idle, limits::lead_time);
    hose.set("warmup", without_noise(warmup));
    if (spans.front().from > 0) hose.set("start", spans.front().from);
    if (spans.size() == 1 && !spans.front().to) return;
    spans.front().from -= warmup;
  } else if (spans.size() == 1 && spans.front().from == 0 && !spans.front().to &&
             !emitter.setting.spans_every) {
    return;
  }
  Value::List list;
  for (const EmittingSpan& span : spans) {
    Value& item = list.emplace_back(Value::Object{{"from", span.from}});
    if (span.to) item.set("to", *span.to);
  }
  cycle.set("spans", std::move(list));
  if (emitter.setting.spans_every) cycle.set("spans_every", *emitter.setting.spans_every);
}

void add_cycle(const Emitter& emitter, const EmitterTimes& times, Value& hose) {
  const Object& node = emitter.node;
  const Process& process = emitter.process;
  Value cycle = Value::Object{{"count", amount_of(node)}, {"duration", process.period()}};
  if (times.one_shot) cycle.set("repeat", false);
  for (const std::string_view key : {"explosiveness", "randomness"}) {
    if (share_at(node, key) > 0) cycle.set(key, share_at(node, key));
  }
  if (process.is_three() || share_at(node, "randomness") > 0) {
    Value& clock = cycle.set("godot_timing", Value::Object{{"tick_rate", process.tick_rate()}});
    if (process.is_on_cpu())
      clock.set("round", std::clamp(node.number("lifetime", 1), 0.001, limits::seconds));
    if (process.is_three() && !process.is_on_cpu()) clock.set("lingers", true);
  }
  if (const int strand = process->integer("trail_divisor", 1); strand > 1)
    cycle.set("strand", std::min<double>(strand, limits::emitter_particles));
  emitter.set_if(node.has("amount_ratio"), cycle, "chance", share_at(node, "amount_ratio", 1));

  if (const double early = share_at(*process, "lifetime_randomness"); early > 0) {
    if (process.is_three()) cycle.set("cut", written(Range{1 - early, 1}));
    if (process.is_on_cpu() && share_at(node, "explosiveness") < 0.01) cycle.set("refill", true);
  }
  if (process.is_on_cpu() || process.is_three()) cycle.set("birth_ticks", process.tick_rate());
  add_spans(emitter, times, cycle, hose);
  hose.set("cycle", std::move(cycle));
}

void add_spawn(const Emitter& emitter, const EmitterSetting::Parent& parent, Value& hose) {
  const Process source(*parent.node);
  Value spawn = Value::Object{{"from", parent.layer}, {"most", amount_of(emitter.node)}};
  const auto on = [&](std::string_view trigger, double count) {
    spawn.set("on", trigger);
    spawn.set("count", std::clamp(count, 0.0, 1000.0));
  };
  switch (source->integer("sub_emitter_mode")) {
    case 1: on("flight", source->number("sub_emitter_frequency", 4) * source.pace()); break;
    case 2: on("death", source->number("sub_emitter_amount_at_end", 1)); break;
    case 3: on("collision", source->number("sub_emitter_amount_at_collision", 1)); break;
    case 4: on("birth", source->number("sub_emitter_amount_at_start", 1)); break;
    default: on("death", 0);
  }
  hose.set("spawn", std::move(spawn));
  if (!source->flag("sub_emitter_keep_velocity")) return;
  hose.set("speed", 0);
  hose.set("inherit_velocity", 1);
}

}  // namespace

bool is_emitter(std::string_view type) {
  return type == "GPUParticles2D" || type == "CPUParticles2D" || type == "Particles2D";
}

EmitterTimes times_of(const Object& node) {
  const Process process(node);
  const Seconds period = process.period();
  // The engine takes whole ticks until it is past that time, and without a fixed rate takes them at 30 a
  // second.
  const double rate = node.integer("fixed_fps") > 0 ? process.tick_rate() : 30;
  const Seconds preprocess =
      node.number("preprocess") > 0 ? (std::floor(node.number("preprocess") * rate + 1e-6) + 1) / rate : 0;
  return {period, preprocess, node.flag("one_shot"), period * (2 - share_at(node, "explosiveness"))};
}

Value hose_of(const Object& node, const EmitterSetting& setting, const ImportContext& context) {
  const Emitter emitter{node, Process(node, setting.changes_speed), setting, context};
  if (!emitter.process.is_on_cpu()) {
    if (const Object::Shared material = node.resource("process_material");
        !material || !is_process_material(*material)) {
      context.warn(node.place_of("process_material"),
                   material ? "particle shaders are not run, so this emitter moves as a new one would"
                            : "this emitter has no process material, so it moves as a new one would");
    }
  }
  const EmitterTimes times = times_of(node);
  Value hose = Value::Object{{"type", "hose"}};
  if (!setting.parent) add_cycle(emitter, times, hose);
  const double early = emitter.process.is_three() ? 0 : share_at(*emitter.process, "lifetime_randomness");
  hose.set("life", written(Range{1 - early, 1} * emitter.process.period()));
  if (setting.changes_speed) hose.set("pace", without_noise(speed_scale_of(node)));
  add_spray(emitter, hose);
  if (setting.parent) add_spawn(emitter, *setting.parent, hose);
  if (!node.flag("local_coords", emitter.process.is_three())) {
    hose.set("space", "canvas");
    if (!setting.root_layer.empty())
      hose.set("scaled_by", setting.root_layer);  // a node's own scale changes no size
  }
  add_motion(emitter, hose);
  add_look(emitter, hose);
  return hose;
}

bool is_fixed_key(std::string_view path) {
  static const std::set<std::string_view> animated{"life",
                                                   "pace",
                                                   "speed",
                                                   "dispersion",
                                                   "inherit_velocity",
                                                   "yaw_pitch.yaw",
                                                   "yaw_pitch.pitch",
                                                   "nozzle.position",
                                                   "nozzle.direction",
                                                   "nozzle.size",
                                                   "nozzle.depth",
                                                   "cycle.chance",
                                                   "size",
                                                   "angle",
                                                   "spin",
                                                   "color",
                                                   "tint",
                                                   "gain",
                                                   "hue",
                                                   "turn",
                                                   "flip_book.speed",
                                                   "flip_book.start",
                                                   "motion.acceleration",
                                                   "motion.linear_acceleration",
                                                   "motion.radial_acceleration",
                                                   "motion.tangential_acceleration",
                                                   "motion.damping",
                                                   "motion.friction",
                                                   "motion.orbit",
                                                   "motion.radial_velocity",
                                                   "motion.wander.influence"};
  if (path.ends_with(".to")) path.remove_suffix(3);
  return !animated.contains(path);
}

}  // namespace fxreel::godot
