#include "media/image/png_chunks.hpp"

#include <isa-l/crc.h>

#include <cstdint>

#include "base/byte_order.hpp"

namespace fxreel {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_frame = 12;  // bytes: its length, type and checksum
constexpr std::size_t png_header_length = 13;

std::uint32_t chunk_checksum(std::string_view type_and_data) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(type_and_data.data()),
                         type_and_data.size());
}

PngFacts facts_in_header(std::string_view data) {
  constexpr unsigned alpha_bit = 4;
  const bool has_alpha = (static_cast<unsigned>(data[9]) & alpha_bit) != 0;
  return {{static_cast<int>(big_endian(data.substr(0, 4))), static_cast<int>(big_endian(data.substr(4, 4)))},
          has_alpha ? Transparency::transparent : Transparency::opaque};
}

}  // namespace

std::optional<PngFacts> png_facts(std::string_view bytes) {
  if (!bytes.starts_with(png_signature)) return std::nullopt;
  bytes.remove_prefix(png_signature.size());
  PngFacts facts;
  bool has_pixels = false;
  while (bytes.size() >= chunk_frame) {
    const std::size_t length = big_endian(bytes.substr(0, 4));
    if (length > bytes.size() - chunk_frame) return std::nullopt;
    const std::string_view chunk = bytes.substr(4, 4 + length);
    if (chunk_checksum(chunk) != big_endian(bytes.substr(8 + length, 4))) return std::nullopt;
    bytes.remove_prefix(chunk_frame + length);
    has_pixels = has_pixels || chunk.starts_with("IDAT");
    if (chunk == "IEND" && bytes.empty() && has_pixels && facts.size.width > 0 && facts.size.height > 0)
      return facts;
    if (chunk.starts_with("IHDR") && length == png_header_length) facts = facts_in_header(chunk.substr(4));
    if (chunk.starts_with("tRNS")) facts.transparency = Transparency::transparent;
  }
  return std::nullopt;
}

}  // namespace fxreel
