#include "base/hash.hpp"

#include <endian.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <bit>

namespace fxreel {
namespace {

constexpr std::size_t block_words = 512;  // stored hashes depend on this

Hash hash_bytes(std::span<const std::byte> bytes, Hash seed) {
  return Hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
}

}  // namespace

std::string to_string(Hash hash) { return fmt::format("{:016x}", static_cast<std::uint64_t>(hash)); }

Hasher& Hasher::add(double number) {
  return add(Hash{std::bit_cast<std::uint64_t>(number + 0.0)});  // the sum turns -0 into 0
}

Hasher& Hasher::add(Hash hash) {
  if (pending_.size() == block_words) {
    folded_ = finish();
    pending_.clear();
  }
  pending_.push_back(htole64(static_cast<std::uint64_t>(hash)));
  return *this;
}

Hasher& Hasher::add(std::string_view text) { return add_bytes(std::as_bytes(std::span(text))); }

Hasher& Hasher::add_bytes(std::span<const std::byte> bytes) { return add(hash_bytes(bytes, Hash{})); }

Hash Hasher::finish() const { return hash_bytes(std::as_bytes(std::span(pending_)), folded_); }

}  // namespace fxreel
