#include "draw/framing.hpp"
#include "param/codecs.hpp"
#include "world/transition.hpp"

namespace fxreel {
namespace {

struct CutTransition final : Transition {
  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    return transition_frame.incoming.draw(projection);
  }
};

struct FadeTransition final : Transition {
  Color color;

  void describe(Table& table) override {
    table.add("color", color, "What fills the frame half way through.");
  }

  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    // From -1 to 1, and 0 where the colour is whole.
    const double phase = transition_frame.opening ? transition_frame.moment.progress
                                                  : 2 * transition_frame.moment.progress - 1;
    Group nodes = (phase < 0 ? transition_frame.outgoing : transition_frame.incoming).draw(projection);
    nodes.push_back(flat_node(transition_frame.pixels, laid_over(color, transition_frame.background),
                              Blend::both({Factor::one, Factor::one_minus_opacity})));
    nodes.back().opacity = 1 - std::abs(phase);
    return nodes;
  }
};

struct CrossFadeTransition final : Transition {
  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    Group nodes = transition_frame.outgoing.draw(projection);
    nodes.emplace_back(transition_frame.incoming.draw(projection)).opacity = transition_frame.moment.progress;
    return nodes;
  }
};

enum class SlideDirection { left, right, up, down };
constexpr std::string_view names_of(SlideDirection) { return "left right up down"; }

/// By whole pixels, so that the two shots meet with no seam and neither is drawn off screen.
struct SlideTransition final : Transition {
  SlideDirection direction = SlideDirection::left;
  bool push = true;

  void describe(Table& table) override {
    table.add("direction", direction, "Which way the incoming shot moves.");
    table.add("push", push, "Whether the outgoing shot moves with it, or stays and is covered.");
  }

  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    constexpr std::array<Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};  // in pixels
    const Vec2 whole_way = ways.at(static_cast<std::size_t>(direction)) * transition_frame.pixels.size();
    const Vec2 exact = whole_way * transition_frame.moment.progress;
    const Vec2 done{std::round(exact.x), std::round(exact.y)};
    const auto shifted = [&](const TransitionFrame::Side& side, Vec2 by, Vec2 window_by) {
      const PixelSize step{static_cast<int>(by.x), static_cast<int>(by.y)};
      Group nodes = side.draw(projection.widened(step, {-step.width, -step.height}));
      clip(nodes, intersection(transition_frame.pixels, transition_frame.pixels.moved(window_by)));
      return nodes;
    };
    Group nodes = shifted(transition_frame.outgoing, push ? done : Vec2{}, done);
    append(nodes, shifted(transition_frame.incoming, done - whole_way, done - whole_way));
    return nodes;
  }
};

/// A band across the frame in which one shot gives way to the other, in pixels.
class WipeEdge {
 public:
  WipeEdge(const Rect& frame, Vec2 way, double width, double progress)
      : middle_(frame.center()), way_(way), width_(width), half_length_(length(frame.size()) / 2 + 1) {
    const double half_span = (std::abs(way.x) * frame.size().x + std::abs(way.y) * frame.size().y) / 2;
    back_ = mix(-half_span - width, half_span, progress);
  }

  /// Erases a shot where the edge has passed, or else where it has yet to.
  Node eraser(bool passed) const {
    constexpr int strips = 16;
    Triangles triangles;
    const auto add = [&](double from, double to, double passed_at_from, double passed_at_to) {
      const double first = passed ? passed_at_from : 1 - passed_at_from;
      const double second = passed ? passed_at_to : 1 - passed_at_to;
      if (first + second == 0) return;
      triangles.add_quad(
          {corner(from, -1, first), corner(to, -1, second), corner(to, 1, second), corner(from, 1, first)});
    };
    const auto level = [](double u) { return 1 - smoothstep(u); };
    add(std::min(back_, -half_length_), back_, 1, 1);
    for (int i = 0; i < strips; ++i) {
      const double from = static_cast<double>(i) / strips;
      const double to = static_cast<double>(i + 1) / strips;
      add(back_ + width_ * from, back_ + width_ * to, level(from), level(to));
    }
    add(back_ + width_, std::max(back_ + width_, half_length_), 0, 0);
    return flat_node(std::move(triangles), erasing);
  }

 private:
  Vertex corner(double along, double side, double alpha) const {
    const Vec2 pixel = middle_ + way_ * along + left_of(way_) * (side * half_length_);
    const Float4 numbers = float4(pixel.x, pixel.y, alpha);
    return {.x = numbers[0], .y = numbers[1], .color = {0, 0, 0, numbers[2]}};
  }

  Vec2 middle_;
  Vec2 way_;
  double width_;
  double half_length_;  // reaches past every corner of the frame
  double back_ = 0;     // from the middle, along the way
};

struct WipeTransition final : Transition {
  Degrees angle = 0;
  double softness = 0;

  void describe(Table& table) override {
    table.add("angle", angle, "Which way its edge travels: 0 is to the right, and 90 upwards.")
        .unit(Unit::degrees);
    table.add("softness", softness, "The width of its edge.").length();
  }

  Group draw(const TransitionFrame& transition_frame, const Projection& projection) const override {
    constexpr double widest = 100'000;  // pixels; a vertex is a float
    const WipeEdge edge(transition_frame.pixels, projection.heading(angle),
                        std::clamp(softness * projection.pixels_per_point(), 1.0, widest),
                        transition_frame.moment.progress);
    Group incoming = transition_frame.incoming.draw(projection);
    incoming.push_back(edge.eraser(false));
    const Node passed = edge.eraser(true);
    Node revealed(std::move(incoming));
    revealed.isolated = true;
    revealed.bounds = intersection(passed.bounds, transition_frame.pixels);

    Group nodes = transition_frame.outgoing.draw(projection);
    if (!transition_frame.incoming.opaque) {
      nodes.push_back(passed);
      revealed.blend = Blend::both({Factor::one, Factor::one});
    }
    nodes.push_back(std::move(revealed));
    return nodes;
  }
};

template <class T>
std::unique_ptr<Transition> make_transition() {
  return std::make_unique<T>();
}

}  // namespace

std::vector<TransitionType> plain_transitions() {
  return {
      {"cut", "One shot ends, and the next begins.", 0, "linear", make_transition<CutTransition>},
      {"fade", "Fades out to a colour and in from it. Into a first shot, it only fades in.", 1, "linear",
       make_transition<FadeTransition>},
      {"cross_fade", "Mixes one shot into the next.", 0.5, "linear", make_transition<CrossFadeTransition>},
      {"slide", "The next shot slides in from a side.", 0.5, "cubic_in_out",
       make_transition<SlideTransition>},
      {"wipe", "A straight edge crosses the frame, with the next shot behind it.", 0.5, "sine_in_out",
       make_transition<WipeTransition>},
  };
}

}  // namespace fxreel
