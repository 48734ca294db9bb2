#include "compose/tiling.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "base/failure.hpp"
#include "draw/projection.hpp"
#include "raster/path_mask.hpp"

namespace fxreel {
namespace {

/// A window of twice a tile's side, with the widest blur's taps around it, must fit a texture.
constexpr int tiles_to_largest_side = 4;
/// Pixels around a place that a linear tap may touch, with rounding, and the mirroring of a partial texel.
constexpr double tap_margin = 3;

/// Tiles and windows have ids above those of whole targets, in a range for each number.
RenderTargetId numbered_id(RenderTargetId id, std::int64_t number) {
  return static_cast<RenderTargetId>(static_cast<std::int64_t>(id) + (number + 1) * (std::int64_t{1} << 32));
}

bool fits_one_texture(const RenderTarget& target, int largest_side) {
  constexpr std::size_t most_bytes = (std::size_t{1} << 31U) - 1;  // llvmpipe's limit

  return std::max(target.size.width, target.size.height) <= largest_side &&
         target.size.area() * texel_bytes(target.precision) <= most_bytes;
}

/// An area, cut along a grid of squares.
std::vector<PixelRect> cut_into(int side, const PixelRect& area) {
  std::vector<PixelRect> pieces;
  if (area.empty()) return pieces;
  for (int y = area.y / side * side; y < area.y + area.height; y += side) {
    for (int x = area.x / side * side; x < area.x + area.width; x += side)
      pieces.push_back(area.part_under(PixelRect{x, y, side, side}.as_rect()));
  }
  return pieces;
}

/// The fractions of the off-screen picture that a triangle of a mesh reads.
Rect sources_of(const shader::Warp& warp, const std::array<Vertex, 3>& triangle) {
  Rect fractions = Rect::nothing();
  for (const Vertex& corner : triangle) {
    const Vec2 place{corner.u, corner.v};
    fractions.include(place);
    if (const std::optional<Vec2>& rim = warp.inset)
      fractions.include(
          Vec2{std::clamp(place.x, rim->x, 1 - rim->x), std::clamp(place.y, rim->y, 1 - rim->y)});
  }
  Rect sources = Rect::nothing();
  for (const Vec2 corner : fractions.corners()) {
    const Vec3 place = warp.axes[0] * corner.x + warp.axes[1] * corner.y + warp.axes[2];
    if (place.z < nearest_w) return everywhere;
    sources.include(place.xy() * (1 / place.z));
  }
  return sources;
}

class Tiler {
 public:
  Tiler(int largest_side, WrittenTargets& written)
      : largest_side_(largest_side), side_(largest_side / tiles_to_largest_side), written_(written) {}

  Plan run(const Plan& plan) && {
    for (const Pass& pass : plan.passes) {
      written_[target_of(pass).id] = target_of(pass);
      std::visit([this](const auto& each) { add(each); }, pass);
    }
    if (plan.result.empty()) return {std::move(passes_)};
    const RenderTarget& result = plan.result.front();
    if (!is_tiled(result)) return {std::move(passes_), {result}};
    std::vector<RenderTarget> tiles;
    for (const PixelRect& piece : pieces_of(result.held())) tiles.push_back(holder_of(result, piece));
    return {std::move(passes_), std::move(tiles)};
  }

 private:
  bool is_tiled(const RenderTarget& target) const { return !fits_one_texture(target, largest_side_); }

  /// An area, cut along the borders of tiles.
  std::vector<PixelRect> pieces_of(const PixelRect& area) const { return cut_into(side_, area); }

  int number_of(const RenderTarget& target, const PixelRect& piece) const {
    return piece.y / side_ * (target.size.width / side_ + 1) + piece.x / side_;
  }

  /// The tile in which a piece lies, or else the whole target.
  RenderTarget holder_of(const RenderTarget& target, const PixelRect& piece) const {
    if (!is_tiled(target)) return target;
    const PixelRect tile{piece.x / side_ * side_, piece.y / side_ * side_, side_, side_};
    return {numbered_id(target.id, number_of(target, piece)), target.size, target.precision,
            target.held().part_under(tile.as_rect())};
  }

  /// Copies a part of a tiled target into one texture, which lasts until the next with this number.
  RenderTargetId gather(const RenderTarget& source, const Rect& part, int number) {
    constexpr RenderTargetId windows_id{1 << 30};
    const RenderTarget window{numbered_id(windows_id, number), source.size, source.precision,
                              source.held().part_under(part)};
    for (const PixelRect& piece : pieces_of(window.held()))
      passes_.emplace_back(CopyPass{holder_of(source, piece), window, piece});
    return window.id;
  }

  /// The target behind an input, if it is tiled.
  std::optional<RenderTarget> tiled_source(const Input& input) const {
    const auto* id = std::get_if<RenderTargetId>(&input.source);
    if (id == nullptr || !is_tiled(written_.at(*id))) return std::nullopt;
    return written_.at(*id);
  }

  void add(const ClearPass& pass) {
    for (const PixelRect& piece : pieces_of(pass.area))
      passes_.emplace_back(ClearPass{holder_of(pass.target, piece), piece, pass.color});
  }

  void add(const CopyPass& pass) {
    for (const PixelRect& piece : pieces_of(pass.area))
      passes_.emplace_back(CopyPass{holder_of(pass.from, piece), holder_of(pass.to, piece), piece});
  }

  void add(const PatchPass& pass) {
    for (const PixelRect& piece : pieces_of(pass.area))
      passes_.emplace_back(PatchPass{holder_of(pass.target, piece), piece, pass.edits});
  }

  void add(const DrawPass& pass) {
    const auto is_whole = [this](const Input& input) { return !tiled_source(input); };
    const bool reads_whole = std::ranges::all_of(pass.paint.inputs, is_whole);
    if (reads_whole && !is_tiled(pass.target)) {
      passes_.emplace_back(pass);
    } else if (std::holds_alternative<shader::Straighten>(pass.paint.shader) ||
               (!reads_whole && std::holds_alternative<shader::User>(pass.paint.shader))) {
      throw Failure(Fault::host, fmt::format("a shader reads a picture that is too large for this GL driver, "
                                             "whose limit is {} pixels a side",
                                             largest_side_));
    } else if (!reads_whole && std::holds_alternative<shader::Warp>(pass.paint.shader)) {
      add_warp(pass, written_.at(std::get<RenderTargetId>(pass.paint.inputs.front().source)));
    } else {
      // A pass that shrinks its input much is cut finer, or what it gathers would not fit.
      int side = side_;
      for (const Input& input : pass.paint.inputs)
        side = static_cast<int>(std::clamp<double>(2 * side_ / input.scale, 1, side));
      for (const PixelRect& tile : pieces_of(pass.area)) {
        for (const PixelRect& piece : cut_into(side, tile)) add_piece(pass, piece);
      }
    }
  }

  void add_piece(const DrawPass& whole, const PixelRect& piece) {
    DrawPass pass = whole;
    pass.target = holder_of(whole.target, piece);
    pass.area = piece;
    if (std::holds_alternative<shader::Mask>(pass.paint.shader))
      pass.paint = cropped_mask_paint(whole.paint, whole.area, piece);
    int windows = 0;
    for (Input& input : pass.paint.inputs) {
      const std::optional<RenderTarget> source = tiled_source(input);
      if (!source) continue;
      const Rect under{piece.as_rect().min * input.scale, piece.as_rect().max * input.scale};
      input.source = gather(*source, under.grown(Vec2{1, 1} * (input.reach + tap_margin)), windows++);
    }
    passes_.emplace_back(std::move(pass));
  }

  /// A mesh may bring any part of its picture to any pixel. So its triangles are drawn in their order, once
  /// for each tile of the picture that they read, and each time show only that tile's share.
  void add_warp(const DrawPass& whole, const RenderTarget& source) {
    const Triangles& mesh = *std::get<std::shared_ptr<const Triangles>>(whole.geometry);
    const int side = (tiles_to_largest_side - 1) * side_;  // the fewer, the fewer draws
    const Vec2 size = source.size.as_vector();
    const auto tiles_read_by = [&](const std::array<Vertex, 3>& triangle) {
      const Rect fractions = sources_of(std::get<shader::Warp>(whole.paint.shader), triangle);
      // What lies beyond the picture reads its edge.
      const auto tile_at = [&](Vec2 pixel) {
        return Vec2{std::floor(std::clamp(pixel.x, 0.0, size.x - 1) / side),
                    std::floor(std::clamp(pixel.y, 0.0, size.y - 1) / side)};
      };
      return Rect{tile_at(fractions.min * size - Vec2{1, 1}) * side,
                  (tile_at(fractions.max * size + Vec2{1, 1}) + Vec2{1, 1}) * side};
    };
    std::map<int, RenderTargetId> windows;  // by the number of the tile
    Triangles run;
    Rect read = Rect::nothing();  // by the run
    const auto finish_run = [&] {
      const auto triangles = std::make_shared<const Triangles>(std::exchange(run, {}));
      for (const PixelRect& tile : cut_into(side, source.held().part_under(read))) {
        const auto [window, is_new] = windows.try_emplace(number_of(source, tile));
        if (is_new)
          window->second = gather(source, tile.as_rect().grown({tap_margin, tap_margin}), window->first);
        DrawPass pass = whole;
        pass.geometry = triangles;
        pass.paint.inputs.front().source = window->second;
        std::get<shader::Warp>(pass.paint.shader).share = share_of(tile, source.size);
        add_where_seen(std::move(pass));
      }
    };
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const std::array triangle{mesh.vertices[mesh.indices[first]], mesh.vertices[mesh.indices[first + 1]],
                                mesh.vertices[mesh.indices[first + 2]]};
      const Rect tiles = tiles_read_by(triangle);
      // Triangles that take several draws could change places if they shared them.
      if (tiles != read || read.size() != Vec2{1, 1} * side) finish_run();
      read = tiles;
      for (const Vertex& corner : triangle) {
        run.indices.push_back(static_cast<std::uint32_t>(run.vertices.size()));
        run.vertices.push_back(corner);
      }
    }
    finish_run();
  }

  /// In fractions of the picture. A tile at its edge also stands for all beyond.
  static Rect share_of(const PixelRect& tile, PixelSize picture) {
    const auto fraction = [](int at, int side) {
      if (at == 0) return everywhere.min.x;
      return at == side ? everywhere.max.x : static_cast<double>(at) / side;
    };
    return {{fraction(tile.x, picture.width), fraction(tile.y, picture.height)},
            {fraction(tile.x + tile.width, picture.width), fraction(tile.y + tile.height, picture.height)}};
  }

  /// For triangles whose inputs need no more gathering.
  void add_where_seen(DrawPass pass) {
    const RenderTarget target = pass.target;
    const Rect bounds = bounds_of(*std::get<std::shared_ptr<const Triangles>>(pass.geometry));
    for (const PixelRect& piece : pieces_of(pass.area.part_under(bounds))) {
      pass.target = holder_of(target, piece);
      pass.area = piece;
      passes_.emplace_back(pass);
    }
  }

  int largest_side_;
  int side_;  // of a tile
  WrittenTargets& written_;
  std::vector<Pass> passes_;
};

}  // namespace

Plan tiled(Plan plan, int largest_side, WrittenTargets& written) {
  const auto fits = [largest_side](const Pass& pass) {
    return fits_one_texture(target_of(pass), largest_side);
  };
  if (!std::ranges::all_of(plan.passes, fits)) return Tiler(largest_side, written).run(plan);
  for (const Pass& pass : plan.passes) written[target_of(pass).id] = target_of(pass);
  return plan;
}

}  // namespace fxreel
