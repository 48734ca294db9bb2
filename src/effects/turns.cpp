#include "effects/grid_effect.hpp"

namespace fxreel {
namespace {

enum class Direction { left, right, up, down };
constexpr std::string_view names_of(Direction) { return "left right up down"; }

/// Mirrors or turns the mesh so that a movement in some direction is one to the left.
struct Leftwards {
  Direction direction;
  Vec2 size;

  Vec3 from_mesh(Vec3 p) const {
    switch (direction) {
      case Direction::right: return {size.x - p.x, p.y, p.z};
      case Direction::up: return {size.y - p.y, p.x, p.z};
      case Direction::down: return {p.y, p.x, p.z};
      case Direction::left: break;
    }
    return p;
  }
  Vec3 to_mesh(Vec3 p) const {
    return direction == Direction::up ? Vec3{p.y, size.y - p.x, p.z} : from_mesh(p);
  }
};

/// Shows the reverse side of the picture.
struct Turn : GridEffect {
  Color back;
  double shading;

  Turn(Cells cells, Color back_color, double darkest)
      : GridEffect(cells), back(back_color), shading(darkest) {}

  void describe(Table& table) override {
    GridEffect::describe(table);
    table.add("back", back, "The colour of its reverse side; the picture shows through as its alpha allows.");
    table.add("shading", shading, "How much darker it is where it stands edge on.").within(0, 1);
  }

  MeshLayout layout() const override { return {.cells = grid(), .uncovers = true}; }

  void deform(const EffectMoment& moment, Mesh& mesh) const final {
    if (moment.progress == 0) return;
    if (back.a > 0) mesh.back = back;
    turn(moment.progress, mesh);
  }

  virtual void turn(double progress, Mesh& mesh) const = 0;
};

struct Flip final : Turn {
  Direction direction;

  explicit Flip(Direction towards) : Turn({1, 1}, {0, 0, 0, 0}, 0), direction(towards) {}

  void turn(double progress, Mesh& mesh) const override {
    const Leftwards axes{direction, mesh.size()};
    const double side = axes.from_mesh(at_depth(mesh.size())).x;
    const double width = 2 * maths::heading(90 * progress).x - 1;  // in sides; negative once mirrored
    const double lift = maths::heading(180 * progress).y / 2;
    const double shade = 1 - shading * (1 - std::min(std::abs(width), 1.0));
    mesh.move_points([&](const MeshPoint& point, Vec2 /*rest*/) {
      const Vec3 p = axes.from_mesh(point.position);
      const double arm = p.x - side / 2;
      return MeshPoint{axes.to_mesh({side / 2 + arm * width, p.y, p.z - arm * lift}), point.shade * shade};
    });
  }
};

/// The page wraps round a cone that lies along its spine and grows narrower.
struct PageTurn final : Turn {
  Direction direction = Direction::left;

  PageTurn() : Turn({15, 10}, {0.96, 0.94, 0.9, 0.88}, 0.45) {}

  void describe(Table& table) override {
    Turn::describe(table);
    table.add("direction", direction, "The edge that is its spine.");
  }

  void turn(double progress, Mesh& mesh) const override {
    if (progress <= 0) return;
    if (progress > 1 - 1e-9)
      return mesh.move_tiles([](const Tile& /*tile*/) { return TileMove{.hidden = true}; });
    constexpr double flattening = 7;  // keeps the curl well away from the eye
    const double late = std::max(progress - 0.25, 0.0);
    const double apex = -100 - 500 * late * late;
    const Vec2 cone = maths::heading(90 * (1 - std::sqrt(progress)));  // of its half angle
    const Leftwards axes{direction, mesh.size()};
    mesh.move_points([&](const MeshPoint& point, Vec2 /*rest*/) {
      const Vec3 p = axes.from_mesh(point.position);
      const Vec2 from_apex{p.y - apex, p.x};
      const double radius = length(from_apex) * cone.y;
      // What has come half way round is over the spine, and slips away there.
      const Vec2 around = maths::heading(std::clamp(maths::angle_of(from_apex) / cone.y, -180.0, 180.0));
      const double rise = radius * (1 - around.x);
      const Vec3 moved{radius * around.y, length(from_apex) + apex - rise * cone.y,
                       p.z + rise * cone.x / flattening};
      const double slant = 1 - std::abs(1 - cone.x * cone.x * (1 - around.x));  // from the z of the normal
      return MeshPoint{axes.to_mesh(moved), point.shade * (1 - shading * slant * slant)};
    });
  }
};

}  // namespace

std::vector<EffectType> turn_effects() {
  return {
      EffectType::of<Flip, Direction::left>("flip_x", Idle::hold,
                                            "Turns the picture over from side to side."),
      EffectType::of<Flip, Direction::down>("flip_y", Idle::hold,
                                            "Turns the picture over from top to bottom."),
      EffectType::of<PageTurn>("page_turn", Idle::hold, "Curls the picture away like the page of a book."),
  };
}

}  // namespace fxreel
