#include "scene/scene_times.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "param/codecs.hpp"
#include "scene/time_expression.hpp"

namespace fxreel {
namespace {

constexpr Rules moment_rules{
    .unit = Unit::seconds, .bounds = {-limits::seconds, limits::seconds}, .is_moment = true};
constexpr Bounds tempo_bounds{1, 1000};

}  // namespace

void CueKeys::describe(Table& table) {
  table.add("tempo", tempo, R"(Beats a minute, for times such as "4 beats".)")
      .within(tempo_bounds.min, tempo_bounds.max)
      .otherwise("that around it");
  table
      .add("markers", markers,
           R"(Named moments, for times such as "drop" and "drop - 2 beats". Each may use those before it.)")
      .otherwise("none");
}

ClockChoice clock_at(const std::string& path, const LayerDirectory& layers) {
  const std::optional<LayerId> owner = layers.owner_of(path);
  if (!owner) return {.is_output = !path.starts_with("camera") && !path.starts_with("effects")};
  const std::string_view key = std::string_view(path).substr(layers.entry(*owner).path.size());
  return {.layer = key == ".start" || key == ".end" || key == ".time_offset" ? layers.entry(*owner).parent
                                                                             : owner};
}

SceneTimes::SceneTimes(const Value& root, const LayerDirectory& layers, Cues outer, Diagnostics& diagnostics)
    : root_(root), layers_(layers), diagnostics_(diagnostics) {
  read_cues(root, std::nullopt, scopes_[std::nullopt] = {.cues = std::move(outer)});
}

void SceneTimes::serve(Reader& reader) { reader.find_times_with(std::bind_front(&SceneTimes::read, this)); }

void SceneTimes::check_layers(const Scene& scene) {
  for (const LayerId id : scene.layer_ids()) {
    if (layers_.entry(id).layer->find("markers") != nullptr) scope_of(id);
  }
}

Cues SceneTimes::cues_delayed_by(Seconds delay) const {
  Cues cues = scopes_.at(std::nullopt).cues;
  for (auto& [name, time] : cues.markers) time -= delay;
  return cues;
}

const Clock& SceneTimes::clock() {
  if (clock_) return *clock_;
  Diagnostics ignored;  // binding reports them
  Reader reader(ignored);
  serve(reader);
  const Reader::Step step(reader, "time_scale");
  Animated<double> scale = 1;
  if (const Value* written = root_.find("time_scale")) {
    Codec<Animated<double>>::read(*written, scale, Rules::within(0, limits::coordinate), reader);
    if (scale.is_driven())
      diagnostics_.error(written->where, "time_scale",
                         "markers cannot be placed on a clock that wiggles or follows a sound");
  }
  return clock_.emplace(ignored.error_count() == 0 ? scale : 1, 1);
}

const SceneTimes::Scope& SceneTimes::scope_of(std::optional<LayerId> layer) {
  if (const auto known = scopes_.find(layer); known != scopes_.end()) return known->second;
  const LayerDirectory::Entry& entry = layers_.entry(*layer);
  Seconds clock_zero = scope_of(entry.parent).clock_zero;
  const char* key = entry.layer->find("time_offset") == nullptr && entry.layer->find("preset") != nullptr
                        ? "start"
                        : "time_offset";
  if (const Value* offset = entry.layer->find(key)) {
    Diagnostics ignored;  // binding reports them
    Reader reader(ignored);
    serve(reader);
    const Reader::Step step(reader, entry.path + '.' + key);
    clock_zero += reader.quantity(*offset, moment_rules).value_or(0);
  }
  Scope& scope = scopes_[layer] = {clock_zero};
  read_cues(*entry.layer, layer, scope);
  return scope;
}

void SceneTimes::read_cues(const Value& owner, std::optional<LayerId> layer, Scope& scope) {
  if (const Value* tempo = owner.find("tempo"))
    scope.cues.tempo =
        std::clamp(as_number(*tempo).value_or(0), tempo_bounds.min, tempo_bounds.max);  // binding checks it
  const Value* markers = owner.find("markers");
  if (markers == nullptr || markers->object() == nullptr) return;
  Reader reader(diagnostics_);
  serve(reader);
  const Reader::Step in_markers(reader, layer ? layers_.entry(*layer).path + ".markers" : "markers");
  if (markers->object()->size() > limits::markers)
    return reader.mismatch(*markers, "at most " + counted(limits::markers, "marker"));
  for (const Member& marker : *markers->object()) {
    const Reader::Step at_marker(reader, marker.key);
    if (parse_number(marker.key)) reader.error(marker.where, "a marker's name cannot be a number");
    const Seconds time = reader.quantity(marker.value, moment_rules).value_or(0);
    scope.cues.markers[marker.key] = layer ? clock().output_time(time + scope.clock_zero).seconds : time;
  }
}

template <class Lookup>
auto SceneTimes::nearest(std::optional<LayerId> layer, const Lookup& lookup) {
  for (;; layer = layers_.entry(*layer).parent) {
    if (const auto found = lookup(scope_of(layer).cues); found || !layer) return found;
  }
}

std::string SceneTimes::fault_in_term(const std::string& term, std::optional<LayerId> layer) {
  std::vector<std::string> names;
  nearest(layer, [&names](const Cues& cues) {
    for (const auto& [name, time] : cues.markers) names.push_back(name);
    return false;
  });
  return names.empty() ? "" : fmt::format(R"(no marker is called "{}"{})", term, suggestion(term, names));
}

std::optional<Seconds> SceneTimes::read(const Value& text, bool is_moment, Reader& reader) {
  const ClockChoice on = clock_at(reader.path(), layers_);
  const TimeExpression sum = TimeExpression::parse(*text.text(), [&](std::string_view name) {
    return nearest(on.layer, [name](const Cues& cues) {
      const auto found = cues.markers.find(name);
      return found != cues.markers.end() ? std::optional(found->second) : std::nullopt;
    });
  });
  const auto refuse = [&](std::string message) {
    message.empty() ? reader.mismatch(text, "a number") : reader.error(text.where, std::move(message));
    return std::nullopt;
  };
  if (sum.unknown_term) return refuse(fault_in_term(*sum.unknown_term, on.layer));
  const std::optional<double> tempo = nearest(on.layer, [](const Cues& cues) { return cues.tempo; });
  if (sum.beats && !tempo) return refuse(R"(beats need the scene's "tempo")");
  if (sum.has_too_many_markers || (sum.since_marker && !sum.marker))
    return refuse("a time may start from one marker, and take another from it");
  const Seconds offset = sum.seconds + (sum.beats ? *sum.beats * 60 / *tempo : 0);
  if (!sum.marker) return offset;
  if (!sum.since_marker && !is_moment)
    return refuse(
        R"(a marker is a moment, but this is a length of time; take one marker from another, as in "end - drop")");
  const auto on_clock = [&](Seconds time) {
    return on.is_output ? time : clock().scene_time({time}) - scope_of(on.layer).clock_zero;
  };
  return on_clock(*sum.marker + offset) - (sum.since_marker ? on_clock(*sum.since_marker) : 0);
}

}  // namespace fxreel
