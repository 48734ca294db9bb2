#pragma once

#include <map>
#include <optional>
#include <string>

#include "scene/layer_directory.hpp"
#include "world/clock.hpp"

namespace fxreel {

/// The keys `tempo` and `markers`, of a scene or a layer.
struct CueKeys {
  std::optional<double> tempo;
  std::map<std::string, Value> markers;

  void describe(Table& table);
};

/// The same once read, in the output time of their scene.
struct Cues {
  std::optional<double> tempo;
  std::map<std::string, Seconds, std::less<>> markers;
};

/// The clock that the times at some path of a document are on.
struct ClockChoice {
  bool is_output = false;
  std::optional<LayerId> layer;  // without one, the scene's
};
ClockChoice clock_at(const std::string& path, const LayerDirectory& layers);

/// Turns beats and markers into seconds, on the clock of the key that they stand in. The document must
/// outlive it.
class SceneTimes {
 public:
  /// `outer` are those of the scene that plays this one.
  SceneTimes(const Value& root, const LayerDirectory& layers, Cues outer, Diagnostics& diagnostics);
  SceneTimes(const SceneTimes&) = delete;
  SceneTimes& operator=(const SceneTimes&) = delete;
  ~SceneTimes() = default;

  void serve(Reader& reader);
  /// Reports what is wrong with a layer's own, even if nothing uses them.
  void check_layers(const Scene& scene);
  /// For a scene whose output time runs behind this one's by `delay`.
  Cues cues_delayed_by(Seconds delay) const;

 private:
  struct Scope {
    Seconds clock_zero = 0;  // in scene time
    Cues cues;
  };

  const Scope& scope_of(std::optional<LayerId> layer);
  void read_cues(const Value& owner, std::optional<LayerId> layer, Scope& scope);
  /// In a layer's cues, and then in those around it.
  template <class Lookup>
  auto nearest(std::optional<LayerId> layer, const Lookup& lookup);
  std::optional<Seconds> read(const Value& text, bool is_moment, Reader& reader);
  std::string fault_in_term(const std::string& term, std::optional<LayerId> layer);
  const Clock& clock();

  const Value& root_;
  const LayerDirectory& layers_;
  Diagnostics& diagnostics_;
  std::map<std::optional<LayerId>, Scope> scopes_;
  std::optional<Clock> clock_;
};

}  // namespace fxreel
