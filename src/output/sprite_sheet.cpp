#include "output/sprite_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/request_field.hpp"
#include "base/text.hpp"
#include "json/json.hpp"
#include "media/encode/clear_pixels.hpp"
#include "media/encode/png_writer.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {
namespace {

constexpr std::string_view sheet_format_version = "1.0";

PixelSize padded(PixelSize size, int padding) {
  return {size.width + 2 * padding, size.height + 2 * padding};
}

std::size_t grid_columns(const SpriteSheetOptions& options, PixelSize cell, std::size_t count) {
  if (options.columns) return std::min(static_cast<std::size_t>(*options.columns), count);
  const double square = std::sqrt(static_cast<double>(count) * cell.height / cell.width);
  const int most = std::max(1, limits::output_side / cell.width);
  return std::min(static_cast<std::size_t>(std::min<double>(std::ceil(square), most)), count);
}

void check_sheet_size(std::size_t width, std::size_t height, std::size_t count) {
  if (std::max(width, height) <= limits::output_side) return;
  throw Failure(Fault::usage,
                fmt::format("a sprite sheet of these {} would be {}x{} pixels, and the limit is {} a side; "
                            "lower {} or {}, or choose {}",
                            counted(count, "frame"), width, height, limits::output_side, field::size,
                            field::fps, field::frames));
}

Value size_data(PixelSize size) { return Value::Object{{"w", size.width}, {"h", size.height}}; }

Value box_data(PixelSize corner, PixelSize size) {
  return Value::Object{{"x", corner.width}, {"y", corner.height}, {"w", size.width}, {"h", size.height}};
}

}  // namespace

void SpriteSheetOptions::check_fit(PixelSize frame, std::size_t count) const {
  const PixelSize cell = padded(frame, padding);
  const std::size_t across = grid_columns(*this, cell, count);
  check_sheet_size(across * static_cast<std::size_t>(cell.width),
                   (count + across - 1) / across * static_cast<std::size_t>(cell.height), count);
}

std::filesystem::path frame_data_path(const std::filesystem::path& sheet) {
  return std::filesystem::path(sheet).replace_extension(".json");
}

bool holds_frame_data(const std::filesystem::path& file) {
  const std::optional<Value> data = peek_at(file);
  const Value* meta = data ? data->find("meta") : nullptr;
  return meta != nullptr && data->find("frames") != nullptr && meta->text_at("app") == "fxreel";
}

SpriteSheetSink::Piece SpriteSheetSink::trimmed_piece(FrameNumber frame, const Image& image) {
  Rect used = Rect::nothing();
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y).a != 0) used.include(PixelSize{x, y}.as_vector());
    }
  }
  if (used.min.x > used.max.x) return {frame, Image({1, 1}), image.size(), {}, {}};
  // One clear pixel stays all round, so that a filtered edge still fades out as it did.
  used = intersection(used.grown({1, 1}), {{}, image.size().as_vector() - Vec2{1, 1}});
  const PixelSize margin{static_cast<int>(used.min.x), static_cast<int>(used.min.y)};
  Image part({static_cast<int>(used.size().x) + 1, static_cast<int>(used.size().y) + 1});
  for (int y = 0; y < part.height(); ++y)
    std::copy_n(&image.at(margin.width, margin.height + y), part.width(), part.row(y).begin());
  return {frame, std::move(part), image.size(), margin, {}};
}

Sink::Delivery SpriteSheetSink::prepare(FrameNumber frame, const Image& image) {
  Piece piece = options_.trim ? trimmed_piece(frame, image) : Piece{frame, image, image.size(), {}, {}};
  color_clear_pixels(piece.image);  // an engine that filters straight alpha mixes them into the edge
  return [this, piece = std::move(piece)]() mutable { pieces_.push_back(std::move(piece)); };
}

PixelSize SpriteSheetSink::pack() {
  const int padding = options_.padding;
  double area = 0;
  for (const Piece& piece : pieces_) area += static_cast<double>(padded(piece.image.size(), padding).area());
  const bool in_columns = !options_.trim || options_.columns;
  const std::size_t columns = grid_columns(options_, padded(pieces_.front().whole, padding), pieces_.size());
  const double row_width = std::min<double>(1.1 * std::sqrt(area), limits::output_side);

  PixelSize size;
  PixelSize next;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const PixelSize cell = padded(pieces_[i].image.size(), padding);
    if (in_columns ? i % columns == 0 : next.width + cell.width > row_width) next = {0, size.height};
    pieces_[i].place = {next.width + padding, next.height + padding};
    next.width += cell.width;
    size = {std::max(size.width, next.width), std::max(size.height, next.height + cell.height)};
  }
  check_sheet_size(static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height),
                   pieces_.size());
  return size;
}

void SpriteSheetSink::paint(const Piece& piece, Image& sheet) const {
  const int padding = options_.padding;
  for (int y = -padding; y < piece.image.height() + padding; ++y) {
    const std::span<const Pixel> row = piece.image.row(std::clamp(y, 0, piece.image.height() - 1));
    Pixel* out = &sheet.at(piece.place.width - padding, piece.place.height + y);
    out = std::fill_n(out, padding, row.front());
    out = std::copy(row.begin(), row.end(), out);
    std::fill_n(out, padding, row.back());
  }
}

std::string SpriteSheetSink::frame_data(PixelSize size) const {
  const std::string stem = path_.stem().string();
  // A frame lasts until the next, and the last as long as the one before it.
  std::vector<FrameNumber> starts;
  for (const Piece& piece : pieces_) starts.push_back(piece.frame - pieces_.front().frame);
  const FrameNumber step = starts.size() > 1 ? starts.back() - starts[starts.size() - 2] : 1;
  starts.push_back(starts.back() + step);
  const auto is_uneven = [step](FrameNumber start, FrameNumber next) { return next - start != step; };
  const bool even = std::ranges::adjacent_find(starts, is_uneven) == starts.end();
  const auto milliseconds_at = [&](std::size_t index) {
    return std::round(1000 * fps_.time_of(starts[index]).seconds);
  };
  Value::Object frames;
  Value::List order;
  for (const Piece& piece : pieces_) {
    const std::string name = fmt::format("{}_{:05}.png", stem, piece.frame);
    // Differences of rounded times, so that the durations add up.
    const double duration = milliseconds_at(order.size() + 1) - milliseconds_at(order.size());
    frames.emplace_back(name, Value::Object{{"frame", box_data(piece.place, piece.image.size())},
                                            {"rotated", false},
                                            {"trimmed", piece.image.size() != piece.whole},
                                            {"spriteSourceSize", box_data(piece.margin, piece.image.size())},
                                            {"sourceSize", size_data(piece.whole)},
                                            {"pivot", Value::Object{{"x", 0.5}, {"y", 0.5}}},
                                            {"duration", duration}});
    order.emplace_back(name);
  }
  const Value::Object meta{{"app", "fxreel"},
                           {"version", sheet_format_version},
                           {"image", path_.filename().string()},
                           {"format", transparency_ == Transparency::opaque ? "RGB888" : "RGBA8888"},
                           {"size", size_data(size)},
                           {"scale", "1"},
                           {"frameRate", fps_.per_second() / static_cast<double>(even ? step : 1)}};
  return to_json(
      Value::Object{{"frames", frames}, {"animations", Value::Object{{stem, order}}}, {"meta", meta}});
}

void SpriteSheetSink::commit() {
  Image sheet(pack());
  for (const Piece& piece : pieces_) paint(piece, sheet);
  // Both are written before either appears, since one is no use with another sheet's other half.
  AtomicFile picture(path_);
  AtomicFile data(frame_data_path(path_));
  picture.write(encode_png(sheet, transparency_));
  data.write(frame_data(sheet.size()));
  picture.commit();
  data.commit();
}

}  // namespace fxreel
