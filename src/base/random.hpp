#pragma once

#include <cstdint>

namespace fxreel {

/// Keyed randomness: a value depends on what it is for, never on what was drawn before.
/// `layer_key.child(particle_id).uniform(Channel::speed)` is the same in any order and on any thread.
class RandomKey {
 public:
  constexpr RandomKey() = default;
  explicit constexpr RandomKey(std::uint64_t bits) : bits_(bits) {}

  /// An unrelated key for each id.
  constexpr RandomKey child(std::int64_t id) const {
    return RandomKey(scramble(bits_ + static_cast<std::uint64_t>(id) * 0x9e3779b97f4a7c15U));
  }

  /// In [0, 1). A channel is an enumerator that names the quantity; its number must never change.
  template <class Channel>
  constexpr double uniform(Channel channel) const {
    const std::uint64_t bits =
        scramble(bits_ ^ ((static_cast<std::uint64_t>(channel) + 1) * 0xd1b54a32d192ed03U));
    return static_cast<double>(static_cast<std::int64_t>(bits >> 11U)) * 0x1p-53;
  }

  /// In [-1, 1).
  template <class Channel>
  constexpr double symmetric(Channel channel) const {
    return 2 * uniform(channel) - 1;
  }

  bool operator==(const RandomKey&) const = default;

 private:
  /// SplitMix64's finaliser: one to one, and each input bit flips half of the output.
  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
  }

  std::uint64_t bits_ = 0;
};

}  // namespace fxreel
