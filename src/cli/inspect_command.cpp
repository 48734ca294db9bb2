#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/console.hpp"
#include "cli/event_printer.hpp"
#include "cli/shared_options.hpp"
#include "job/long_wait.hpp"
#include "json/json.hpp"
#include "scene/loop_messages.hpp"
#include "shots/reel.hpp"
#include "view/camera_view.hpp"
#include "world/transition.hpp"

namespace fxreel {
namespace {

constexpr Option particles_option{"--particles", "", Option::Count::flag,
                                  "Lists every particle, in canvas space"};

std::string as_json(const Particle& particle) {
  const auto vector = [](Vec3 v) { return Value::List{v.x, v.y, v.z}; };
  const Color color = particle.color;
  return to_json_line(Value::Object{{"position", vector(particle.position)},
                                    {"velocity", vector(particle.velocity)},
                                    {"age", particle.age},
                                    {"size", particle.size},
                                    {"color", Value::List{color.r, color.g, color.b, color.a}}});
}

/// Nothing unless one of them has something to show.
std::optional<Value> effect_facts(const std::vector<SceneEffect>& effects, Seconds time) {
  Value::List entries;
  bool has_facts = false;
  for (const SceneEffect& effect : effects) {
    Value::Object facts = effect.behaviour->inspect(time);
    has_facts = has_facts || !facts.empty();
    facts.insert(facts.begin(), {"type", effect.type.name});
    entries.emplace_back(std::move(facts));
  }
  return has_facts ? std::optional(entries) : std::nullopt;
}

/// Piece by piece, since a million particles would not fit in memory as one value.
void print_layer(const World& world, LayerId id, Seconds time, Hash hash, bool with_particles) {
  const SceneLayer& entry = world.scene().layer(id);
  const Moment moment = world.moment(id, time);
  const auto visit = [&](const ParticleVisitor& visitor) {
    if (moment.present) world.layer(id).visit_particles(moment, visitor);
  };
  std::size_t count = 0;
  visit([&count](const Particle& /*particle*/) { ++count; });
  print_result(fmt::format(R"({}: {{"type": "{}", "hash": "{}", "count": {})", to_json_line(entry.name),
                           entry.type.name, to_string(hash), count));
  for (const Member& fact : world.layer(id).inspect(moment))
    print_result(fmt::format(R"(, "{}": {})", fact.key, to_json_line(fact.value)));
  if (const std::optional<Value> effects = effect_facts(entry.effects, moment.time))
    print_result(R"(, "effects": )" + to_json_line(*effects));
  if (with_particles) {
    print_result(R"(, "particles": [)");
    std::string_view separator;
    visit([&separator](const Particle& particle) {
      print_result(fmt::format("{}\n      {}", std::exchange(separator, ","), as_json(particle)));
    });
    print_result("]");
  }
  print_result("}");
}

Value camera_facts(const Reel& reel) {
  const CameraView view = camera_view(reel.world(), reel.scene_time());
  const Vec3 position = at_depth(reel.world().scene().settings.canvas * 0.5) + view.travel;
  return Value::Object{{"position", Value::List{position.x, position.y, position.z}},
                       {"zoom", view.zoom},
                       {"roll", view.roll}};
}

/// The members of its object, each on a line that starts with `indent`.
void print_reel(const Reel& reel, const ReelHashes& hashes, const std::string& indent, bool with_particles) {
  const World& world = reel.world();
  print_result(fmt::format(R"({0}"time": {1},{0}"scene_time": {2},{0}"step": {3},{0}"hash": "{4}",)", indent,
                           reel.time().seconds, reel.scene_time(), world.step(), to_string(hashes.all)));
  if (world.scene().camera)
    print_result(fmt::format(R"({}"camera": {},)", indent, to_json_line(camera_facts(reel))));
  if (const std::optional<Value> effects = effect_facts(world.scene().effects, reel.scene_time()))
    print_result(fmt::format(R"({}"effects": {},)", indent, to_json_line(*effects)));
  print_result(indent + R"("layers": {)");
  for (const LayerId id : world.scene().layer_ids()) {
    print_result((index_of(id) == 0 ? "" : ",") + indent + "  ");
    print_layer(world, id, reel.scene_time(), hashes.own.layers[index_of(id)], with_particles);
  }
  print_result(indent + "}");
  if (world.scene().shots.empty()) return;

  print_result(fmt::format(R"(,{}"shots": {{)", indent));
  for (std::size_t i = 0; i < reel.shots().size(); ++i) {
    const Reel::Playing& playing = reel.shots()[i];
    const SceneShot& shot = *playing.shot;
    print_result(fmt::format(R"({0}{1}  {2}: {{{1}    "start": {3},{1}    "end": {4},)", i == 0 ? "" : ",",
                             indent, to_json_line(shot.name), shot.start, shot.end));
    if (playing.through) {
      Value::Object facts{{"type", shot.transition.type}, {"progress", *playing.through}};
      std::ranges::move(shot.transition.behaviour->inspect(*playing.through * shot.transition.duration),
                        std::back_inserter(facts));
      print_result(fmt::format(R"({}    "transition": {},)", indent, to_json_line(facts)));
    }
    print_reel(*playing.reel, hashes.shots[i], indent + "    ", with_particles);
    print_result(indent + "  }");
  }
  print_result(indent + "}");
}

Outcome run_inspect(const Arguments& arguments) {
  const JobContext::Binding bound(job_context_of(arguments));
  const EventHandler tell = EventPrinter(arguments);
  const OutputTime time{time_of(arguments).value_or(0)};
  const std::vector<SceneRequest> requests = scene_requests(arguments, *arguments.one(option::scene));
  if (requests.size() > 1) throw Failure(Fault::usage, "inspect takes one --device or --target at a time");
  Assets assets;
  const LoadedScene loaded = load_scenes(requests, assets, tell).front();
  tell_of_loop(loaded, tell);

  warn_of_long_wait(requests.front().name, *loaded.scene, time, tell);
  Reel reel(loaded.scene, loaded.stage);
  reel.seek(time);
  print_result("{");
  print_reel(reel, state_hashes(reel), "\n  ", arguments.has(particles_option));
  if (loaded.loop) print_result(",\n  \"loop\": " + to_json_line(loop_as_value(*loaded.loop, *loaded.scene)));
  print_result("\n}\n");
  return Outcome::done;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Print the simulation's state at a time as JSON, without GL",
          {"scene.json --time 2", "scene.json --time 2 --particles"},
          with_scene_options({option::scene, option::time, particles_option}),
          run_inspect};
}

}  // namespace fxreel
