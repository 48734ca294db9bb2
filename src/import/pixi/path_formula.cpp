#include "import/pixi/path_formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::pixi {
namespace {

// These go through `maths`, so that a path is the same on every machine.

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// Keeps from `maths` what it is not made for.
template <double (*function)(double)>
double guarded(double x) {
  return std::abs(x) < 1e12 ? function(x) : no_value;
}

double exponential(double x) { return std::isnan(x) ? x : maths::exp(std::clamp(x, -700.0, 700.0)); }
double logarithm(double x) { return x > 0 && std::isfinite(x) ? maths::log(x) : no_value; }
double arc_tangent(double y, double x) {
  return std::isfinite(x + y) ? maths::radians(maths::angle_of({x, y})) : no_value;
}

double power(double base, double exponent) {
  if (base == 0) return exponent == 0 ? 1 : 0;
  const double size = exponential(exponent * logarithm(std::abs(base)));
  if (base > 0) return size;
  return exponent != std::floor(exponent) ? no_value : std::fmod(exponent, 2) == 0 ? size : -size;
}

void define_math(mu::Parser& parser) {
  parser.ClearFun();
  parser.ClearConst();
  namespace known = std::numbers;
  for (const auto& [name, value] :
       std::initializer_list<std::pair<const char*, double>>{{"E", known::e},
                                                             {"LN2", known::ln2},
                                                             {"LN10", known::ln10},
                                                             {"LOG2E", known::log2e},
                                                             {"LOG10E", known::log10e},
                                                             {"PI", known::pi},
                                                             {"SQRT1_2", known::sqrt2 / 2},
                                                             {"SQRT2", known::sqrt2}})
    parser.DefineConst(name, value);

  const std::initializer_list<std::pair<const char*, double (*)(double)>> of_one{
      {"abs", [](double x) { return std::abs(x); }},
      {"acos", [](double x) { return arc_tangent(std::sqrt(1 - x * x), x); }},
      {"acosh", [](double x) { return logarithm(x + std::sqrt(x * x - 1)); }},
      {"asin", [](double x) { return arc_tangent(x, std::sqrt(1 - x * x)); }},
      {"asinh", [](double x) { return logarithm(x + std::sqrt(x * x + 1)); }},
      {"atan", [](double x) { return arc_tangent(x, 1); }},
      {"atanh", [](double x) { return logarithm((1 + x) / (1 - x)) / 2; }},
      {"cbrt", [](double x) { return std::copysign(power(std::abs(x), 1.0 / 3), x); }},
      {"ceil", [](double x) { return std::ceil(x); }},
      {"cos", guarded<maths::cos>},
      {"cosh", [](double x) { return (exponential(x) + exponential(-x)) / 2; }},
      {"exp", exponential},
      {"expm1", [](double x) { return exponential(x) - 1; }},
      {"floor", [](double x) { return std::floor(x); }},
      {"fround", [](double x) { return x; }},
      {"log", logarithm},
      {"log10", [](double x) { return logarithm(x) / known::ln10; }},
      {"log1p", [](double x) { return logarithm(1 + x); }},
      {"log2", [](double x) { return logarithm(x) / known::ln2; }},
      {"round", [](double x) { return std::floor(x + 0.5); }},
      {"sign", [](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }},
      {"sin", guarded<maths::sin>},
      {"sinh", [](double x) { return (exponential(x) - exponential(-x)) / 2; }},
      {"sqrt", [](double x) { return std::sqrt(x); }},
      {"tan", [](double x) { return guarded<maths::sin>(x) / guarded<maths::cos>(x); }},
      {"tanh", [](double x) { return 1 - 2 / (exponential(2 * x) + 1); }}};
  for (const auto& [name, function] : of_one) parser.DefineFun(name, function);

  parser.DefineFun("atan2", arc_tangent);
  parser.DefineFun("pow", power);
  parser.DefineFun(
      "hypot", +[](double x, double y) { return std::sqrt(x * x + y * y); });
  parser.DefineFun(
      "min", +[](const double* all, int count) { return *std::min_element(all, all + count); });
  parser.DefineFun(
      "max", +[](const double* all, int count) { return *std::max_element(all, all + count); });
  parser.DefineFun(
      "random", +[] { return 0.5; });  // all particles share the path
}

struct Formula {
  mu::Parser parser;
  double x = 0;
};

}  // namespace

std::function<double(double)> path_of(const Value& formula) {
  const std::string& text = *formula.text();
  const auto refuse = [&formula](std::string_view reason) {
    refuse_at(formula.where, fmt::format("path: {} is not a formula in x: {}", summary(formula), reason));
  };
  constexpr std::size_t longest = 2'000;
  if (text.size() > longest) refuse(fmt::format("it has more than {} characters", longest));
  if (text.find_first_of("=<>?:&|^\"") != std::string::npos) refuse("its operators are +, -, * and /");

  const auto compiled = std::make_shared<Formula>();
  try {
    define_math(compiled->parser);
    compiled->parser.DefineVar("x", &compiled->x);
    compiled->parser.SetExpr(replace_all(replace_all(text, "**", "^"), " ", ""));
    compiled->parser.Eval();
  } catch (const mu::Parser::exception_type& error) {
    refuse(error.GetMsg());
  }
  return [compiled](double x) {
    compiled->x = x;
    const double y = compiled->parser.Eval();
    return std::isfinite(y) ? std::clamp(y, -limits::coordinate, limits::coordinate) : 0;
  };
}

}  // namespace fxreel::pixi
