#include "media/png_chunks.hpp"

#include <isa-l/crc.h>

#include <cstdint>

namespace fxreel {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t chunk_frame = 12;  // bytes: its length, type and checksum
constexpr std::size_t png_header_length = 13;

std::uint32_t read_chunk_word(std::string_view bytes) {
  std::uint32_t word = 0;
  for (const char byte : bytes.substr(0, 4)) word = word << 8U | static_cast<std::uint8_t>(byte);
  return word;
}

std::string chunk_word(std::size_t word) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(word >> shift);
  return bytes;
}

std::uint32_t chunk_checksum(std::string_view type_and_data) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(type_and_data.data()),
                         type_and_data.size());
}

void note_chunk(std::string_view type, std::string_view data, PngFacts& facts) {
  if (type == "IHDR" && data.size() == png_header_length) {
    constexpr unsigned has_alpha = 4;
    facts.size = {static_cast<int>(read_chunk_word(data)), static_cast<int>(read_chunk_word(data.substr(4)))};
    if ((static_cast<unsigned>(data[9]) & has_alpha) != 0) facts.transparency = Transparency::transparent;
  } else if (const std::size_t end = data.find('\0'); type == "tEXt" && end != std::string_view::npos) {
    facts.texts.emplace(data.substr(0, end), data.substr(end + 1));
  }
}

}  // namespace

std::optional<PngFacts> png_facts(std::string_view bytes) {
  if (!bytes.starts_with(png_signature)) return std::nullopt;
  bytes.remove_prefix(png_signature.size());
  PngFacts facts;
  bool has_pixels = false;
  while (bytes.size() >= chunk_frame) {
    const std::size_t length = read_chunk_word(bytes);
    if (length > bytes.size() - chunk_frame) return std::nullopt;
    const std::string_view chunk = bytes.substr(4, 4 + length);
    if (chunk_checksum(chunk) != read_chunk_word(bytes.substr(8 + length))) return std::nullopt;
    bytes.remove_prefix(chunk_frame + length);
    has_pixels = has_pixels || chunk.starts_with("IDAT");
    if (chunk == "IEND" && bytes.empty() && has_pixels && facts.size.width > 0 && facts.size.height > 0)
      return facts;
    note_chunk(chunk.substr(0, 4), chunk.substr(4), facts);
  }
  return std::nullopt;
}

void add_png_text(std::string& png, std::string_view keyword, std::string_view text) {
  std::string chunk = "tEXt";
  chunk.append(keyword).append(1, '\0').append(text);
  // Before the end mark, so that nothing else has to move.
  png.insert(png.size() - chunk_frame,
             chunk_word(chunk.size() - 4) + chunk + chunk_word(chunk_checksum(chunk)));
}

}  // namespace fxreel
