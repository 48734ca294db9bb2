#include "media/footage/matroska_elements.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <map>

#include "base/job_context.hpp"

namespace fxreel {
namespace {

/// Each without the leading bit that gives its length.
enum class ElementId : std::uint64_t {
  header = 0x0A45DFA3,
  segment = 0x08538067,
  cluster = 0x0F43B675,
  tracks = 0x0654AE6B,
  track = 0x2E,
  video = 0x60,
  width = 0x30,
  height = 0x3A,
  crop_bottom = 0x14AA,
  crop_top = 0x14BB,
  crop_left = 0x14CC,
  crop_right = 0x14DD,
  display_width = 0x14B0,
  display_height = 0x14BA,
};

class ElementWalk {
 public:
  explicit ElementWalk(const std::filesystem::path& path)
      : file_(path, std::ios::binary | std::ios::ate), size_(file_.tellg()) {
    file_.seekg(0);
    walk();
  }
  MatroskaElements found() const { return found_; }

 private:
  struct Element {
    ElementId id;
    std::int64_t content = 0;
    std::optional<std::int64_t> end;  // a live recording leaves some open
  };

  struct Number {
    std::uint64_t value = 0;
    bool is_unknown = false;
  };

  /// The zeros that lead its first byte count the bytes that follow.
  std::optional<Number> take_number(int most_bytes) {
    const auto first = static_cast<std::uint8_t>(file_.get());
    const int bytes = std::countl_zero(first) + 1;
    if (bytes > most_bytes) return std::nullopt;
    std::uint64_t value = first & (0xFFU >> bytes);
    for (int i = 1; i < bytes; ++i) value = value << 8U | static_cast<std::uint8_t>(file_.get());
    place_ += bytes;
    return Number{value, value == (std::uint64_t{1} << (7 * bytes)) - 1};
  }

  std::optional<Element> take_element() {
    const std::optional<Number> id = take_number(4);
    const std::optional<Number> size = take_number(8);
    if (!id || !size || !file_) return std::nullopt;
    Element element{static_cast<ElementId>(id->value), place_};
    if (!size->is_unknown) element.end = place_ + static_cast<std::int64_t>(size->value);
    return element;
  }

  void go_to(std::int64_t place) {
    constexpr std::int64_t cheaper_than_a_seek = 4096;  // bytes
    if (place >= place_ && place - place_ < cheaper_than_a_seek) {
      file_.ignore(place - place_);
    } else {
      file_.seekg(place);
    }
    place_ = place;
  }

  /// Goes into the elements that hold what we look for, and over all others.
  void walk() {
    std::optional<std::int64_t> segment_end;
    std::int64_t cluster_end = 0;
    while (place_ < size_) {
      throw_if_stopped();
      const std::int64_t start = place_;
      const std::optional<Element> element = take_element();
      // A segment may be followed by padding, or by a second file.
      if (start == segment_end && !(element && element->id == ElementId::header)) return;
      const std::int64_t limit = start < cluster_end ? std::min(cluster_end, size_) : size_;
      if (element && element->id == ElementId::segment) {
        segment_end = element->end;
      } else if (element && element->id == ElementId::cluster) {
        cluster_end = element->end.value_or(0);
      } else if (!element || !element->end || *element->end > limit) {
        found_.broken_at = start;
        return;
      } else if (element->id == ElementId::video) {
        read_video(*element->end);
      } else if (element->id != ElementId::tracks && element->id != ElementId::track) {
        go_to(*element->end);
      }
    }
    if (std::max(segment_end.value_or(0), cluster_end) > size_) found_.broken_at = size_;
  }

  void read_video(std::int64_t end) {
    constexpr int beyond_any_picture = 1 << 22;
    std::map<ElementId, int> numbers;
    while (place_ < end) {
      const std::optional<Element> element = take_element();
      if (!element || !element->end || *element->end > end) break;
      int& number = numbers[element->id];
      for (; place_ < std::min(*element->end, element->content + 8); ++place_)
        number = std::min(number * 256 + static_cast<std::uint8_t>(file_.get()), beyond_any_picture);
      go_to(*element->end);
    }
    go_to(end);
    Aperture& aperture = found_.apertures.emplace_back();
    aperture.whole = {numbers[ElementId::width], numbers[ElementId::height]};
    aperture.left = numbers[ElementId::crop_left];
    aperture.top = numbers[ElementId::crop_top];
    aperture.size = {aperture.whole.width - aperture.left - numbers[ElementId::crop_right],
                     aperture.whole.height - aperture.top - numbers[ElementId::crop_bottom]};
    const PixelSize display{numbers[ElementId::display_width], numbers[ElementId::display_height]};
    if (display.area() > 0) aperture.shown_size = display.as_vector();
  }

  std::ifstream file_;
  std::int64_t size_;
  std::int64_t place_ = 0;
  MatroskaElements found_;
};

}  // namespace

MatroskaElements read_matroska_elements(const std::filesystem::path& path) {
  return ElementWalk(path).found();
}

}  // namespace fxreel
