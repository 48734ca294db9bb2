#pragma once

#include "param/codecs.hpp"
#include "particles/particle_pool.hpp"
#include "sprites/sprite_animation.hpp"

namespace fxreel {

/// A texture that is a grid of frames, or how a sprite file's frames play.
struct FlipBook {
  int columns = 1;
  int rows = 1;
  std::optional<int> frames;
  std::optional<double> fps;
  bool random_start = false;
  bool blend = false;

  void describe(Table& table);
  void check(Findings& findings) const;
};

/// The pictures that a layer's particles choose among, with all their frames in one texture.
class ParticleArt {
 public:
  /// What one particle shows at an age.
  struct Frame {
    int cell = 0;
    double next = 0;     // the share of the frame after it
    bool wraps = false;  // that is the first of its animation
    Vec2 proportions;    // the cell's sides, in diameters
  };

  /// Throws an input `Failure` whose message is the bare reason.
  ParticleArt(std::span<const SpriteFile> files, const std::optional<std::string>& animation,
              const std::optional<FlipBook>& flip_book);

  const std::shared_ptr<const Texture>& texture() const { return texture_; }
  /// Its columns and rows.
  Vec2 cells() const { return cells_; }
  /// From the first cell of one picture to the next one's.
  int stride() const { return stride_; }
  /// It is one of the files as that is.
  bool is_one_image() const { return is_one_image_; }
  bool is_animated() const { return stride_ > 1; }

  Frame frame_of(const LiveParticle& particle, Seconds age) const;

 private:
  struct Book {
    int count = 1;
    Vec2 proportions{1, 1};
    std::optional<SpriteAnimation> timing;  // if its frames have durations of their own
  };

  double played_by(const Book& book, const LiveParticle& particle, Seconds age) const;
  void pack(const std::vector<std::vector<Image>>& pictures, Hash key);

  std::optional<FlipBook> flip_book_;
  std::vector<Book> books_;
  std::shared_ptr<const Texture> texture_;
  Vec2 cells_{1, 1};
  int stride_ = 1;
  bool is_one_image_;
};

}  // namespace fxreel
