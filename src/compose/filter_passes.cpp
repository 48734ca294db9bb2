#include "compose/filter_passes.hpp"

#include "base/maths.hpp"
#include "compose/blur_passes.hpp"

namespace fxreel {
namespace {

/// Works a kernel out, and makes its result the next input of a paint.
struct KernelPasses {
  shader::PyramidLevel operator()(const BlurKernel& kernel) const {
    return add_blur_passes(kernel, source, area, list).add_as_input(reader, 0);
  }

  /// Each pass takes four taps, four times as far apart as the last one's, so a few passes make a long line.
  shader::PyramidLevel operator()(const StreakKernel& kernel) const {
    constexpr int taps = 4;
    constexpr int most_samples = 1024;
    const BlurLevel whole{source, area.as_rect()};
    const int halvings = kernel.threshold ? 1 : 0;
    const double pixels = kernel.reach(area.as_rect()) + length(kernel.length) / 2;
    int samples = taps;
    while (samples < most_samples && (samples << halvings) < pixels) samples *= taps;

    clear_rim(source, area, list);
    BlurLevel from = whole;
    std::array levels{take_level(whole, halvings, list.targets), take_level(whole, halvings, list.targets)};
    for (int stride = 1; stride < samples; stride *= taps) {
      DrawPass pass = transfer_pass(from.target, levels[0].target, levels[0].area(), {});
      pass.paint.inputs.clear();
      shader::Streak streak{.level = from.add_as_input(pass.paint, halvings),
                            .threshold = stride == 1 ? kernel.threshold : std::nullopt};
      const double shrink = from.halvings == 0 ? 1 : 0.5;
      double total = 0;
      for (int tap = 0; tap < taps; ++tap) {
        const double share = static_cast<double>(tap * stride) / samples;
        const double scale = maths::pow(kernel.zoom, share);
        const Vec2 offset =
            kernel.center * (1 - scale) + kernel.length * ((tap - (taps - 1) / 2.0) * stride / samples);
        total += streak.taps
                     .emplace_back(shader::Streak::Tap{scale * streak.level.scale, offset * shrink,
                                                       maths::pow(kernel.falloff, share)})
                     .weight;
      }
      for (shader::Streak::Tap& tap : streak.taps) tap.weight /= total;
      pass.paint.inputs.front().reach = kernel.reach(area.as_rect()) * shrink;
      pass.paint.shader = std::move(streak);
      clear_rim(pass.target, pass.area, list);
      list.add(std::move(pass));
      from = levels[0];
      std::swap(levels[0], levels[1]);
    }
    return from.add_as_input(reader, 0);
  }

  /// The nearest point of the contour is found along the rows and then along the columns.
  shader::PyramidLevel operator()(const DilationKernel& kernel) const {
    using enum shader::Dilation::Stage;
    const BlurLevel whole{source, area.as_rect()};
    const BlurLevel result = take_level(whole, 0, list.targets);
    const BlurLevel spare = take_level(whole, 0, list.targets);
    const auto add = [&](shader::Dilation::Stage stage, const BlurLevel& from, const BlurLevel& to) {
      DrawPass pass =
          transfer_pass(from.target, to.target, area, shader::Dilation{stage, kernel, area.as_rect()});
      pass.paint.inputs.front().reach = kernel.reach();
      list.add(std::move(pass));
    };
    add(contour, whole, result);
    add(rows, result, spare);
    add(columns, spare, result);
    clear_rim(result.target, area, list);
    return result.add_as_input(reader, 0);
  }

  shader::PyramidLevel operator()(const MosaicKernel& kernel) const {
    const PixelGrid& grid = kernel.grid;
    const auto in_cells = [&grid](Vec2 pixel) { return (pixel - grid.origin) * (1 / grid.cell); };
    const double spare = PixelGrid::period + 2;  // so that the size is steady as the origin moves
    const auto side = [&](int pixels) { return static_cast<int>(pixels / grid.cell + spare); };
    const RenderTarget cells =
        list.targets.take({side(source.size.width), side(source.size.height)}, Precision::half_floats);
    const PixelRect used =
        PixelRect::all_of(cells.size)
            .part_under(Rect{in_cells(area.as_rect().min), in_cells(area.as_rect().max)}.grown({1, 1}));
    DrawPass pass =
        transfer_pass(source, cells, used, shader::Cells{kernel, area.as_rect(), source.size.as_vector()});
    pass.paint.inputs.front().scale = grid.cell;
    pass.paint.inputs.front().reach = spare * grid.cell;
    list.add(std::move(pass));
    reader.inputs.push_back({cells.id, Sampling::nearest, 1 / grid.cell, spare});
    return {.size = cells.size.as_vector()};
  }

  const RenderTarget& source;
  const PixelRect& area;
  Paint& reader;
  PassList& list;
};

}  // namespace

DrawPass filter_pass(const Filter& filter, const RenderTarget& source, const PixelRect& known,
                     const Destination& destination, PassList& list) {
  DrawPass pass = transfer_pass(source, destination.target, destination.area, {});
  std::vector<Input>& inputs = pass.paint.inputs;
  shader::Filter steps{.steps = filter.steps, .area = known.as_rect()};
  if (filter.kernel) {
    steps.blurred = std::visit(KernelPasses{source, known, pass.paint, list}, *filter.kernel);
  } else if (filter.shift > 0) {
    clear_rim(source, known, list);
    inputs.front().sampling = Sampling::linear;
  }
  inputs.back().reach += filter.shift * inputs.back().scale;
  if (filter.table)
    inputs.resize(3, {.source = filter.table, .sampling = Sampling::linear, .wrap = Wrap::repeat});
  pass.paint.shader = std::move(steps);
  return pass;
}

}  // namespace fxreel
