#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "shader/conventions.hpp"
#include "shader/linking.hpp"

namespace fxreel {
namespace {

/// From a comment such as "= vec2(0.5, 1.0); the middle".
std::vector<double> default_in(const Token& token) {
  const std::string_view comment = trimmed(token.comment);
  if (!comment.starts_with('=')) return {};
  const std::size_t end =
      comment.find(')') != std::string_view::npos && comment.find("vec") < comment.find_first_of(";/")
          ? comment.find(')')
          : comment.find_first_of(";/");
  return numbers_in(tokens_of(comment.substr(0, end), nullptr));
}

}  // namespace

std::map<std::string, std::vector<double>> commented_defaults(Tokens& tokens) {
  std::map<std::string, std::vector<double>> defaults;
  for (const Declaration& declaration : declarations_in(tokens)) {
    if (declaration.tokens.front() != "uniform") continue;
    for (const Token* name : declaration.names) {
      for (const Token* place : {&std::as_const(declaration.tokens.back()), std::next(name), name}) {
        if (std::vector<double> numbers = default_in(*place); !numbers.empty())
          defaults[name->text] = std::move(numbers);
      }
    }
  }
  return defaults;
}

void read_gl_transition(ShaderFile file, UserShader& shader) {
  const std::map<std::string, std::vector<double>> defaults = commented_defaults(file.tokens);
  const UniformRules rules{.built_in = {{"ratio", {Quantity::ratio}}},
                           .describe = [&](const std::string& name, ShaderInput& input) {
                             input.is_subject = input.is_image() && (name == "from" || name == "to");
                             if (defaults.contains(name)) set_initial(input, defaults.at(name));
                           }};
  shader.alpha = AlphaMeaning::premultiplied;  // as on the canvas of its player
  const Location entry = file.place_of("transition");
  link_pass({},
            compile_stage(ShaderStage::fragment,
                          inside_prelude("gl_transition", {}, std::move(file.tokens), entry), entry),
            rules, {}, shader);
}

}  // namespace fxreel
