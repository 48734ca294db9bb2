#include "shader/stage_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "shader/loose_glsl.hpp"

namespace fxreel {
namespace {

constexpr std::string_view renamed_mark = "_fx_word";
constexpr std::string_view quoted_mark = "fx_quoted";  // GLSL has no texts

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

  /// The tokens of a text that has a line for each of this one's.
  Tokens tokens_from(std::string_view code) const {
    Tokens tokens;
    for (Token& token : tokens_of(code, nullptr)) {
      const Token& origin =
          lines_[std::min(static_cast<std::size_t>(token.where.line), lines_.size()) - 1].front();
      tokens.push_back({token == quoted_mark ? origin.text : replace_all(token.text, renamed_mark, ""),
                        origin.where, Token::Gap::line});
    }
    return tokens;
  }

  std::string text;

 private:
  void add_line(std::string_view start, std::span<const Token> line) {
    text += start;
    for (const Token& token : line) {
      if (token.gap != Token::Gap::none && &token != line.data()) text += ' ';
      text += token.text.size() > 1 && token.text.front() == '"' ? quoted_mark : token.text;
      if (renamed_.contains(token.text)) text += renamed_mark;
    }
    text += '\n';
    lines_.push_back(line);
  }

  std::set<std::string_view> renamed_;
  std::vector<std::span<const Token>> lines_;
};

std::string as_written(std::string text) { return replace_all(std::move(text), renamed_mark, ""); }

/// " temp 3-component vector of float" becomes "vec3".
std::string with_short_types(std::string text) {
  for (const std::string_view noise : {" temp ", " const ", " global ", " uniform ", " smooth in ", " in "})
    text = replace_all(std::move(text), fmt::format("'{}", noise), "'");
  for (const int size : {2, 3, 4}) {
    for (const auto& [scalar, vector] :
         {std::pair("float", "vec"), {"int", "ivec"}, {"uint", "uvec"}, {"bool", "bvec"}})
      text = replace_all(std::move(text), fmt::format("{}-component vector of {}", size, scalar),
                         fmt::format("{}{}", vector, size));
  }
  return text;
}

std::string words_for(const CompilerMessage& error, const Token* token, const Location& entry) {
  if (error.word == "#error" && token != nullptr && !token->comment.empty())
    return token->comment;  // see `with_includes`
  if (error.text.starts_with("syntax error") && token != nullptr) {
    const bool is_ours = token->where.source == entry.source && token->where.line == entry.line &&
                         token->where.column == entry.column;
    if (is_ours) return "the code ends before it is whole; look for a bracket that is never closed";
    return fmt::format(R"(syntax error at "{}"; look at what stands just before it)", token->text);
  }
  return with_short_types(error.word.empty() ? error.text
                                             : fmt::format(R"("{}": {})", error.word, error.text));
}

/// Only the first, since the rest follow from it.
void refuse_errors(const Translation& translation, const Listing& listing, const Tokens& source,
                   const Location& entry) {
  if (translation.errors.empty()) return;
  CompilerMessage error = translation.errors.front();
  error.word = as_written(error.word);
  const Token* token = listing.token_of(error);
  if (token == nullptr && !error.word.empty()) token = find_token(source, error.word);
  refuse_shader(token != nullptr ? token->where : entry,
                valid_utf8(as_written(words_for(error, token, entry))));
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
  drop_false_consts(source);
  CompiledStage compiled{with_locals_zeroed(source)};
  const Listing listing(compiled.source);
  compiled.translation = translate(stage, listing.text);
  refuse_errors(compiled.translation, listing, compiled.source, entry);
  for (StageVariable& variable : compiled.translation.variables) variable.name = as_written(variable.name);
  return compiled;
}

Tokens preprocessed(Tokens source, const Location& entry) {
  if (std::ranges::none_of(source, &Token::in_directive)) return source;
  const Listing listing(source);
  const Translation result = preprocess(listing.text);
  refuse_errors(result, listing, source, entry);
  return listing.tokens_from(result.code);
}

}  // namespace fxreel
