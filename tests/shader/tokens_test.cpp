#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shader/tokens.hpp"

namespace fxreel::test {
namespace {

std::vector<std::string> texts_in(std::string_view code) {
  std::vector<std::string> texts;
  for (const Token& token : tokens_of(code, nullptr)) texts.push_back(token.text);
  return texts;
}

TEST(ShaderTokens, NumbersAndSignsStayWhole) {
  EXPECT_THAT(texts_in("a<<=1.5e-3f+.5-0xE-1 /* b */ c // d"),
              testing::ElementsAre("a", "<<=", "1.5e-3f", "+", ".5", "-", "0xE", "-", "1", "c"));
}

TEST(ShaderTokens, EveryLineEndingGivesTheSamePlaces) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const Tokens tokens = tokens_of(fmt::format("#define A \\{0} 1{0}/* é{0}é */ b", end), nullptr);
    ASSERT_EQ(tokens.size(), 5);
    EXPECT_TRUE(tokens[3].in_directive);
    EXPECT_FALSE(tokens[4].in_directive);
    EXPECT_EQ(std::pair(tokens[4].where.line, tokens[4].where.column), std::pair(4, 6));
  }
}

TEST(ShaderTokens, DeclarationsKnowTheirNames) {
  Tokens tokens = tokens_of(
      "uniform float a = f(b), c[2]; struct S { int d; } e; vec2 g(int h) { int i; } float j : k = l;",
      nullptr);
  std::vector<std::string> names;
  for (const Declaration& declaration : declarations_in(tokens)) {
    for (const Token* name : declaration.names)
      names.push_back(name->text + (declaration.is_function ? "()" : ""));
  }
  EXPECT_THAT(names, testing::ElementsAre("a", "c", "g()", "j"));
}

}  // namespace

}  // namespace fxreel::test
