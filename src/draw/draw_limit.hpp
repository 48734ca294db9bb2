#pragma once

#include "base/failure.hpp"

namespace fxreel {

/// A moment of a scene holds more than is ever drawn. The message does not yet name the layer.
class DrawLimitPassed : public Failure {
 public:
  explicit DrawLimitPassed(const std::string& message) : Failure(Fault::input, message) {}
};

}  // namespace fxreel
