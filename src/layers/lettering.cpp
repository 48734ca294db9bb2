#include "layers/lettering.hpp"

#include <algorithm>
#include <cmath>

#include "base/curves.hpp"

namespace fxreel {
namespace {

constexpr double lone_line_height = 1.2;  // ems

double line_width(const Typeset::Line& line, const TextMetrics& metrics) {
  return line.width * metrics.size + line.gaps * metrics.letter_spacing;
}

/// Where the letters of one line lie.
class LinePlaces {
 public:
  LinePlaces(const Typeset::Line& line, const TextMetrics& metrics, const Rect& box)
      : metrics_(metrics), left_(box.min.x) {
    const double spare = box.size().x - line_width(line, metrics);
    if (metrics.align == TextAlign::center) left_ += spare / 2;
    if (metrics.align == TextAlign::right) left_ += spare;
    if (metrics.align != TextAlign::justify) return;
    if (!line.ends_paragraph && line.spaces > 0) {
      stretch_ = spare / line.spaces;
    } else if (line.right_to_left) {
      left_ += spare;
    }
  }

  double left_of(const Typeset::Letter& letter) const {
    return left_ + letter.left * metrics_.size + letter.gaps * metrics_.letter_spacing +
           letter.spaces * stretch_;
  }

 private:
  const TextMetrics& metrics_;
  double left_;
  double stretch_ = 0;  // points added to each space
};

/// From 0 for a letter that has yet to come to 1 for one that is in place.
double arrival(const Reveal& reveal, std::size_t order, std::size_t count) {
  if (reveal.share >= 1) return 1;
  const auto before = static_cast<double>(order);
  const auto all = static_cast<double>(count);
  if (reveal.fade <= 0) return reveal.share * all + 1e-9 >= before + 1 ? 1 : 0;
  return std::clamp((reveal.share * (all - 1 + reveal.fade) - before) / reveal.fade, 0.0, 1.0);
}

/// The contour in ems, cut into lines that stray by under a thirtieth of a pixel.
std::vector<Vec2> flattened(const GlyphOutline::Contour& contour, double pixels_per_em) {
  constexpr double tolerance = 1.0 / 30;
  std::vector<Vec2> points;
  for (std::size_t i = 0; i + 3 < contour.size(); i += 3)
    add_cubic({contour[i], contour[i + 1], contour[i + 2], contour[i + 3]}, pixels_per_em, tolerance, points);
  return points;
}

void add_plain_contour(std::vector<Vec2> contour, LetterBatch& batch) {
  batch.contours.push_back(std::move(contour));
  std::swap(batch.contours[batch.plain_contours++], batch.contours.back());
}

void add_letter(const Typeset::Letter& letter, Vec2 origin, double size, double pixels_per_point,
                LetterBatch& batch) {
  for (const auto& [art, offset] : letter.glyphs) {
    if (art->color) batch.pictures.push_back({art->color.get(), origin + offset * size, size});
    for (const GlyphOutline::Contour& contour : art->outline.contours) {
      std::vector<Vec2> points = flattened(contour, size * pixels_per_point);
      for (Vec2& point : points) point = origin + (offset + point) * size;
      if (art->color) {
        batch.contours.push_back(std::move(points));
      } else {
        add_plain_contour(std::move(points), batch);
      }
    }
  }
}

/// The piece that goes with one letter. `length` is in ems.
void add_bar(const TextBar& bar, Vec2 origin, double length, double size, LetterBatch& batch) {
  const double low = (bar.middle - bar.thickness / 2) * size;
  const double high = low + bar.thickness * size;
  const double right = std::max(length, 0.0) * size;
  add_plain_contour(
      {origin + Vec2{0, low}, origin + Vec2{0, high}, origin + Vec2{right, high}, origin + Vec2{right, low}},
      batch);
}

}  // namespace

Vec2 TextMetrics::box_size(const Typeset& typeset) const {
  double width = 0;
  for (const Typeset::Line& line : typeset.lines) width = std::max(width, line_width(line, *this));
  return {width, size * (lone_line_height + line_spacing * static_cast<double>(typeset.lines.size() - 1))};
}

std::vector<LetterBatch> letter_batches(const Typeset& typeset, const TextMetrics& metrics,
                                        const Reveal& reveal, const Rect& box, double pixels_per_point) {
  if (metrics.size <= 0) return {};
  std::vector<LetterBatch> batches(1);  // the first holds all that are in place
  double baseline = box.max.y - metrics.size * (lone_line_height + typeset.cap_height) / 2;
  for (const Typeset::Line& line : typeset.lines) {
    const LinePlaces places(line, metrics, box);
    for (std::size_t i = 0; i < line.letters.size(); ++i) {
      const Typeset::Letter& letter = line.letters[i];
      const double arrived = arrival(reveal, letter.order, typeset.letter_count);
      if (arrived <= 0) continue;
      if (arrived < 1) batches.push_back({.opacity = arrived});
      const double away = (1 - arrived) * (1 - arrived);  // it slows as it arrives
      const double size = metrics.size * mix(1.0, reveal.scale, away);
      const Vec2 middle = Vec2{letter.width, typeset.cap_height} * 0.5;
      const double left = places.left_of(letter);
      const Vec2 origin = Vec2{left, baseline} + reveal.offset * away + middle * (metrics.size - size);
      LetterBatch& batch = arrived < 1 ? batches.back() : batches.front();
      add_letter(letter, origin, size, pixels_per_point, batch);
      const bool is_last = i + 1 == line.letters.size();
      const double to_next =
          is_last ? letter.width : (places.left_of(line.letters[i + 1]) - left) / metrics.size;
      for (const TextBar& bar : typeset.bars) add_bar(bar, origin, to_next, size, batch);
    }
    baseline -= metrics.size * metrics.line_spacing;
  }
  return batches;
}

}  // namespace fxreel
