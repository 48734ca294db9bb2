#include "shader/linking.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

using Role = StageVariable::Role;

InputKind kind_of(StageVariable::Scalar scalar) {
  switch (scalar) {
    case StageVariable::Scalar::integer: return InputKind::integer;
    case StageVariable::Scalar::flag: return InputKind::flag;
    case StageVariable::Scalar::image: return InputKind::image;
    default: return InputKind::number;
  }
}

std::string declaration_of(const StageVariable& varying, std::string_view direction) {
  return fmt::format("{}{} {} {}{};\n", varying.is_flat ? "flat " : "", direction, varying.type,
                     varying.symbol, varying.is_array ? fmt::format("[{}]", varying.elements) : "");
}

/// A uniform of any type, made from the vectors that a function names.
std::string value_of(const StageVariable& uniform, const std::function<std::string(std::size_t)>& vector) {
  std::vector<std::string> elements;
  for (std::size_t element = 0; element < uniform.elements; ++element) {
    std::vector<std::string> columns;
    for (std::size_t column = 0; column < uniform.columns; ++column)
      columns.push_back(
          fmt::format("{}.{:.{}}", vector(element * uniform.columns + column), "xyzw", uniform.rows));
    elements.push_back(fmt::format("{}({})", uniform.type, fmt::join(columns, ", ")));
  }
  return uniform.is_array ? fmt::format("{}[]({})", uniform.type, fmt::join(elements, ", "))
                          : elements.front();
}

/// Writes what joins translated stages to each other and to gl/shaders/user.vert and user.frag.
class Linker {
 public:
  Linker(const UniformRules& rules, UserShader& shader) : rules_(rules), shader_(shader) {}

  std::string uniforms_of(const CompiledStage& stage) {
    std::string head;
    for (const StageVariable& uniform : stage.translation.variables) {
      if (uniform.role != Role::uniform || uniform.scalar == StageVariable::Scalar::other) continue;
      const bool is_input =
          !rules_.built_in.contains(uniform.name) && !rules_.constants.contains(uniform.name);
      if (uniform.vectors() > limits::shader_values) {
        if (uniform.is_used) refuse_count(stage.place_of(uniform.name));
        continue;
      }
      const std::optional<std::size_t> input = is_input || uniform.scalar == StageVariable::Scalar::image
                                                   ? std::optional(input_for(uniform, stage))
                                                   : std::nullopt;
      if (!uniform.is_used) continue;
      if (!meanings_.contains(uniform.name)) meanings_[uniform.name] = meaning_of(uniform, input);
      if (pass.uniforms.size() > limits::shader_values || pass.images.size() > limits::shader_images)
        refuse_count(stage.place_of(uniform.name));
      if (uniform.scalar == StageVariable::Scalar::image)
        head += fmt::format("uniform sampler2D {};\n", meanings_[uniform.name]);
      head += fmt::format("#define {} {}\n", uniform.symbol, meanings_[uniform.name]);
    }
    return head;
  }

  /// What the fragment stage reads of the vertex stage, and writes.
  std::string varyings_of(const CompiledStage& fragment, std::span<const StageVariable> written) const {
    std::string head;
    bool has_result = false;
    for (const StageVariable& variable : fragment.translation.variables) {
      if (variable.role == Role::uniform || variable.symbol == variable.name || !variable.is_used) continue;
      const auto source = std::ranges::find(written, variable.name, &StageVariable::name);
      if (variable.role == Role::output) {
        const bool is_result = variable.rows >= 3 && !variable.is_array && !std::exchange(has_result, true);
        if (is_result && variable.rows == 3) head += "#define FX_OPAQUE\n";
        head += is_result
                    ? fmt::format("#define {} fx_result.{:.{}}\n", variable.symbol, "xyzw", variable.rows)
                    : declaration_of(variable, "");
      } else if (source != written.end() && declaration_of(*source, "") == declaration_of(variable, "")) {
        head += declaration_of(variable, "in");
      } else if (rules_.missing_varying.empty() && variable.vectors() == 1) {
        const bool is_color = lower_case(variable.name).find("colo") != std::string::npos;
        head += fmt::format("#define {} {}({})\n", variable.symbol, variable.type,
                            is_color ? "vec4(1.0)" : "vec4(fx_uv, 0.0, 1.0)");
      } else {
        refuse_shader(fragment.place_of(variable.name),
                      fmt::format(R"(no vertex shader writes "{}" with this type{})", variable.name,
                                  rules_.missing_varying));
      }
    }
    return head;
  }

  ShaderPass pass;

 private:
  [[noreturn]] static void refuse_count(const Location& where) {
    refuse_shader(where,
                  fmt::format("a pass may read {} images and {} other values, and this passes that limit",
                              limits::shader_images, limits::shader_values));
  }

  std::size_t input_for(const StageVariable& uniform, const CompiledStage& stage) {
    const bool is_image = uniform.scalar == StageVariable::Scalar::image;
    const std::string name = is_image ? rules_.image_prefix + uniform.name : uniform.name;
    const std::size_t count = is_image ? 0 : uniform.rows * uniform.vectors();
    if (!shader_.input_called(name)) {
      if (shader_.inputs.size() >= limits::shader_inputs)
        refuse_shader(
            stage.place_of(uniform.name),
            fmt::format("a shader may have {} inputs, and this passes that limit", limits::shader_inputs));
      ShaderInput input{.name = name, .kind = kind_of(uniform.scalar), .initial = std::vector<double>(count)};
      set_initial(input, uniform.initial);
      set_bounds(input, {}, {});
      if (rules_.describe) rules_.describe(uniform.name, input);
      shader_.inputs.push_back(std::move(input));
    }
    const std::size_t index = *shader_.input_called(name);
    ShaderInput& input = shader_.inputs[index];
    if (input.initial.size() < count || input.is_image() != is_image)
      refuse_shader(stage.place_of(uniform.name),
                    fmt::format(R"("{}" is declared with another type elsewhere)", uniform.name));
    input.is_used = input.is_used || uniform.is_used;
    return index;
  }

  std::string meaning_of(const StageVariable& uniform, std::optional<std::size_t> input) {
    if (uniform.scalar == StageVariable::Scalar::image) {
      pass.images.push_back(*input);
      return fmt::format("u_image{}", pass.images.size() - 1);
    }
    return value_of(uniform, [&](std::size_t vector) {
      if (const auto constant = rules_.constants.find(uniform.name); constant != rules_.constants.end())
        return fmt::format("vec4({})", constant->second);
      if (input) {
        pass.uniforms.emplace_back(InputPart{*input, vector * uniform.rows, uniform.rows});
      } else {
        const std::vector<UniformSource>& sources = rules_.built_in.at(uniform.name);
        pass.uniforms.push_back(sources[std::min(vector, sources.size() - 1)]);
      }
      return fmt::format("u_values[{}]", pass.uniforms.size() - 1);
    });
  }

  const UniformRules& rules_;
  UserShader& shader_;
  std::map<std::string, std::string> meanings_;  // of the uniforms, which both stages share
};

}  // namespace

void link_pass(const std::optional<CompiledStage>& vertex, const CompiledStage& fragment,
               const UniformRules& rules, std::optional<std::size_t> target, UserShader& shader) {
  Linker linker(rules, shader);
  UserProgram program{.name = shader.name, .has_loops = fragment.translation.has_loops};
  std::vector<StageVariable> written;
  if (vertex) {
    for (const StageVariable& variable : vertex->translation.variables) {
      if (variable.role == Role::uniform || variable.symbol == variable.name) continue;
      if (variable.role == Role::output) written.push_back(variable);
      program.vertex += declaration_of(variable, variable.role == Role::output ? "out" : "");
    }
  }
  program.fragment = linker.uniforms_of(fragment);
  program.fragment += linker.varyings_of(fragment, written) + fragment.translation.code;
  if (vertex) program.vertex += linker.uniforms_of(*vertex) + vertex->translation.code;
  program.fills_its_target = !vertex && find_token(fragment.source, "discard") == nullptr;
  program.key = Hasher().add(program.name).add(program.vertex).add(program.fragment).finish();
  linker.pass.program = std::make_shared<const UserProgram>(std::move(program));
  linker.pass.target = target;
  shader.passes.push_back(std::move(linker.pass));
}

void set_bounds(ShaderInput& input, std::span<const double> least, std::span<const double> most) {
  constexpr double widest = 1e30;             // well within a float
  constexpr double widest_integer = 1 << 24;  // which a float still holds exactly
  const auto end_of = [&](std::span<const double> ends, std::size_t i, double sign) {
    return ends.empty() ? sign * (input.kind == InputKind::integer ? widest_integer : widest)
                        : ends[std::min(i, ends.size() - 1)];
  };
  input.bounds.clear();
  for (std::size_t i = 0; i < input.initial.size(); ++i) {
    const auto [low, high] = std::minmax({end_of(least, i, -1), end_of(most, i, 1), input.initial[i]});
    input.bounds.push_back({low, high});
  }
}

void set_initial(ShaderInput& input, std::span<const double> numbers) {
  if (numbers.size() == 1) std::ranges::fill(input.initial, numbers.front());
  std::copy_n(numbers.begin(), std::min(numbers.size(), input.initial.size()), input.initial.begin());
}

}  // namespace fxreel
