#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "scene/loader.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

/// Any input may be refused, but only with a `Failure`.
inline void load_or_refuse(const std::string& file_name, std::string_view bytes) {
  static const Scratch scratch;
  std::ofstream(scratch.path(file_name), std::ios::binary) << bytes;
  try {
    Assets assets;
    load_scene({.name = scratch.path(file_name)}, assets);
  } catch (const Failure&) {
    return;
  }
}

}  // namespace fxreel::test
