#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "shader/conventions.hpp"
#include "shader/linking.hpp"

namespace fxreel {
namespace {

/// The value that a comment such as "= vec2(0.5, 1.0), the middle" starts with, without the "=".
Tokens default_in(const Token& token) {
  const std::string_view comment = trimmed(token.comment);
  if (!comment.starts_with('=')) return {};
  Tokens words = tokens_at(comment.substr(1, comment.find("/*") - 1), token.where);
  std::size_t whole = 0;  // how many make an expression
  int depth = 0;
  bool is_after_value = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Token& word = words[i];
    const bool is_factor = word.is_word() && i > 0 && (words[i - 1] == "*" || words[i - 1] == "/");
    if (is_after_value) {
      if (word.text.size() != 1 ||
          std::string_view(depth > 0 ? "+-*/,)" : "+-*/").find(word.text) == std::string_view::npos)
        break;
      depth -= word == ")" ? 1 : 0;
      is_after_value = word == ")";
    } else if (!numbers_in({&word, 1}).empty() || is_factor) {
      is_after_value = true;
    } else if (word == "(") {
      ++depth;
    } else if (word != "-" && word != "+" &&
               !(word.text.size() <= 5 && word.text.find("vec") != std::string::npos)) {
      break;
    }
    if (is_after_value && depth == 0) whole = i + 1;
  }
  words.resize(whole);
  return words;
}

}  // namespace

Tokens with_commented_defaults(Tokens tokens) {
  std::map<const Token*, Tokens> initialisers;  // by the names that they follow
  for (const Declaration& declaration : declarations_in(tokens)) {
    if (declaration.tokens.front() != "uniform" || declaration.names.empty()) continue;
    const std::string& type = std::prev(declaration.names.front())->text;
    for (const Token* name : declaration.names) {
      if (type.starts_with("sampler") || (name[1] != ";" && name[1] != ",")) continue;
      for (const Token* place : {&std::as_const(declaration.tokens.back()), std::next(name), name}) {
        const Tokens value = default_in(*place);
        if (value.empty()) continue;
        Tokens& initialiser = initialisers[name] = tokens_at("= " + type + "()", place->where);
        initialiser.insert(std::prev(initialiser.end()), value.begin(), value.end());
      }
    }
  }
  Tokens result;
  for (const Token& token : tokens) {
    result.push_back(token);
    if (initialisers.contains(&token)) std::ranges::move(initialisers[&token], std::back_inserter(result));
  }
  return result;
}

void read_gl_transition(ShaderFile file, UserShader& shader) {
  const UniformRules rules{.built_in = {{"ratio", {Quantity::ratio}}},
                           .describe = [](const std::string& name, ShaderInput& input) {
                             input.is_subject = input.is_image() && (name == "from" || name == "to");
                           }};
  shader.alpha = AlphaMeaning::premultiplied;  // as on the canvas of its player
  const Location entry = file.place_of("transition");
  link_pass(
      {},
      compile_stage(
          ShaderStage::fragment,
          inside_prelude("gl_transition", {}, with_commented_defaults(std::move(file.tokens)), entry), entry),
      rules, {}, shader);
}

}  // namespace fxreel
