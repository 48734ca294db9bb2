#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "draw/passes.hpp"
#include "draw/picture.hpp"

namespace fxreel {

/// The targets of users' shaders in one GL context. Unlike the pool's, they may be kept from frame to frame.
/// What is kept only saves work: all of it can be drawn again.
class ShaderTargets {
 public:
  /// What one use of a shader has left.
  struct Kept {
    struct Image {
      std::optional<RenderTarget> target;
      Hash content{};
    };

    std::vector<Image> images;
    std::vector<std::optional<RenderTarget>> buffers;
    std::shared_ptr<ShaderHistory> history;
    std::int64_t ticks = 0;  // that the buffers have been through
    std::int64_t last_frame = 0;
  };

  /// Lets go of what has lain idle, with passes that give its memory back.
  void start_frame(std::vector<Pass>& passes);

  Kept& kept_for(Hash user);
  RenderTarget take(PixelSize size, Precision precision);
  void give_back(std::optional<RenderTarget>& target);
  /// So much is taken that images should not be kept.
  bool is_short_of_memory() const;

 private:
  struct Slot {
    RenderTarget target;
    bool is_taken = false;
    std::int64_t last_frame = 0;
  };

  std::map<Hash, Kept> kept_;
  std::vector<Slot> slots_;
  std::int64_t frame_ = 0;
};

}  // namespace fxreel
