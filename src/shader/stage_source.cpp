#include "shader/stage_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace fxreel {
namespace {

constexpr std::string_view renamed_mark = "_fx_word";

std::set<std::string_view> words_of(std::string_view list) {
  const std::vector<std::string_view> words = split(list, ' ');
  return {words.begin(), words.end()};
}

/// The words of the newest GLSL that a source uses as names, which older ones or Godot's allow.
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

/// They would choose another GLSL than ours, or other line numbers.
bool is_dropped(std::span<const Token> directive) {
  return directive.size() < 2 || directive[1] == "version" || directive[1] == "extension" ||
         directive[1] == "line" || directive[1] == "pragma";
}

/// A source with a line for each token, and for each directive. The compiler gives only lines, and so gives
/// columns too.
class Listing {
 public:
  explicit Listing(const Tokens& tokens) : renamed_(keywords_used_as_names(tokens)) {
    for (std::span<const Token> rest(tokens); !rest.empty();) {
      const std::span<const Token> line = rest.front().opens_directive() ? directive_at(rest) : rest.first(1);
      rest = rest.subspan(line.size());
      if (line.front().opens_directive() ? is_dropped(line) : line.front().text.empty()) continue;
      // Code that was made to run in several players defines what our preludes do.
      if (line.size() > 2 && line[1] == "define") add_line("#undef ", line.subspan(2, 1));
      add_line("", line);
    }
  }

  /// The compiler has often read a little past what it speaks of. Null if the message has no line.
  const Token* token_of(const CompilerMessage& message) const {
    if (message.line <= 0) return nullptr;
    constexpr std::size_t look_back = 64;  // lines
    const std::size_t line = std::min(static_cast<std::size_t>(message.line), lines_.size()) - 1;
    for (std::size_t back = 0; back <= std::min(line, look_back); ++back) {
      if (const Token* token =
              find_token(lines_[line - back], message.word == "#error" ? "error" : message.word))
        return token;
    }
    return lines_[line].data();
  }

  std::string text;

 private:
  void add_line(std::string_view start, std::span<const Token> line) {
    text += start;
    for (const Token& token : line) {
      if (token.gap != Token::Gap::none && &token != line.data()) text += ' ';
      text += token.text;
      if (renamed_.contains(token.text)) text += renamed_mark;
    }
    text += '\n';
    lines_.push_back(line);
  }

  std::set<std::string_view> renamed_;
  std::vector<std::span<const Token>> lines_;
};

std::string as_written(std::string text) { return replace_all(std::move(text), renamed_mark, ""); }

std::string words_for(const CompilerMessage& error, const Token* token) {
  if (error.word == "#error" && token != nullptr && !token->comment.empty())
    return token->comment;  // see `with_includes`
  if (error.text.starts_with("syntax error") && token != nullptr)
    return fmt::format(R"(syntax error at "{}"; look at what stands just before it)", token->text);
  return error.word.empty() ? error.text : fmt::format(R"("{}": {})", error.word, error.text);
}

}  // namespace

Tokens inside_prelude(std::string_view prelude, Tokens head, Tokens code, const Location& entry) {
  std::set<std::string_view> declared;
  for (const Declaration& declaration : declarations_in(code)) {
    for (const Token* name : declaration.names) {
      if (*name != "main") declared.insert(name->text);
    }
  }
  const auto file = [](std::string_view name) {
    return embedded_file(fmt::format("src/shader/preludes/{}.glsl", name));
  };
  Tokens ours = tokens_at(fmt::format("{}{}", file("host"), file(prelude)), entry);
  const auto mark = ours.begin() + (find_token(ours, "FX_SOURCE") - ours.data());
  mark->text.clear();
  for (const Declaration& declaration : declarations_in(ours)) {
    if (!declaration.names.empty() && declared.contains(declaration.names.front()->text))
      blank(declaration.tokens);
  }
  for (auto token = ours.begin(); token != mark; ++token) {
    if (*token == "define" && declared.contains(token[1].text)) token->text = "pragma";  // which is dropped
  }
  ours.insert(mark, code.begin(), code.end());
  head.insert(head.end(), ours.begin(), ours.end());
  return head;
}

Location CompiledStage::place_of(std::string_view word) const {
  const Token* token = find_token(source, word);
  return (token != nullptr ? *token : source.front()).where;
}

CompiledStage compile_stage(ShaderStage stage, Tokens source, const Location& entry) {
  CompiledStage compiled{std::move(source)};
  const Listing listing(compiled.source);
  compiled.translation = translate(stage, listing.text);
  if (!compiled.translation.errors.empty()) {
    CompilerMessage& error = compiled.translation.errors.front();  // the rest follow from it
    error.word = as_written(error.word);
    const Token* token = listing.token_of(error);
    if (token == nullptr && !error.word.empty()) token = find_token(compiled.source, error.word);
    refuse_shader(token != nullptr ? token->where : entry, valid_utf8(as_written(words_for(error, token))));
  }
  for (StageVariable& variable : compiled.translation.variables) variable.name = as_written(variable.name);
  return compiled;
}

}  // namespace fxreel
