#include "effects/grid_effect.hpp"

#include <fmt/format.h>

namespace fxreel {
namespace {

/// Makes a lap hold a whole number of them.
void fit_waves(double& waves, LoopFit& fit, const Seam& seam) {
  const double played = seam.end->progress - seam.start->progress;
  const double in_a_lap = waves * played;
  if (std::abs(in_a_lap - std::round(in_a_lap)) < Seam::tolerance) return;
  const double fitted = LoopFit::whole(in_a_lap) / played;
  fit.report_rounding("waves", waves, fitted, Unit::none);
  waves = fitted;
}

}  // namespace

void GridEffect::describe(Table& table) {
  table.add("grid", grid_, "How many cells it has, as [columns, rows].")
      .items({2, 2})
      .within(1, limits::grid_cells);
}

void PointEffect::describe(Table& table) {
  GridEffect::describe(table);
  table.add("border", border_,
            "What shows where the edge moves in. With `clamp` or `mirror` the picture keeps its outline.");
}

void PointEffect::deform(const EffectMoment& moment, Mesh& mesh) const {
  mesh.move_points([shift = displacement(moment, mesh.size())](MeshPoint point, Vec2 rest) {
    point.position = point.position + shift(point.position.xy(), rest);
    return point;
  });
}

void Amplitude::declare(Table& table, std::string_view sentence, Unit unit, double most) {
  table.add("amplitude", peak, sentence).unit(unit).within(-most, most);
  table.add("envelope", envelope,
            "Makes the amplitude swell from nothing, die away, or both, over each play.");
  table.add("envelope_power", power, "Bends the envelope, which is straight at 1.").within(0.01, 100);
}

double Amplitude::envelope_at(const Playhead& playhead) const {
  double height = playhead.through;
  switch (envelope) {
    case Envelope::none: return 1;
    case Envelope::in: break;
    case Envelope::out: height = 1 - height; break;
    case Envelope::in_out: height = 1 - std::abs(2 * height - 1); break;
  }
  return maths::pow(height, power);
}

bool Amplitude::carries_over(const Seam& seam, LoopFit& fit) const {
  constexpr double faint = 1e-3;
  const auto strength = [&](const std::optional<Playhead>& playhead, Seconds time) {
    return playhead && peak.at(time) != 0 ? envelope_at(*playhead) : 0;
  };
  const double last = strength(seam.end, fit.lap_start() + fit.period());
  const double first = strength(seam.start, fit.lap_start());
  if (std::abs(last - first) < faint) return std::min(last, first) >= faint;
  fit.refuse(fmt::format(R"(its strength is {:.0f}% at the end but {:.0f}% at the start; )"
                         R"("envelope": "in_out" would even that out)",
                         last * 100, first * 100));
  return false;
}

void Wave::fit_to_loop(LoopFit& fit, const Seam& seam) {
  if (amplitude.carries_over(seam, fit)) fit_waves(waves, fit, seam);
}

void fit_swing_to_loop(const Amplitude& amplitude, double& waves, LoopFit& fit, const Seam& seam) {
  const auto rests = [waves](const std::optional<Playhead>& playhead) {
    return !playhead || std::abs(maths::heading(360 * waves * playhead->progress).y) < Seam::tolerance;
  };
  if (!seam.is_crossed && rests(seam.end) && rests(seam.start)) return;
  if (amplitude.carries_over(seam, fit)) fit_waves(waves, fit, seam);
}

void declare_waves(Table& table, double& waves) {
  table.add("waves", waves, "How many times it swings to and fro in one play.");
}

void declare_wavelength(Table& table, Animated<double>& wavelength, std::string_view sentence) {
  table.add("wavelength", wavelength, sentence).unit(Unit::points).within(0.01, limits::coordinate);
}

void Wave::declare(Table& table, std::string_view amplitude_sentence) {
  amplitude.declare(table, amplitude_sentence);
  declare_waves(table, waves);
  declare_wavelength(table, wavelength, "From crest to crest.");
}

Wave::Profile Wave::at(const EffectMoment& moment) const {
  return {amplitude.at(moment), waves * moment.progress, 1 / wavelength.at(moment.time)};
}

void Center::declare(Table& table) {
  table.add("center", place, "From the grid's bottom left, or in percent of the grid. A z has no effect.")
      .unit(Unit::points)
      .otherwise("the middle");
}

}  // namespace fxreel
