#pragma once

#include <span>
#include <string>
#include <vector>

#include "assets/assets.hpp"
#include "scene/overrides.hpp"

namespace fxreel {

/// The overrides of those variants that the scene has, in the order of the names.
std::vector<Override> variant_overrides(const Value& scene, std::span<const std::string> names);
/// Those, and then the command line's, whose file names lead from the scene's folder.
std::vector<Override> overrides_for(const Value& scene, std::span<const std::string> variants,
                                    std::span<const Override> given);

/// Those that a scene defines itself.
std::vector<std::string> variant_names_in(const Value& scene);
/// The same with the languages of its strings, and those of its shots at any depth. A shot that cannot be
/// opened has none.
std::vector<std::string> variant_names_within(const Value& scene, Assets& assets);

std::vector<std::string> language_names_within(const Value& scene, Assets& assets);

}  // namespace fxreel
