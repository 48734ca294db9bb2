#include "shader/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace fxreel {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         is_digit(letter);
}

bool starts_number(std::string_view text) {
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && is_digit(text.front());
}

std::size_t line_break_at(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

/// Code that was copied from a web page brings no-break and zero-width spaces.
std::size_t space_at(std::string_view text) {
  for (const std::string_view space : {" ", "\t", "\f", "\v", "\u00a0", "\u200b", "\ufeff"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t token_length(std::string_view text) {
  std::size_t length = 1;
  if (starts_number(text)) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const auto goes_on = [&](char letter, char last) {
      const bool signs_exponent = !is_hex && (letter == '+' || letter == '-') && (last == 'e' || last == 'E');
      return is_word_letter(letter) || letter == '.' || signs_exponent;
    };
    while (length < text.size() && goes_on(text[length], text[length - 1])) ++length;
    return length;
  }
  if (is_word_letter(text.front()))
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
  if (text.front() == '"') {
    const std::size_t end = text.find_first_of("\"\r\n", 1);
    return end != std::string_view::npos && text[end] == '"' ? end + 1 : 1;
  }
  constexpr std::array<std::string_view, 22> signs{
      "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
      "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};
  for (const std::string_view sign : signs) {
    if (text.starts_with(sign)) return sign.size();
  }
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;  // the rest of a UTF-8 character
  return length;
}

class Lexer {
 public:
  Lexer(std::string_view text, const std::shared_ptr<const Source>& source)
      : rest_(text), where_{source, 1, 1} {}

  Tokens run() && {
    while (!rest_.empty()) {
      if (const std::size_t line_break = line_break_at(rest_)) {
        take(line_break);
        gap_ = Token::Gap::line;
      } else if (const std::size_t joint = rest_.starts_with('\\') ? line_break_at(rest_.substr(1)) : 0) {
        take(1 + joint);
      } else if (const std::size_t space = space_at(rest_)) {
        take(space);
        gap_ = std::max(gap_, Token::Gap::space);
      } else if (rest_.starts_with("//") || rest_.starts_with("/*")) {
        take_comment();
      } else {
        take_token();
      }
    }
    return std::move(tokens_);
  }

 private:
  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (line_break_at(rest_.substr(i)) == 1) {
        ++where_.line;
        where_.column = 1;
      } else if ((taken[i] & 0xc0) != 0x80) {
        ++where_.column;
      }
    }
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void take_comment() {
    const bool is_block = rest_.starts_with("/*");
    const std::size_t end = is_block ? rest_.find("*/", 2) : rest_.find_first_of("\r\n");
    if (is_block && end == std::string_view::npos) refuse_shader(where_, "this comment is never closed");
    const std::string_view words = take(end).substr(2);
    if (is_block) take(2);
    if (gap_ != Token::Gap::line && tokens_.back().comment.empty()) tokens_.back().comment = words;
    gap_ = std::max(gap_, Token::Gap::space);
  }

  void take_token() {
    if (tokens_.size() == limits::shader_tokens)
      refuse_shader(where_, fmt::format("a shader may have {} words and signs, and this passes that limit",
                                        limits::shader_tokens));
    const bool in_directive = gap_ == Token::Gap::line ? rest_.starts_with('#') : tokens_.back().in_directive;
    Token token{.where = where_, .gap = gap_, .in_directive = in_directive};
    token.text = take(token_length(rest_));
    tokens_.push_back(std::move(token));
    gap_ = Token::Gap::none;
  }

  std::string_view rest_;
  Location where_;
  Token::Gap gap_ = Token::Gap::line;
  Tokens tokens_;
};

/// Follows one declaration, a token at a time.
class DeclarationReader {
 public:
  /// Says whether the token ends it.
  bool read(const Token& token) {
    if (depth_ == 0 && !is_in_value_ && is_after_name(token)) {
      found.names.push_back(last_);
      found.is_function = token == "(";
    }
    if (depth_ == 0 && token == ":" && !is_in_value_) has_hints_ = true;
    if (depth_ == 0 && (token == "=" || token == ":")) is_in_value_ = true;
    if (depth_ == 0 && token == ",") is_in_value_ = has_hints_;
    if (token == "(" || token == "[" || token == "{") ++depth_;
    if (token == ")" || token == "]" || token == "}") depth_ = std::max(depth_ - 1, 0);
    before_last_ = std::exchange(last_, &token);
    return depth_ == 0 && (token == ";" || (token == "}" && found.is_function));
  }

  Declaration found;

 private:
  bool is_after_name(const Token& token) const {
    if (before_last_ == nullptr || !last_->is_word()) return false;
    const bool follows_type = before_last_->is_word() || *before_last_ == "]" || *before_last_ == ",";
    return follows_type && token.text.size() == 1 &&
           std::string_view(";,=[:(").find(token.text) != std::string_view::npos;
  }

  const Token* last_ = nullptr;
  const Token* before_last_ = nullptr;
  int depth_ = 0;
  bool is_in_value_ = false;
  bool has_hints_ = false;  // as in Godot, where commas part them
};

}  // namespace

bool Token::is_word() const {
  return !text.empty() && is_word_letter(text.front()) && !is_digit(text.front());
}

Tokens tokens_of(std::string_view text, const std::shared_ptr<const Source>& source) {
  return Lexer(text, source).run();
}

Tokens tokens_at(std::string_view text, const Location& where) {
  Tokens tokens = tokens_of(text, where.source);
  for (Token& token : tokens) token.where = where;
  return tokens;
}

std::span<const Token> directive_at(std::span<const Token> tokens) {
  std::size_t length = 1;
  while (length < tokens.size() && tokens[length].gap != Token::Gap::line) ++length;
  return tokens.first(length);
}

const Token* find_token(std::span<const Token> tokens, std::string_view text) {
  const auto found = std::ranges::find(tokens, text, &Token::text);
  return found != tokens.end() ? &*found : nullptr;
}

std::vector<double> numbers_in(std::span<const Token> tokens) {
  std::vector<double> numbers;
  double sign = 1;
  for (const Token& token : tokens) {
    if (token == "true" || token == "false") numbers.push_back(token == "true" ? 1 : 0);
    const std::string_view digits = std::string_view(token.text).substr(0, token.text.find_first_of("fFuU"));
    if (const auto number = starts_number(digits) ? parse_number(digits) : std::nullopt)
      numbers.push_back(sign * *number);
    sign = token == "-" ? -1 : 1;
  }
  return numbers;
}

std::string unquoted(const Token& token) {
  return token.text.size() > 1 && token.text.front() == '"' ? token.text.substr(1, token.text.size() - 2)
                                                            : token.text;
}

bool Declaration::declares(std::string_view name) const {
  return std::ranges::any_of(names, [name](const Token* each) { return *each == name; });
}

std::vector<Declaration> declarations_in(Tokens& tokens) {
  std::vector<Declaration> declarations;
  DeclarationReader reader;
  Token* first = nullptr;
  for (Token& token : tokens) {
    if (token.in_directive || token.text.empty()) continue;
    if (first == nullptr) first = &token;
    if (!reader.read(token)) continue;
    reader.found.tokens = {std::exchange(first, nullptr), &token + 1};
    declarations.push_back(std::exchange(reader, {}).found);
  }
  return declarations;
}

void blank(std::span<Token> tokens) {
  for (Token& token : tokens) {
    if (!token.in_directive) token.text.clear();
  }
}

void refuse_shader(const Location& where, std::string message) {
  Diagnostics diagnostics;
  diagnostics.error(where, "", std::move(message));
  throw InvalidInput(diagnostics);
}

}  // namespace fxreel
