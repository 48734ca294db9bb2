#include "base/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <bit>

namespace fxreel {
namespace {

constexpr std::size_t block_bytes = 4096;  // stored hashes depend on this

Hash hash_bytes(std::span<const std::byte> bytes, Hash seed) {
  return Hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
}

}  // namespace

std::string to_string(Hash hash) { return fmt::format("{:016x}", static_cast<std::uint64_t>(hash)); }

Hasher& Hasher::add(double number) {
  return add(Hash{std::bit_cast<std::uint64_t>(number + 0.0)});  // the sum turns -0 into 0
}

Hasher& Hasher::add(Hash hash) {
  if (pending_.size() == block_bytes) {
    folded_ = finish();
    pending_.clear();
  }
  for (unsigned shift = 0; shift < 64; shift += 8) {
    pending_.push_back(static_cast<std::byte>(static_cast<std::uint64_t>(hash) >> shift));
  }
  return *this;
}

Hasher& Hasher::add(std::string_view text) { return add_bytes(std::as_bytes(std::span(text))); }

Hasher& Hasher::add_bytes(std::span<const std::byte> bytes) { return add(hash_bytes(bytes, Hash{})); }

Hash Hasher::finish() const { return hash_bytes(pending_, folded_); }

}  // namespace fxreel
