#include "sprites/aseprite_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/limits.hpp"
#include "base/spelling.hpp"
#include "base/utf8.hpp"
#include "media/image/image_file.hpp"

namespace fxreel {
namespace {

constexpr std::string_view aseprite = "Aseprite";

/// Reads little-endian fields in turn.
class FieldCursor {
 public:
  explicit FieldCursor(std::string_view bytes) : bytes_(bytes, aseprite), size_(bytes.size()) {}

  std::uint32_t byte() { return number(1); }
  std::uint32_t word() { return number(2); }
  std::uint32_t double_word() { return number(4); }
  int signed_word() { return static_cast<std::int16_t>(word()); }
  std::string_view take(std::size_t count) { return bytes_.part(std::exchange(at_, at_ + count), count); }
  std::string_view rest() { return take(size_ - at_); }
  std::string text() { return composed(valid_utf8(take(word()))); }

  PixelSize sides() {
    const std::uint32_t width = word();
    return checked_image_size(width, word());
  }

  /// What follows a length that counts itself.
  FieldCursor block() {
    const std::uint32_t length = double_word();
    if (length < 6) refuse_damaged_image(aseprite, "a chunk has no length");
    return FieldCursor(take(length - 4));
  }

 private:
  std::uint32_t number(std::size_t length) { return bytes_.little(std::exchange(at_, at_ + length), length); }

  ImageBytes bytes_;
  std::size_t size_;
  std::size_t at_ = 0;
};

class AsepriteReader {
 public:
  explicit AsepriteReader(AsepriteFile& file) : file_(file) {}

  void read(FieldCursor all) {
    FieldCursor header(all.take(128));
    header.double_word();
    if (header.word() != 0xa5e0) refuse_image("it is not an Aseprite file");
    frame_count_ = header.word();
    file_.size = header.sides();
    const std::uint32_t depth = header.word();
    if (frame_count_ == 0 || (depth != 8 && depth != 16 && depth != 32))
      refuse_damaged_image(aseprite, "its header is wrong");
    file_.pixel_bytes = depth / 8;
    flags_ = header.double_word();
    const std::uint32_t usual_milliseconds = header.word();
    header.take(8);
    file_.clear_index = header.byte();
    while (file_.frames.size() < frame_count_) read_frame(all.block(), usual_milliseconds);
  }

 private:
  void read_frame(FieldCursor frame, std::uint32_t usual_milliseconds) {
    if (frame.word() != 0xf1fa)
      refuse_damaged_image(aseprite, fmt::format("frame {} has no mark", file_.frames.size() + 1));
    const std::uint32_t short_count = frame.word();
    const std::uint32_t milliseconds = frame.word();
    frame.take(2);
    const std::uint32_t long_count = frame.double_word();
    file_.frames.push_back({std::max(milliseconds > 0 ? milliseconds : usual_milliseconds, 1U) / 1000.0});
    has_new_palette_ = false;
    for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left)
      read_chunk(frame.block());
    file_.frames.back().palette = palette_;
  }

  void read_chunk(FieldCursor chunk) {
    switch (chunk.word()) {
      case 0x0004: return read_old_palette(chunk, 255);
      case 0x0011: return read_old_palette(chunk, 63);
      case 0x2004: return read_layer(chunk);
      case 0x2005: return read_cel(chunk);
      case 0x2018: return read_tags(chunk);
      case 0x2019: return read_palette(chunk);
      case 0x2023: return read_tileset(chunk);
      default: return;
    }
  }

  /// Earlier frames keep the colours that they had. An index is a byte.
  std::vector<Pixel>& palette_to_change() {
    palette_ = std::make_shared<std::vector<Pixel>>(*palette_);
    return *palette_;
  }

  void read_old_palette(FieldCursor chunk, std::uint32_t top) {
    if (has_new_palette_) return;
    std::vector<Pixel>& palette = palette_to_change();
    std::size_t index = 0;
    for (std::uint32_t packets = chunk.word(); packets > 0; --packets) {
      index += chunk.byte();
      for (std::uint32_t left = (chunk.byte() + 255) % 256 + 1; left > 0; --left, ++index) {
        const auto level = [&] { return byte_level(std::min(chunk.byte(), top), top); };
        const Pixel color{level(), level(), level(), 255};
        if (index < palette.size()) palette[index] = color;
      }
    }
  }

  void read_palette(FieldCursor chunk) {
    has_new_palette_ = true;
    std::vector<Pixel>& palette = palette_to_change();
    chunk.double_word();
    const std::size_t first = chunk.double_word();
    const std::size_t last = chunk.double_word();
    chunk.take(8);
    for (std::size_t index = first; index <= last && index < palette.size(); ++index) {
      const bool has_name = (chunk.word() & 1U) != 0;
      const auto level = [&] { return static_cast<std::uint8_t>(chunk.byte()); };
      palette[index] = {level(), level(), level(), level()};
      if (has_name) chunk.text();
    }
  }

  void read_layer(FieldCursor chunk) {
    constexpr std::uint32_t visible = 1;
    constexpr std::uint32_t background = 8;
    constexpr std::uint32_t reference = 64;
    const std::uint32_t flags = chunk.word();
    const std::uint32_t type = chunk.word();
    const std::size_t level = chunk.word();
    if (level > groups_.size() || level > limits::json_depth)
      refuse_damaged_image(aseprite, "a layer lies in no group");
    groups_.resize(level);
    chunk.take(4);
    AsepriteFile::Layer layer{.is_shown = (flags & (visible | reference)) == visible,
                              .is_group = type == 1,
                              .is_background = (flags & background) != 0};
    const std::uint32_t blend = chunk.word();
    const double opacity = chunk.byte() / 255.0;
    // The file's flags say whether layers, and whether groups, have these.
    if (!layer.is_group || (flags_ & 2U) != 0) {
      layer.blend = blend;
      layer.opacity = (flags_ & 1U) != 0 ? opacity : 1;
    }
    chunk.take(3);
    chunk.text();
    if (type == 2) layer.tileset = chunk.double_word();
    if (level > 0) layer.parent = groups_.back();
    if (layer.parent) layer.is_shown = layer.is_shown && file_.layers[*layer.parent].is_shown;
    if (layer.is_group) groups_.push_back(file_.layers.size());
    file_.layers.push_back(layer);
  }

  void read_cel(FieldCursor chunk) {
    const std::size_t layer = chunk.word();
    if (layer >= file_.layers.size()) refuse_damaged_image(aseprite, "a cel lies on no layer");
    AsepriteFile::Cel cel{.corner = {chunk.signed_word(), chunk.signed_word()},
                          .opacity = chunk.byte() / 255.0};
    const std::uint32_t type = chunk.word();
    cel.z_index = chunk.signed_word();
    chunk.take(5);
    if (type == 1) {
      const std::size_t frame = chunk.word();
      if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(layer)) return;
      const AsepriteFile::Cel& linked = file_.frames[frame].cels.at(layer);
      cel = {cel.corner, cel.opacity, cel.z_index, linked.size, linked.data, linked.is_packed, linked.tiles};
    } else {
      cel.size = chunk.sides();
      cel.is_packed = type != 0;
      if (type == 3) {
        if (chunk.word() != 32) refuse_image("its tiles are not of 32 bits, which is not supported");
        cel.tiles = {chunk.double_word(), chunk.double_word(), chunk.double_word(), chunk.double_word()};
        chunk.take(10);
      }
      cel.data = chunk.rest();
    }
    file_.frames.back().cels[layer] = cel;
  }

  void read_tags(FieldCursor chunk) {
    std::uint32_t left = chunk.word();
    for (chunk.take(8); left > 0; --left) {
      const std::size_t first = chunk.word();
      const std::size_t last = chunk.word();
      const std::uint32_t direction = std::min(chunk.byte(), 3U);
      const std::uint32_t passes = chunk.word();
      chunk.take(10);
      SpriteSource::Tag& tag = file_.tags.emplace_back(tag_between(chunk.text(), first, last, frame_count_));
      tag.direction = static_cast<SpriteSource::Direction>(direction);
      tag.passes = static_cast<int>(passes);
      if ((tagged_ += tag.frames.size()) > limits::tagged_frames)
        refuse_image(
            fmt::format("its tags hold more than {} frames, which is the limit", limits::tagged_frames));
    }
  }

  void read_tileset(FieldCursor chunk) {
    const std::uint32_t id = chunk.double_word();
    const std::uint32_t flags = chunk.double_word();
    AsepriteFile::Tileset tileset{.count = chunk.double_word()};
    tileset.tile = chunk.sides();
    chunk.take(16);
    chunk.text();
    if ((flags & 1U) != 0) chunk.take(8);
    if ((flags & 2U) == 0 || tileset.count == 0)
      return;  // it is in another file, which a cel that needs it reports
    checked_image_size(static_cast<std::uint64_t>(tileset.tile.width),
                       static_cast<std::uint64_t>(tileset.tile.height) * tileset.count);
    tileset.data = chunk.take(chunk.double_word());
    file_.tilesets[id] = tileset;
  }

  AsepriteFile& file_;
  std::size_t frame_count_ = 0;
  std::uint32_t flags_ = 0;
  std::vector<std::size_t> groups_;  // around the last layer
  std::shared_ptr<std::vector<Pixel>> palette_ = std::make_shared<std::vector<Pixel>>(256);
  bool has_new_palette_ = false;
  std::size_t tagged_ = 0;
};

}  // namespace

AsepriteFile::AsepriteFile(std::shared_ptr<const FileBytes> bytes) : source(std::move(bytes)) {
  AsepriteReader(*this).read(FieldCursor(source->bytes));
}

}  // namespace fxreel
