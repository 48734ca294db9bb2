#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/geometry.hpp"

namespace fxreel {

enum class Hash : std::uint64_t {};

/// Sixteen hexadecimal digits.
std::string to_string(Hash hash);

/// Hashes a sequence of values. All but `add_memory` is independent of the host, so may be stored.
class Hasher {
 public:
  Hasher& add(double number);
  Hasher& add(Hash hash);
  Hasher& add(std::string_view text);
  Hasher& add(Vec2 v) { return add(v.x).add(v.y); }
  Hasher& add(Vec3 v) { return add(v.x).add(v.y).add(v.z); }

  /// Adds objects as they lie in memory, for keys that live within one run. They must have no padding.
  template <class T>
  requires std::is_trivially_copyable_v<T> Hasher& add_memory(std::span<const T> objects) {
    return add_bytes(std::as_bytes(objects));
  }

  Hash finish() const;

 private:
  Hasher& add_bytes(std::span<const std::byte> bytes);

  std::vector<std::uint64_t> pending_;  // little-endian
  Hash folded_{};                       // of all that came before `pending_`
};

}  // namespace fxreel
