#include "sprites/aseprite_picture.hpp"

#include <algorithm>
#include <tuple>

#include "base/job_context.hpp"
#include "media/image/image_file.hpp"
#include "media/image/packed_bytes.hpp"
#include "sprites/aseprite_blend.hpp"

namespace fxreel {
namespace {

class AsepritePainter {
 public:
  AsepritePainter(const AsepriteFile& file, std::size_t frame) : file_(file), frame_(file.frames[frame]) {}

  /// What lies in a group that is drawn apart, or without one all of the frame. Straight alpha.
  Image members_of(std::optional<std::size_t> group) const {
    std::vector<std::tuple<std::int64_t, int, std::size_t>> order;
    for (std::size_t i = group ? *group + 1 : 0; i < file_.layers.size(); ++i) {
      const AsepriteFile::Layer& layer = file_.layers[i];
      const auto cel = frame_.cels.find(i);
      if (!layer.is_shown || holder_of(layer) != group ||
          (layer.is_group ? !is_apart(layer) : cel == frame_.cels.end()))
        continue;
      const int z_index = layer.is_group ? 0 : cel->second.z_index;
      order.emplace_back(static_cast<std::int64_t>(i) + z_index, z_index, i);
    }
    std::sort(order.begin(), order.end());
    Image image(file_.size);
    for (const auto& [rank, z_index, index] : order) {
      throw_if_stopped();
      const AsepriteFile::Layer& layer = file_.layers[index];
      if (layer.is_group) {
        lay_over(image, members_of(index), {}, layer.opacity, layer.blend);
        continue;
      }
      const AsepriteFile::Cel& cel = frame_.cels.at(index);
      lay_over(image, cel.tiles ? tiles_of(cel, layer) : pixels_of(cel.data, cel.is_packed, cel.size, layer),
               cel.corner, cel.opacity * layer.opacity, layer.blend);
    }
    return image;
  }

 private:
  static bool is_apart(const AsepriteFile::Layer& group) { return group.opacity < 1 || group.blend != 0; }

  std::optional<std::size_t> holder_of(const AsepriteFile::Layer& layer) const {
    return !layer.parent || is_apart(file_.layers[*layer.parent]) ? layer.parent
                                                                  : holder_of(file_.layers[*layer.parent]);
  }

  static void lay_over(Image& image, const Image& top, PixelSize corner, double opacity, std::uint32_t mode) {
    const PixelRect part =
        PixelRect::all_of(image.size())
            .part_under(PixelRect{corner.width, corner.height, top.width(), top.height()}.as_rect());
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (int x = part.x; x < part.x + part.width; ++x)
        image.at(x, y) = blended(image.at(x, y), top.at(x - corner.width, y - corner.height), opacity, mode);
    }
  }

  static std::string bytes_of(std::string_view data, bool is_packed, std::size_t count) {
    std::string bytes = is_packed ? unpacked(data, count) : std::string(data);
    if (bytes.size() < count) refuse_short_image("Aseprite");
    return bytes;
  }

  Image pixels_of(std::string_view data, bool is_packed, PixelSize size,
                  const AsepriteFile::Layer& layer) const {
    const std::string bytes = bytes_of(data, is_packed, size.area() * file_.pixel_bytes);
    Image image(size);
    for (std::size_t i = 0; i < size.area(); ++i) {
      const auto at = [&](std::size_t channel) {
        return static_cast<std::uint8_t>(bytes[i * file_.pixel_bytes + channel]);
      };
      if (file_.pixel_bytes > 1) {
        image.pixels()[i] =
            file_.pixel_bytes == 4 ? Pixel{at(0), at(1), at(2), at(3)} : Pixel{at(0), at(0), at(0), at(1)};
      } else if (at(0) != file_.clear_index || layer.is_background) {
        image.pixels()[i] = frame_.palette->at(at(0));
      }
    }
    return image;
  }

  Image tiles_of(const AsepriteFile::Cel& cel, const AsepriteFile::Layer& layer) const {
    if (!file_.tilesets.contains(layer.tileset))
      refuse_image("a tileset is not in the file, which is not supported");
    const auto& [tile, count, data] = file_.tilesets.at(layer.tileset);
    const Image strip = pixels_of(data, true, {tile.width, tile.height * static_cast<int>(count)}, layer);
    const std::string bytes = bytes_of(cel.data, true, cel.size.area() * 4);
    const auto side = [](int tiles, int pixels) {
      return static_cast<std::uint64_t>(tiles) * static_cast<std::uint64_t>(pixels);
    };
    Image image(checked_image_size(side(cel.size.width, tile.width), side(cel.size.height, tile.height)));
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const std::size_t cell =
            PixelSize{cel.size.width, y / tile.height}.area() + static_cast<std::size_t>(x / tile.width);
        const std::uint32_t entry = ImageBytes(bytes, "Aseprite").little(4 * cell, 4);
        int across = (entry & cel.tiles->flip_x) != 0 ? tile.width - 1 - x % tile.width : x % tile.width;
        int down = (entry & cel.tiles->flip_y) != 0 ? tile.height - 1 - y % tile.height : y % tile.height;
        if ((entry & cel.tiles->swap_axes) != 0) std::swap(across, down);
        const std::uint32_t number = entry & cel.tiles->number;
        if (number < count && across < tile.width && down < tile.height)
          image.at(x, y) = strip.at(across, static_cast<int>(number) * tile.height + down);
      }
    }
    return image;
  }

  const AsepriteFile& file_;
  const AsepriteFile::Frame& frame_;
};

}  // namespace

Image picture_of(const AsepriteFile& file, std::size_t frame) {
  Image image = AsepritePainter(file, frame).members_of(std::nullopt);
  premultiply(image);
  return image;
}

}  // namespace fxreel
