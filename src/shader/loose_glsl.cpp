#include "shader/loose_glsl.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"

namespace fxreel {
namespace {

std::set<std::string_view> words_of(std::string_view list) {
  const std::vector<std::string_view> words = split(list, ' ');
  return {words.begin(), words.end()};
}

/// Follows a source, and finds the names of locals that are declared without a value.
class UnsetLocals {
 public:
  /// Says whether the token is such a name.
  bool read(const Token& token, const Token& next) {
    static const std::set<std::string_view> types = words_of(
        "bool bvec2 bvec3 bvec4 float int ivec2 ivec3 ivec4 mat2 mat3 mat4 uint uvec2 uvec3 uvec4 vec2 vec3 "
        "vec4");
    if (token.gap == Token::Gap::line && (token.in_directive || was_in_directive_)) type.clear();
    was_in_directive_ = token.in_directive;
    if (token == "highp" || token == "mediump" || token == "lowp") return false;
    const bool is_unset = !type.empty() && brackets_ == 0 && (last_ == type || last_ == ",") &&
                          token.is_word() && (next == "," || next == ";");
    if (types.contains(token.text) && next.is_word() && starts_statement(token)) {
      type = token.text;
      brackets_ = 0;
    }
    if (token == "(" || token == "[" || token == "{") ++brackets_;
    if (token == ")" || token == "]" || token == "}") --brackets_;
    if (token == ";" || brackets_ < 0) type.clear();
    if (token == "{")
      scopes_.push_back(scopes_.empty() ? last_ == ")"
                                        : scopes_.back() && last_ != "struct" && before_last_ != "struct");
    if (token == "}" && !scopes_.empty()) scopes_.pop_back();
    before_last_ = std::exchange(last_, token.text);
    return is_unset;
  }

  std::string type;  // of the declaration that is being read

 private:
  bool starts_statement(const Token& token) const {
    if (last_ == "(") return before_last_ == "for";
    return !token.in_directive && !scopes_.empty() && scopes_.back() &&
           (last_ == "{" || last_ == "}" || last_ == ";");
  }

  std::string_view last_;
  std::string_view before_last_;
  std::vector<bool> scopes_;  // for each open brace, whether it holds statements
  int brackets_ = 0;
  bool was_in_directive_ = false;
};

}  // namespace

std::set<std::string_view> keywords_used_as_names(const Tokens& tokens) {
  // No fragment shader has another use for these.
  std::set<std::string_view> found = words_of(
      "active asm buffer cast class coherent common enum extern external filter fixed goto half inline input "
      "interface "
      "long namespace noinline noise1 noise2 noise3 noise4 output partition patch precise public readonly "
      "resource "
      "restrict sample shared short sizeof static subroutine superp template this typedef union unsigned "
      "using "
      "volatile writeonly");
  static const std::set<std::string_view> doubtful = words_of(
      "attribute case centroid default double flat invariant layout noperspective smooth switch uint "
      "varying");
  static const std::set<std::string_view> types =
      words_of("bool float int ivec2 ivec3 ivec4 mat2 mat3 mat4 sampler2D vec2 vec3 vec4 void");
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const auto word = doubtful.find(tokens[i].text);
    if (word != doubtful.end() && tokens[i].gap != Token::Gap::line && types.contains(tokens[i - 1].text))
      found.insert(*word);
  }
  return found;
}

Tokens with_locals_zeroed(const Tokens& tokens) {
  Tokens result;
  UnsetLocals locals;
  for (const Token& token : tokens) {
    result.push_back(token);
    if (token.text.empty() || &token == &tokens.back() || !locals.read(token, *std::next(&token))) continue;
    for (Token& word : tokens_at("= " + locals.type + "(0)", token.where)) {
      word.gap = Token::Gap::space;
      word.in_directive = token.in_directive;
      result.push_back(std::move(word));
    }
  }
  return result;
}

void drop_false_consts(Tokens& tokens) {
  std::set<std::string_view> varying_names;
  for (const Declaration& declaration : declarations_in(tokens)) {
    const auto names_one = [&](const Token& before, const Token& word) {
      return before != "." && varying_names.contains(word.text);
    };
    const bool is_const = !declaration.is_function && declaration.tokens.front() == "const";
    if (is_const && std::ranges::adjacent_find(declaration.tokens, names_one) == declaration.tokens.end())
      continue;
    if (is_const) blank(declaration.tokens.first(1));
    for (const Token* name : declaration.names) varying_names.insert(name->text);
  }
}

}  // namespace fxreel
