#include "shader/user_shader.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace fxreel {

std::optional<std::size_t> UserShader::input_called(std::string_view wanted) const {
  const auto found = std::ranges::find(inputs, wanted, &ShaderInput::name);
  return found != inputs.end() ? std::optional(static_cast<std::size_t>(found - inputs.begin()))
                               : std::nullopt;
}

std::optional<std::size_t> UserShader::progress() const {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].kind == InputKind::number && inputs[i].initial.size() == 1 &&
        lower_case(inputs[i].name) == "progress")
      return i;
  }
  return std::nullopt;
}

bool UserShader::is_transition() const {
  return progress() && std::ranges::count(inputs, true, &ShaderInput::is_subject) == 2;
}

bool UserShader::reads_time() const {
  for (const ShaderPass& pass : passes) {
    for (const UniformSource& uniform : pass.uniforms) {
      const auto* quantity = std::get_if<Quantity>(&uniform);
      if (quantity != nullptr && (*quantity == Quantity::time || *quantity == Quantity::frame ||
                                  *quantity == Quantity::date || *quantity == Quantity::date_from_month_0))
        return true;
    }
  }
  return false;
}

}  // namespace fxreel
