#include "paths/path_data.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "base/curves.hpp"
#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/maths.hpp"
#include "base/utf8.hpp"

namespace fxreel {
namespace {

/// Cuts SVG's grammar into commands and numbers, which need nothing between them where that is plain.
class PathScanner {
 public:
  explicit PathScanner(std::string_view text) : text_(text) {}

  bool at_end() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n\f,", at_), text_.size());
    return at_ == text_.size();
  }
  bool at_number() {
    return !at_end() && std::string_view("+-.0123456789").find(text_[at_]) != std::string_view::npos;
  }

  char command(std::string_view allowed, std::string_view words) {
    if (at_end() || allowed.find(text_[at_]) == std::string_view::npos) refuse(words);
    return text_[at_++];
  }
  bool flag() { return command("01", "0 or 1") == '1'; }

  double number() {
    if (!at_number()) refuse("a number");
    double value = 0;
    const char* first = text_.data() + at_ + (text_[at_] == '+' ? 1 : 0);
    const auto [end, error] = std::from_chars(first, text_.data() + text_.size(), value);
    if (error != std::errc() || !(std::abs(value) <= limits::coordinate))
      refuse("a number of at most a million");
    at_ = static_cast<std::size_t>(end - text_.data());
    return value;
  }

  Vec2 pair() {
    const double x = number();
    return {x, number()};
  }

 private:
  [[noreturn]] void refuse(std::string_view words) {
    const std::string found = at_end() ? "its end" : fmt::format("{:?}", valid_utf8(text_.substr(at_, 12)));
    throw Failure(Fault::input, fmt::format("at character {}: expected {}, found {}", at_ + 1, words, found));
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

class PathBuilder {
 public:
  explicit PathBuilder(std::string_view text) : scanner_(text) {}

  std::vector<Contour> run() && {
    for (char command = scanner_.command("Mm", R"("M" first)");;
         command = scanner_.command("MmLlHhVvCcSsQqTtAaZz", "a command such as L or C")) {
      const char upper = static_cast<char>(std::toupper(command));
      add(upper, upper != command);
      // Further pairs after a move are lines.
      while (upper != 'Z' && scanner_.at_number()) add(upper == 'M' ? 'L' : upper, upper != command);
      if (scanner_.at_end()) break;
    }
    std::erase_if(contours_, [](const Contour& contour) { return contour.points.size() < 2; });
    return std::move(contours_);
  }

 private:
  void add(char command, bool is_relative) {
    const Vec2 base = is_relative ? pen_ : Vec2{};
    const auto point = [&] { return base + scanner_.pair(); };
    const auto mirrored = [this](char family) {
      return family == last_family_ ? pen_ * 2 - last_control_ : pen_;
    };
    char family = 0;
    if (command == 'M') {
      pen_ = point();
      contours_.push_back({{pen_}});
    } else if (command == 'Z') {
      if (!contours_.back().closed) line_to(contours_.back().points.front());
      contours_.back().closed = true;
    } else if (command == 'C' || command == 'S') {
      const Vec2 first = command == 'C' ? point() : mirrored('C');
      last_control_ = point();
      curve_to(first, last_control_, point());
      family = 'C';
    } else if (command == 'Q' || command == 'T') {
      last_control_ = command == 'Q' ? point() : mirrored('Q');
      const Vec2 end = point();
      curve_to(mix(pen_, last_control_, 2.0 / 3), mix(end, last_control_, 2.0 / 3), end);
      family = 'Q';
    } else if (command == 'A') {
      add_arc(base);
    } else if (command == 'L') {
      line_to(point());
    } else {
      line_to(command == 'H' ? Vec2{base.x + scanner_.number(), pen_.y}
                             : Vec2{pen_.x, base.y + scanner_.number()});
    }
    last_family_ = family;
  }

  void line_to(Vec2 end) {
    if (contours_.back().closed) contours_.push_back({{pen_}});
    if (++count_ > limits::path_points)
      throw Failure(Fault::input, fmt::format("its curves make more than {} points, which is the limit",
                                              limits::path_points));
    if (end != pen_) contours_.back().points.push_back(end);
    pen_ = end;
  }

  void curve_to(Vec2 first, Vec2 second, Vec2 end) {
    constexpr double tolerance = 1e-4;  // of its own size
    const double size = length(first - pen_) + length(second - first) + length(end - second);
    std::vector<Vec2> points;
    if (size > 0) add_cubic({pen_, first, second, end}, 1 / size, tolerance, points);
    for (const Vec2 point : points) line_to(point);
    line_to(end);
  }

  /// Worked out on the unit circle that the ellipse is a stretched and turned copy of.
  void add_arc(Vec2 base) {
    Vec2 radii = scanner_.pair();
    const Vec2 x_axis = maths::heading(scanner_.number());
    const bool is_large = scanner_.flag();
    const bool turns_left = scanner_.flag();
    const Vec2 end = base + scanner_.pair();
    radii = {std::abs(radii.x), std::abs(radii.y)};
    const Vec2 way = (end - pen_) * 0.5;
    if (std::min({radii.x, radii.y, length(way)}) < 1e-9) return line_to(end);

    Vec2 half = Vec2{dot(way, x_axis), cross(x_axis, way)} * reciprocal(radii);
    const double growth = std::max(length(half), 1.0);  // radii that are too short are made to reach
    radii = radii * growth;
    half = half * (1 / growth);
    const double depth = std::sqrt(std::max(0.0, 1 / dot(half, half) - 1));
    const Vec2 center = left_of(half) * (is_large == turns_left ? -depth : depth);
    const Degrees from = maths::angle_of(-half - center);
    const Degrees leftwards = maths::wrap(maths::angle_of(half - center) - from, 360);
    const Degrees turn = turns_left ? leftwards : leftwards - 360;
    const Vec2 middle = pen_ + way;
    const int pieces = static_cast<int>(std::abs(turn) / 1.5) + 1;
    for (int i = 1; i < pieces; ++i) {
      const Vec2 point = (center + maths::heading(from + turn * i / pieces)) * radii;
      line_to(middle + x_axis * point.x + left_of(x_axis) * point.y);
    }
    line_to(end);
  }

  PathScanner scanner_;
  std::vector<Contour> contours_;
  Vec2 pen_;
  Vec2 last_control_;
  char last_family_ = 0;  // of the command before, if it was a curve
  std::size_t count_ = 0;
};

}  // namespace

std::vector<Contour> parse_path_data(std::string_view text) { return PathBuilder(text).run(); }

}  // namespace fxreel
