#pragma once

#include <deque>
#include <functional>

#include "materials/strip_painter.hpp"

namespace fxreel {

/// The way that a point or a blade has come, on the canvas.
class RibbonTrack {
 public:
  /// Nothing while what it follows is absent.
  using Locator = std::function<std::optional<BladeEnds>(Seconds)>;

  /// Adds a span in which it does not jump, as finely as its bends need. Unless that starts where the last
  /// one ended, the ribbon breaks.
  void add(Seconds from, Seconds to, const Locator& locate);
  void forget_before(Seconds time);
  void move_back(Seconds span);

  /// The unbroken runs between two times, each from its latest place, and the latest run first.
  std::vector<std::vector<BladeEnds>> runs_between(Seconds from, Seconds to) const;
  std::size_t heap_bytes() const { return marks_.size() * sizeof(Mark); }

 private:
  struct Mark {
    Seconds time = 0;
    BladeEnds ends;
    bool starts_a_run = false;
  };

  void refine(Mark from, const Mark& to, int depth, const Locator& locate);

  std::deque<Mark> marks_;
};

}  // namespace fxreel
