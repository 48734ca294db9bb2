#pragma once

#include <functional>
#include <utility>

#include "render/sink.hpp"

namespace fxreel {

/// Hands each frame to a function, on any thread and in any order.
class VisitingSink final : public Sink {
 public:
  using Visitor = std::function<void(FrameNumber, const Image&)>;

  explicit VisitingSink(Visitor visit) : visit_(std::move(visit)) {}
  Delivery prepare(FrameNumber frame, const Image& image) override {
    visit_(frame, image);
    return [] {};
  }

 private:
  Visitor visit_;
};

}  // namespace fxreel
