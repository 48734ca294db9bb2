#pragma once

#include <map>
#include <string>

#include "shader/conventions.hpp"

namespace fxreel {

/// One tab of a Shadertoy shader, or a file with a plain `main`.
struct ShadertoyPass {
  struct Channel {
    Value picture;
    std::optional<Sampling> sampling;
    std::optional<Wrap> wrap;
  };

  std::string buffer;  // that it draws; empty for an image that no pass reads
  Tokens tokens;       // after those of the common tab
  Location entry;
  std::map<std::string, Channel> channels;                    // "iChannel0"
  std::map<std::string, std::vector<double>> uniform_ranges;  // the least and the most
};

/// The image comes last. The channels of a buffer "A" are inputs such as `A_iChannel0`.
void link_shadertoy_passes(std::vector<ShadertoyPass> passes, UserShader& shader);

Value buffer_picture(const std::string& name);

}  // namespace fxreel
