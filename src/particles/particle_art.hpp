#pragma once

#include "param/codecs.hpp"
#include "particles/curved_range.hpp"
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
  std::optional<int> sequence;
  std::optional<CurvedRange> start;
  std::optional<CurvedRange> speed;
  std::optional<bool> loop;

  void describe(Table& table);
  void check(Findings& findings) const;
};

/// The pictures that a layer's particles choose among, with all their frames in one texture.
class ParticleArt {
 public:
  /// What one particle shows at an age.
  struct Frame {
    int cell = 0;
    double next = 0;         // the share of the frame after it
    bool wraps = false;      // that is the first of its animation
    Vec2 proportions{1, 1};  // the cell's sides, in diameters
    Vec2 own{1, 1};          // those of the picture in it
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

  /// `time` is on its layer's clock.
  Frame frame_of(const LiveParticle& particle, Seconds age, Seconds time) const;
  /// Of its picture, in pixels.
  double longest_side_for(const LiveParticle& particle) const;

 private:
  struct Book {
    int count = 1;
    Vec2 proportions{1, 1};
    Vec2 pixels{1, 1};                      // of its first frame
    std::optional<SpriteAnimation> timing;  // if its frames have durations of their own
  };

  std::size_t choice_for(const LiveParticle& particle) const;
  /// In frames.
  double played_by(const Book& book, const LiveParticle& particle, Seconds age, Seconds time) const;
  void pack(const std::vector<std::vector<Image>>& pictures, Hash key);

  std::optional<FlipBook> flip_book_;
  std::vector<Book> books_;
  std::shared_ptr<const Texture> texture_;
  Vec2 cells_{1, 1};
  int stride_ = 1;
  bool is_one_image_;
};

}  // namespace fxreel
