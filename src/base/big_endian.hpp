#pragma once

#include <cstdint>
#include <string_view>

namespace fxreel {

/// The number in up to eight bytes, the highest first.
constexpr std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<std::uint8_t>(byte);
  return number;
}

}  // namespace fxreel
