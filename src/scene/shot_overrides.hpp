#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/expansion.hpp"
#include "scene/overrides.hpp"

namespace fxreel {

/// An override on its way down through scenes and their shots.
struct SceneEdit {
  Override override;
  std::shared_ptr<bool> matched;  // set for a `*.key` that several scenes share, and that only one need have

  void apply_to(Value& scene, Diagnostics& diagnostics) const;
};

std::vector<SceneEdit> as_edits(const std::vector<Override>& overrides);

/// Sorts one scene's overrides into its own and those that reach into its shots.
class EditRouter {
 public:
  /// Those that change the list of shots are applied at once, since they decide where later ones lead.
  EditRouter(Value& scene, const std::vector<SceneEdit>& edits, Diagnostics& diagnostics);

  /// Applies the scene's own, before or after its presets as each needs.
  Aliases apply_and_expand(Value& scene, Assets& assets, Diagnostics& diagnostics) const;
  std::vector<SceneEdit> for_shot(const std::string& name) const;
  /// Once the shots have had theirs: reports each `*.key` that began here and matched nowhere.
  void check_matches(Value& scene, Diagnostics& diagnostics) const;

  /// For a copy of the scene: puts each in its shot's `set`. A `*.key` cannot be, and is reported.
  void write_into_shots(Value& scene, Diagnostics& diagnostics) const;

 private:
  /// False if the key does not start with a shot's name.
  bool route_by_name(const Override& override, Value& scene, Diagnostics& diagnostics);

  struct Passed {
    std::optional<std::string> shot;  // or all
    SceneEdit edit;
  };

  std::vector<SceneEdit> own_;
  std::vector<Passed> passed_;
  std::vector<SceneEdit> shared_from_here_;
};

}  // namespace fxreel
