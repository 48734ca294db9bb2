#include "media/footage/movie_boxes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "base/byte_order.hpp"
#include "base/job_context.hpp"

namespace fxreel {
namespace {

class BoxWalk {
 public:
  explicit BoxWalk(const std::filesystem::path& path) : file_(path, std::ios::binary | std::ios::ate) {
    walk(0, file_.tellg(), "");
  }
  MovieBoxes found() const { return found_; }

 private:
  std::string take(std::size_t count) {
    std::string bytes(count, '\0');
    file_.read(bytes.data(), std::ssize(bytes));
    return bytes;
  }

  /// What is known of the track that the walk is in.
  struct Track {
    int id = 0;
    bool is_video = false;
    bool has_pixel_aspect = false;
    Vec2 shown_size;
    std::optional<PixelSize> pixels;  // of its first sample description
    std::optional<Aperture> aperture;
  };

  int take_integer(std::size_t bytes) { return static_cast<std::int32_t>(big_endian(take(bytes))); }

  double take_fraction() {
    const double numerator = take_integer(4);
    return numerator / std::max(1, take_integer(4));
  }

  void read_track_header() {
    const bool has_long_times = take(4).front() == 1;
    take(has_long_times ? 16 : 8);
    track_.id = take_integer(4);
    take(has_long_times ? 64 : 60);
    track_.shown_size.x = take_integer(4) / 65536.0;
    track_.shown_size.y = take_integer(4) / 65536.0;
  }

  /// It gives a size, and how far the centre lies from that of the picture.
  void read_clean_aperture(PixelSize whole) {
    const Vec2 size{take_fraction(), take_fraction()};
    const Vec2 offset{take_fraction(), take_fraction()};
    const Vec2 corner = (whole.as_vector() - size) * 0.5 + offset;
    const auto rounded = [](double value, int most) {
      return static_cast<int>(std::clamp(std::ceil(value - 0.5), 0.0, static_cast<double>(most)));
    };
    Aperture& aperture = track_.aperture.emplace(
        Aperture{whole, rounded(corner.x, whole.width), rounded(corner.y, whole.height)});
    aperture.size = {rounded(size.x, whole.width - aperture.left),
                     rounded(size.y, whole.height - aperture.top)};
  }

  void read_track(std::streamoff start, std::streamoff end) {
    track_ = {};
    walk(start, end, "trak");
    if (!track_.aperture) return;
    if (!track_.has_pixel_aspect && track_.shown_size.x > 0 && track_.shown_size.y > 0)
      track_.aperture->shown_size = track_.shown_size;
    found_.apertures[track_.id] = *track_.aperture;
  }

  /// The file stands at `start`, just past the box's header.
  void read_box(std::string_view parent, std::string_view type, std::streamoff start, std::streamoff end) {
    constexpr std::array<std::string_view, 5> plain_parents{"/moov", "trak/edts", "trak/mdia", "mdia/minf",
                                                            "minf/stbl"};
    constexpr std::streamoff description_bytes = 78;  // before the boxes in that of a video
    const std::string box = std::string(parent) + '/' + std::string(type);
    if (box == "/mdat") seen_media_ = true;
    if (box == "/moov") found_.index_first = !seen_media_;
    if (box == "edts/elst") found_.edit_lists = true;
    if (box == "moov/trak") read_track(start, end);
    if (box == "trak/tkhd") read_track_header();
    if (box == "mdia/hdlr") track_.is_video = take(12).ends_with("vide");
    if (box == "stbl/stsd" && track_.is_video) walk(start + 8, end, type);
    if (parent == "stsd" && !track_.pixels) {
      take(24);
      track_.pixels = {take_integer(2), take_integer(2)};
      walk(start + description_bytes, end, "description");
    }
    if (box == "description/pasp") track_.has_pixel_aspect = true;
    if (box == "description/clap" && track_.pixels) read_clean_aperture(*track_.pixels);
    if (std::ranges::find(plain_parents, box) != plain_parents.end()) walk(start, end, type);
  }

  void walk(std::streamoff start, std::streamoff end, std::string_view parent) {
    while (end - start >= 8) {
      throw_if_stopped();
      file_.seekg(start);
      std::uint64_t size = big_endian(take(4));
      const std::string type = take(4);
      const std::streamoff header = size == 1 ? 16 : 8;
      const auto room = static_cast<std::uint64_t>(end - start);
      if (size <= 1) size = size == 1 ? big_endian(take(8)) : room;
      if (size > room && parent.empty()) found_.cut_short = true;
      if (!file_ || size > room || size < static_cast<std::uint64_t>(header)) return;

      const std::streamoff next = start + static_cast<std::streamoff>(size);
      read_box(parent, type, start + header, next);
      start = next;
    }
  }

  std::ifstream file_;
  MovieBoxes found_;
  Track track_;
  bool seen_media_ = false;
};

}  // namespace

MovieBoxes read_movie_boxes(const std::filesystem::path& path) { return BoxWalk(path).found(); }

}  // namespace fxreel
