#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/expansion.hpp"
#include "scene/overrides.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// An override on its way down through scenes and their shots.
struct SceneEdit {
  Override override;
  std::shared_ptr<bool> matched;  // set for a `*.key` that several scenes share, and that only one need have

  void apply_to(NamedParts& scene, Diagnostics& diagnostics) const;
};

std::vector<SceneEdit> as_edits(const std::vector<Override>& overrides);

/// What is wrong in a shot is found by a path through its scene, such as `layers[2].rate`. That misleads
/// where one of the `edits` is to blame, since they are written outside that scene, which is in `played`.
/// Such a message gets the key that reaches the value from there, such as `winter.sparks.rate`, and that
/// file's name.
void blame_edits(std::vector<Diagnostic>& found, const std::vector<SceneEdit>& edits, const Source& played,
                 const std::string& shot, const Scene& scene);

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
  bool route_by_name(const Override& override, NamedParts& scene, Diagnostics& diagnostics);
  /// For a key that starts with `shots`.
  void apply_to_shots(const Override& override, NamedParts& scene, Diagnostics& diagnostics);

  std::optional<std::map<std::string, std::size_t, std::less<>>> shots_by_name_;  // none when outdated
  std::vector<SceneEdit> own_;
  std::vector<SceneEdit> passed_;
  std::vector<std::size_t> for_all_shots_;                           // places in `passed_`
  std::map<std::string, std::vector<std::size_t>> for_named_shots_;  // likewise
  std::vector<SceneEdit> shared_from_here_;
};

}  // namespace fxreel
