#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/frame_rate.hpp"
#include "render/sink.hpp"

namespace fxreel {

struct SpriteSheetOptions {
  int padding = 2;             // pixels on each side of a frame, which repeat its edge
  std::optional<int> columns;  // by default as many as make the sheet about square
  bool trim = false;           // whether a frame loses its transparent margins

  /// Throws a usage `Failure` if so many frames of a size cannot fit the largest image.
  void check_fit(PixelSize frame, std::size_t count) const;
};

/// Where a sheet's frame data goes: beside it, with the ending `.json`.
std::filesystem::path frame_data_path(const std::filesystem::path& sheet);
/// Whether a file is some sheet's frame data, and so may be replaced.
bool holds_frame_data(const std::filesystem::path& file);

/// All frames in one PNG, in reading order, with their places in TexturePacker's "JSON (hash)" form.
class SpriteSheetSink final : public Sink {
 public:
  SpriteSheetSink(std::filesystem::path path, SpriteSheetOptions options, FrameRate fps,
                  Transparency transparency)
      : path_(std::move(path)), options_(options), fps_(fps), transparency_(transparency) {}

  Delivery prepare(FrameNumber frame, const Image& image) override;
  void commit() override;

 private:
  struct Piece {
    FrameNumber frame = 0;
    Image image;
    PixelSize whole;   // the frame's size before trimming
    PixelSize margin;  // trimmed off to the left and above
    PixelSize place;   // in the sheet, the pixels to its left and above
  };

  static Piece trimmed_piece(FrameNumber frame, const Image& image);
  /// Gives each piece its place, and returns the sheet's size.
  PixelSize pack();
  void paint(const Piece& piece, Image& sheet) const;
  std::string frame_data(PixelSize size) const;

  std::filesystem::path path_;
  SpriteSheetOptions options_;
  FrameRate fps_;
  Transparency transparency_;
  std::vector<Piece> pieces_;
};

}  // namespace fxreel
