#include "cli/stats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/names.hpp"

namespace fxreel {
namespace {

constexpr std::array stages_of_layers{Work::simulate, Work::sample, Work::draw, Work::splat};

struct Costs {
  std::string layer;
  std::map<Work, double> milliseconds;
  double total = 0;

  void add(Work work, double more) {
    milliseconds[work] += more;
    total += more;
  }
  double of(Work work) const { return milliseconds.contains(work) ? milliseconds.at(work) : 0; }
};

struct CostSummary {
  CostSummary(const Profiler& sheet, std::size_t frames) {
    const double per_frame = 1000 / static_cast<double>(std::max<std::size_t>(frames, 1));
    for (const auto& [layer, times] : sheet.times()) {
      Costs costs{.layer = layer};
      for (const auto& [work, seconds] : times) {
        costs.add(work, seconds * per_frame);
        all.add(work, seconds * per_frame);
      }
      if (!layer.empty()) layers.push_back(std::move(costs));
    }
    std::ranges::stable_sort(layers, std::greater(), &Costs::total);
  }

  Costs all;
  std::vector<Costs> layers;
};

Value costs_value(const Costs& costs) {
  const auto rounded = [](double milliseconds) { return std::round(milliseconds * 1000) / 1000; };
  Value::Object figures;
  for (const auto& [work, milliseconds] : costs.milliseconds)
    figures.emplace_back(name_of(work), rounded(milliseconds));
  figures.emplace_back("total", rounded(costs.total));
  return figures;
}

}  // namespace

std::string stats_table(const Profiler& sheet, std::size_t frames) {
  const CostSummary summary(sheet, frames);
  std::string text = fmt::format("{:<10}{:>12}\n", "stage", "ms a frame");
  for (const auto& [work, milliseconds] : summary.all.milliseconds)
    text += fmt::format("{:<10}{:>12.2f}\n", name_of(work), milliseconds);

  text += "\n";
  for (const Work work : stages_of_layers) text += fmt::format("{:>10}", name_of(work));
  text += "  layer";
  constexpr std::size_t most_rows = 20;
  for (const Costs& costs : std::span(summary.layers).first(std::min(most_rows, summary.layers.size()))) {
    text += "\n";
    for (const Work work : stages_of_layers) text += fmt::format("{:>10.2f}", costs.of(work));
    text += "  " + costs.layer;
  }
  if (summary.layers.size() > most_rows)
    text += fmt::format("\nand {} cheaper layers, which --json lists", summary.layers.size() - most_rows);
  return text;
}

Value stats_value(const Profiler& sheet, std::size_t frames) {
  const CostSummary summary(sheet, frames);
  Value::Object layers;
  for (const Costs& costs : summary.layers) layers.emplace_back(costs.layer, costs_value(costs));
  return Value::Object{{"unit", "ms a frame"}, {"stages", costs_value(summary.all)}, {"layers", layers}};
}

}  // namespace fxreel
