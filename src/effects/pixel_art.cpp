#include "draw/filter_view.hpp"
#include "effects/filter_effect.hpp"
#include "effects/palette_file.hpp"
#include "param/codecs.hpp"
#include "param/named_file.hpp"

namespace fxreel {
namespace {

enum class CellColor { mean, center };
constexpr std::string_view names_of(CellColor) { return "mean center"; }

struct PixelateEffect final : FilterEffect {
  Animated<double> size = 4;
  CellColor sample = CellColor::mean;

  void describe(Table& table) override {
    table.add("size", size, "A cell's side, on a grid that is fixed to the canvas.")
        .unit(Unit::points)
        .within(0, 10'000);
    table.add("sample", sample,
              "A cell takes the mean of what it covers, or the colour at its middle. After a `palette` it is "
              "always that.");
    FilterEffect::describe(table);
  }

  FilterTraits filter_traits() const override { return {.is_pixel_art = true}; }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    const double cell = size.at(moment.time) * strength(moment) * view.pixels_per_canvas_point;
    if (cell <= view.grid.pixel) return {};
    constexpr double largest = 1e5;  // pixels
    const PixelGrid grid =
        PixelGrid::through(view.canvas_origin, std::min(cell, largest), static_cast<int>(view.grid.pixel));
    return {MosaicKernel{grid, sample == CellColor::mean && !view.has_palette}, {filter_step::Mosaic{grid}}};
  }
};

enum class PaletteAlpha { hard, soft };
constexpr std::string_view names_of(PaletteAlpha) { return "hard soft"; }

struct PaletteEffect final : FilterEffect {
  std::vector<Animated<Color>> colors;
  NamedFile<PaletteFile> file;
  std::variant<bool, Animated<double>> dither = false;
  PaletteAlpha alpha = PaletteAlpha::hard;
  Animated<double> alpha_threshold = 0.5;

  void describe(Table& table) override {
    table.add("colors", colors, "Every pixel becomes the nearest of these.")
        .items({1, limits::palette_colors})
        .otherwise("the file's");
    table
        .add("file", file,
             "A `.gpl`, `.hex`, `.pal`, `.act` or `.txt` palette, or an image that holds the colours.")
        .otherwise("none");
    table
        .add("dither", dither,
             "Mixes two colours, and fades the alpha, in an ordered pattern. A number weakens it.")
        .within(0, 1);
    table.add("alpha", alpha, "`hard` makes each pixel opaque or clear.");
    table.add("alpha_threshold", alpha_threshold, "The least alpha that becomes opaque.").within(0, 1);
    FilterEffect::describe(table);
  }

  void check(Findings& findings) const override {
    if (colors.empty() == !file.content)
      findings.error(colors.empty() ? "colors" : "file", R"(a palette needs either "colors" or a "file")");
  }

  FilterTraits filter_traits() const override { return {.is_pixel_art = true}; }

  Filter filter(const EffectMoment& moment, const FilterView& view) const override {
    filter_step::Palette step{.colors = file.content ? file.content->colors : std::vector<Color>(),
                              .grid = view.grid,
                              .share = strength(moment)};
    if (step.share <= 0) return {};
    for (const Animated<Color>& color : colors) step.colors.push_back(color.at(moment.time));
    const auto* amount = std::get_if<Animated<double>>(&dither);
    step.dither = amount != nullptr ? amount->at(moment.time) : static_cast<double>(std::get<bool>(dither));
    if (alpha == PaletteAlpha::hard) step.alpha_threshold = alpha_threshold.at(moment.time);
    if (view.grid.pixel == 1) return {.steps = {std::move(step)}};
    // Samples that chose different colours would average to one that is not in the palette.
    const PixelGrid pixels = PixelGrid::through({}, 0.0, static_cast<int>(view.grid.pixel));
    return {MosaicKernel{pixels}, {filter_step::Mosaic{pixels}, std::move(step)}};
  }
};

}  // namespace

std::vector<EffectType> pixel_art_effects() {
  return {
      EffectType::of<PixelateEffect>("pixelate", Idle::hold,
                                     "Turns the picture into square cells of one colour each."),
      EffectType::of<PaletteEffect>("palette", Idle::hold, "Limits the picture to a few colours."),
  };
}

}  // namespace fxreel
