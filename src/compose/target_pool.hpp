#pragma once

#include <vector>

#include "draw/passes.hpp"

namespace fxreel {

/// Hands out the off-screen targets of one GL context, and uses them again. A target comes with whatever its
/// last user left in it.
class RenderTargetPool {
 public:
  /// What is taken while one lives is free again after it.
  class Scope {
   public:
    explicit Scope(RenderTargetPool& pool) : pool_(pool), taken_before_(pool.taken_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { pool_.taken_.resize(taken_before_); }

   private:
    RenderTargetPool& pool_;
    std::size_t taken_before_;
  };

  /// The one id that is never handed out, so that its content lasts from frame to frame.
  static constexpr RenderTargetId lasting_id{-1};

  void start_frame() { ++frame_; }
  RenderTarget take(PixelSize size, Precision precision);
  RenderTarget take_like(const RenderTarget& other) { return take(other.size, other.precision); }

 private:
  struct Slot {
    RenderTarget target;
    std::int64_t last_frame = 0;
  };

  std::vector<Slot> slots_;  // by `RenderTargetId`
  std::vector<RenderTargetId> taken_;
  std::int64_t frame_ = 0;
};

}  // namespace fxreel
