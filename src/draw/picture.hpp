#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "draw/blend.hpp"
#include "draw/filter.hpp"
#include "draw/paint.hpp"
#include "draw/primitives.hpp"

namespace fxreel {

struct Node;

struct Primitives {
  Geometry geometry;
  Paint paint;
  /// For motion blur: whose each sprite or quad is, so that it can be found at another moment.
  std::shared_ptr<const std::vector<RandomKey>> particles;
};

/// A filled or stroked outline in pixels, of any shape.
struct VectorPath {
  std::vector<Vec2> outline;
  bool closed = true;
  double stroke_width = 0;  // 0 fills the outline
  Premultiplied color;
  std::vector<std::size_t> breaks;  // where each further contour starts; they fill by the non-zero rule
  double spread = 0;                // how far a filled one is grown, with round corners
  bool hollow = false;              // only what it has grown by
  bool even_odd = false;            // in place of the non-zero rule
};

/// Nodes that fade and blend as one.
using Group = std::vector<Node>;

/// Draws that read other pictures, each of which is drawn first on a transparent target of its own.
struct Offscreen {
  struct Source {
    Group nodes;
    PixelSize size;
  };

  std::vector<Source> sources;  // by `OffscreenIndex`
  std::vector<Primitives> draws;
};

/// Nodes that are drawn apart and then through a filter.
struct Filtered {
  std::optional<Group> nodes;  // without any, it filters in place all that was drawn before
  Filter filter;
};

/// Nodes that change what is behind them only where a mask's nodes are.
struct Masked {
  Group nodes;
  Group mask;
  shader::Matte matte;
};

/// The weighted mean of what several groups would each make of all that is behind them.
struct Averaged {
  struct Part {
    Group nodes;
    double weight = 1;
  };

  std::vector<Part> parts;
};

/// What a user's shader draws off screen for one moment. An `OffscreenIndex` counts its images and then its
/// buffers.
struct ShaderRun {
  /// A picture that is made ready for the shader.
  struct Image {
    std::variant<Offscreen::Source, Input, Backdrop> picture;
    shader::Straighten straighten;
    PixelSize size;
    bool hdr = false;  // not the frame's, on which no earlier tick may depend
  };
  struct Buffer {
    PixelSize size;
    bool holds_floats = false;
    bool lasts = false;  // from one tick to the next; else it starts clear
  };
  struct Pass {
    Paint paint;
    std::size_t buffer = 0;
  };

  std::vector<Image> images;
  std::vector<Buffer> buffers;
  std::vector<Pass> passes;
};

/// The earlier runs of a shader with feedback, from the first. One thread at a time may ask, and it is
/// quickest in rising order.
class ShaderHistory {
 public:
  virtual ~ShaderHistory() = default;
  /// Nothing for a tick at which it does not run.
  virtual std::optional<ShaderRun> run_at(std::int64_t tick) = 0;
};

/// A draw that reads what a run has made.
struct Shaded {
  ShaderRun run;
  Primitives draw;
  Hash user{};  // which use of a shader it is; its targets are kept under this from frame to frame
  std::shared_ptr<ShaderHistory> history;  // with one, its buffers are as all ticks up to `tick` leave them
  std::int64_t tick = 0;
};

/// Lights that are multiplied into a map, which is then applied to what was drawn before.
struct LightMap {
  struct Lamp {
    Primitives light;
    std::optional<Primitives> shadows;  // they need a coarseness of 1
    Rect bounds;
  };

  static constexpr int coarsest = 4;

  std::vector<Lamp> lamps;
  int coarseness = 1;  // pixels along each side of one cell of the map
  shader::Lit use;
  Rect area;
};

struct Node {
  explicit Node(Primitives primitives);
  explicit Node(VectorPath path);
  explicit Node(Group group);
  explicit Node(Offscreen offscreen);
  explicit Node(Filtered filtered);
  explicit Node(Masked masked);
  explicit Node(Averaged averaged);
  explicit Node(LightMap map);
  explicit Node(Shaded shaded);

  /// Equal keys mean equal pixels.
  Hash key() const;
  /// For a group: whether its members meet what is behind it as if there were no group.
  bool is_open() const { return !isolated && blend == Blend::normal(); }

  std::variant<Primitives, VectorPath, Group, Offscreen, Filtered, Masked, Averaged, LightMap, Shaded>
      content;
  Rect bounds = Rect::nothing();  // no pixel outside is touched
  std::optional<Rect> clip;       // that the bounds were cut to
  Hash content_key{};
  double opacity = 1;
  Blend blend;
  bool isolated = false;   // a group that is drawn apart even with the normal blend
  std::string_view layer;  // its name, for a `Profiler`
};

Rect bounds_of(const Group& nodes);
/// The nodes in drawing order, with groups that change nothing opened up.
std::vector<const Node*> flattened(const Group& nodes);
/// Equal keys paint alike.
Hash key_of(const Paint& paint);

/// Equal keys mean equal pixels, but for a backdrop.
Hash key_of(const ShaderRun::Image& image);

/// One moment, ready to draw. It is self-contained, so any thread may draw it while the world moves on.
struct Picture {
  PixelSize size;
  Rect frame;  // in pixels; outside it are bars
  Color background;
  bool hdr = false;
  Group nodes;

  Transparency transparency() const {
    return background.a < 1 ? Transparency::transparent : Transparency::opaque;
  }
  /// Of all but the nodes.
  Hash setting_key() const;
  Hash key() const;
};

/// What one frame of the output shows.
struct Exposure {
  PixelSize size;
  /// One of that size or, for motion blur, several of that size or twice it, evenly spaced while the shutter
  /// is open.
  std::vector<Picture> moments;
};

}  // namespace fxreel
