#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fxreel {

/// The number in up to eight bytes, the highest first.
constexpr std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<std::uint8_t>(byte);
  return number;
}

/// A number in so many bytes, the lowest first.
inline std::string little_endian_bytes(std::int64_t number, int count) {
  std::string bytes;
  for (int i = 0; i < count; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

}  // namespace fxreel
