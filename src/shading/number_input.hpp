#pragma once

#include <vector>

#include "param/animated.hpp"
#include "shader/user_shader.hpp"

namespace fxreel {

/// What a scene gives an input of a shader that is not an image. Each of its numbers has a course of its own.
class NumberInput {
 public:
  /// Reports what is wrong.
  NumberInput(const ShaderInput& input, const Value& written, Reader& reader);

  std::vector<double> at(Seconds time, Seconds event_length) const;
  void find_keyframes(const std::string& key, KeyframedList& found);

 private:
  InputKind kind_;
  std::vector<Animated<double>> numbers_;
  std::vector<Seconds> event_times_;
};

/// As a scene would write them.
Value written_as(InputKind kind, const std::vector<double>& numbers);

/// "a number from 0 to 2".
std::string words_for(const ShaderInput& input);

}  // namespace fxreel
