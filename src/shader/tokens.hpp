#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.hpp"

namespace fxreel {

/// A word, number, sign or quoted text of GLSL.
struct Token {
  enum class Gap { none, space, line };

  bool is_word() const;
  bool opens_directive() const { return in_directive && gap == Gap::line; }
  bool operator==(std::string_view other) const { return text == other; }

  std::string text;
  Location where;
  Gap gap = Gap::space;  // before it
  bool in_directive = false;
  std::string comment;  // that follows on its line, without the marks
};
using Tokens = std::vector<Token>;

/// Takes any text: what is no GLSL is the compiler's to refuse, since the preprocessor may yet drop it.
Tokens tokens_of(std::string_view text, const std::shared_ptr<const Source>& source);

/// For code of our own, whose errors are blamed on one place in the user's.
Tokens tokens_at(std::string_view text, const Location& where);

/// The tokens of the directive that the first opens.
std::span<const Token> directive_at(std::span<const Token> tokens);

/// Null if there is none.
const Token* find_token(std::span<const Token> tokens, std::string_view text);

/// The numbers among them in order, with their signs; `true` is 1.
std::vector<double> numbers_in(std::span<const Token> tokens);

/// Without its quotes.
std::string unquoted(const Token& token);

/// What stands at the top level, up to a semicolon or the end of a function's body.
struct Declaration {
  bool declares(std::string_view name) const;

  std::span<Token> tokens;
  std::vector<const Token*> names;
  bool is_function = false;
};

std::vector<Declaration> declarations_in(Tokens& tokens);

/// Leaves tokens empty, so that what points to their neighbours stays valid. Directives among them stay.
void blank(std::span<Token> tokens);

/// Throws `InvalidInput`.
[[noreturn]] void refuse_shader(const Location& where, std::string message);

}  // namespace fxreel
