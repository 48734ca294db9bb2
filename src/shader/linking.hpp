#pragma once

#include <functional>
#include <map>
#include <optional>

#include "shader/stage_source.hpp"
#include "shader/user_shader.hpp"

namespace fxreel {

/// How the uniforms of one pass get their values.
struct UniformRules {
  /// By name, with a source for each vector; the last serves any further ones.
  std::map<std::string, std::vector<UniformSource>> built_in;
  std::map<std::string, double>
      constants;             // compiled in, so that the driver drops the branches of other passes
  std::string image_prefix;  // for images that are this pass's own
  /// Refines the input that any other uniform becomes, unless the shader has one of that name already.
  std::function<void(const std::string& uniform, ShaderInput&)> describe;
  std::string missing_varying;  // ends the error for one that no stage writes; if empty, that is the place in
                                // the picture
};

/// Adds a pass to a shader, and the inputs that it brings. Throws `InvalidInput`.
void link_pass(const std::optional<CompiledStage>& vertex, const CompiledStage& fragment,
               const UniformRules& rules, std::optional<std::size_t> target, UserShader& shader);

/// Gives each of an input's numbers a range, widened to hold its default. One number stands for all.
void set_bounds(ShaderInput& input, std::span<const double> least, std::span<const double> most);

/// Sets as many of an input's numbers as are given. One stands for all.
void set_initial(ShaderInput& input, std::span<const double> numbers);

}  // namespace fxreel
