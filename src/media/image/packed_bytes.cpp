#include "media/image/packed_bytes.hpp"

extern "C" {
#include <libavutil/base64.h>
}
#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>

#include "base/failure.hpp"
#include "base/handle.hpp"

namespace fxreel {
namespace {

constexpr std::string_view zstandard_magic = "\x28\xB5\x2F\xFD";
using UnpackedPiece = std::array<char, 1U << 16U>;

void append_within(std::string& bytes, std::string_view piece, std::size_t most_bytes) {
  if (bytes.size() + piece.size() > most_bytes)
    throw Failure(Fault::input,
                  fmt::format("it unpacks to more than {} bytes, which is the most that it may", most_bytes));
  bytes += piece;
}

[[noreturn]] void refuse_stream(const char* reason) {
  throw Failure(Fault::input,
                fmt::format("its compressed data is damaged ({})", reason != nullptr ? reason : "cut short"));
}

std::string inflated(std::string_view bytes, std::size_t most_bytes) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const Handle<z_stream, inflateEnd> started(&stream);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string result;
  UnpackedPiece piece{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuse_stream(stream.msg);
    append_within(result, {piece.data(), piece.size() - stream.avail_out}, most_bytes);
  }
  return result;
}

std::string from_zstandard(std::string_view bytes, std::size_t most_bytes) {
  const Handle<ZSTD_DCtx, ZSTD_freeDCtx> context(allocated(ZSTD_createDCtx()));
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  std::string result;
  UnpackedPiece piece{};
  for (std::size_t status = 1; status != 0;) {
    ZSTD_outBuffer out{piece.data(), piece.size(), 0};
    status = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(status) != 0) refuse_stream(ZSTD_getErrorName(status));
    if (status != 0 && in.pos == in.size && out.pos < out.size) refuse_stream(nullptr);
    append_within(result, {piece.data(), out.pos}, most_bytes);
  }
  return result;
}

}  // namespace

std::string from_base64(std::string_view digits) {
  std::string dense(digits);
  std::erase_if(
      dense, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string_view::npos; });
  std::string bytes(dense.size(), '\0');
  const int size = av_base64_decode(reinterpret_cast<std::uint8_t*>(bytes.data()), dense.c_str(),
                                    static_cast<int>(bytes.size()));
  if (size < 0) throw Failure(Fault::input, "it is not valid base64");
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

std::optional<std::string> from_data_url(std::string_view text) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t at = text.starts_with("data:") ? text.find(marker) : std::string_view::npos;
  if (at == std::string_view::npos) return std::nullopt;
  return from_base64(text.substr(at + marker.size()));
}

std::string unpacked(std::string_view bytes, std::size_t most_bytes) {
  return bytes.starts_with(zstandard_magic) ? from_zstandard(bytes, most_bytes) : inflated(bytes, most_bytes);
}

bool looks_packed(std::string_view bytes) {
  return bytes.starts_with("\x1F\x8B") || bytes.starts_with('\x78') || bytes.starts_with(zstandard_magic);
}

}  // namespace fxreel
