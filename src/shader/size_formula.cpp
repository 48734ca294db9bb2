#include "shader/size_formula.hpp"

#include <muParser.h>

#include <cmath>

#include "base/failure.hpp"

namespace fxreel {

double SizeFormula::evaluate(std::map<std::string, double> variables) const try {
  mu::Parser parser;
  parser.DefineNameChars("$_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  parser.DefineFun(
      "floor", +[](double number) { return std::floor(number); });
  parser.DefineFun(
      "ceil", +[](double number) { return std::ceil(number); });
  parser.DefineFun(
      "round", +[](double number) { return std::round(number); });
  parser.DefineFun(
      "mod", +[](double number, double by) { return std::fmod(number, by); });
  parser.DefineFun(
      "pow", +[](double number, double to) { return std::pow(number, to); });
  for (auto& [name, number] : variables) {
    if (text.find("$" + name) != std::string::npos) parser.DefineVar("$" + name, &number);
  }
  parser.SetExpr(text);
  return parser.Eval();
} catch (const mu::Parser::exception_type& error) {
  throw Failure(Fault::input, error.GetMsg());
}

}  // namespace fxreel
