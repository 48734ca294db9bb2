#include "world/loop_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/names.hpp"
#include "world/lifetime.hpp"

namespace fxreel {
namespace {

std::string measure_to(int figures, double number, Unit unit) {
  const int whole_figures = std::abs(number) < 1 ? 0 : static_cast<int>(std::log10(std::abs(number))) + 1;
  std::string text = fmt::format("{:.{}g}", number, std::max(figures, whole_figures + 1));
  if (unit == Unit::none) return text;
  return text + " " + (unit == Unit::per_second ? "a second" : name_of(unit));
}

constexpr int usual_figures = 4;

}  // namespace

std::string measure(double number, Unit unit) { return measure_to(usual_figures, number, unit); }

LoopFit::LoopFit(const Scene& scene, std::optional<LayerId> layer, std::optional<std::size_t> effect,
                 LoopReport& report)
    : scene_(scene),
      layer_(layer),
      effect_(effect),
      report_(report),
      lap_start_(layer ? 0 - lifetime_of(scene, *layer).clock_zero : 0) {}

double LoopFit::whole(double times_a_lap) {
  return times_a_lap == 0 ? 0 : std::copysign(std::max(1.0, std::round(std::abs(times_a_lap))), times_a_lap);
}

double LoopFit::rate(std::string_view key, double per_second) {
  const double fitted = whole(per_second * period()) / period();
  report_rounding(key, per_second, fitted, Unit::per_second);
  return fitted;
}

Seconds LoopFit::interval(std::string_view key, Seconds length) {
  const Seconds fitted = period() / whole(period() / length);
  report_rounding(key, length, fitted, Unit::seconds);
  return fitted;
}

void LoopFit::report_rounding(std::string_view key, double from, double to, Unit unit) {
  if (std::abs(to - from) <= 1e-5 * std::abs(from)) return;
  const int figures = measure(from, unit) == measure(to, unit) ? 2 * usual_figures : usual_figures;
  report_change(key, measure_to(figures, from, unit) + " becomes " + measure_to(figures, to, unit));
  report_.changes.back().rounding = to / from;
}

void LoopFit::report_change(std::string_view key, std::string message) {
  report_.changes.push_back({layer_, effect_, std::string(key), std::move(message)});
}

void LoopFit::refuse(std::string reason) {
  report_.obstacles.push_back({layer_, effect_, "", std::move(reason)});
}

void Layer::fit_to_loop(LoopFit& fit) {
  fit.refuse(traits().stage == StepStage::closed_form
                 ? "it plays on by itself, and has no way to return to its start"
                 : "where it is depends on all that has happened to it before");
}

void Effect::fit_to_loop(LoopFit& fit, const Seam& seam) {
  const double last = seam.end ? seam.end->progress : 0;
  const double first = seam.start ? seam.start->progress : 0;
  if (std::abs(last - first) < Seam::tolerance) return;
  fit.refuse(fmt::format(R"(its progress is {:.0f}% at the end but {:.0f}% at the start; )"
                         R"("repeat": "ping_pong" would bring it back)",
                         last * 100, first * 100));
}

}  // namespace fxreel
