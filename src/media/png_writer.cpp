#include "media/png_writer.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "base/handle.hpp"

namespace {

/// stb's hook for a zlib stream, which it frees. ISA-L is over ten times as fast as stb's own
/// deflate, and its files are smaller. Null on failure.
unsigned char* deflate_for_stb(unsigned char* data, int size, int* compressed_size, int /*level*/) {
  const auto length = static_cast<std::uint32_t>(size);
  const std::uint32_t room = length + length / 1024 + 1024;  // enough to store it uncompressed
  fxreel::Handle<unsigned char, std::free> compressed(static_cast<unsigned char*>(std::malloc(room)));
  if (!compressed) return nullptr;
  std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.data();
  stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = data;
  stream->avail_in = length;
  stream->next_out = compressed.get();
  stream->avail_out = room;
  if (isal_deflate_stateless(stream.get()) != COMP_OK) return nullptr;
  *compressed_size = static_cast<int>(stream->total_out);
  return compressed.release();
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO  // its file functions ignore write errors
#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define STBIW_CRC32(bytes, length) crc32_gzip_refl(0, bytes, static_cast<std::uint64_t>(length))
#include <stb/stb_image_write.h>

namespace fxreel {
namespace {

/// Valid until this thread calls it again.
const void* without_alpha(const Image& image) {
  thread_local std::vector<std::uint8_t> packed;  // kept, since fresh memory costs more than the copy
  packed.resize(image.size().area() * 3 + 1);
  std::uint8_t* next = packed.data();
  for (const Pixel& pixel : image.pixels()) {
    std::memcpy(next, &pixel, sizeof(Pixel));  // the next pixel overwrites the alpha
    next += 3;
  }
  return packed.data();
}

}  // namespace

std::string encode_png(const Image& image, Transparency transparency) {
  static std::once_flag once;
  constexpr int up_filter = 2;  // trying all five on each row would take several times as long
  std::call_once(once, [] { stbi_write_force_png_filter = up_filter; });

  const bool opaque = transparency == Transparency::opaque;
  int size = 0;
  const auto* pixels =
      static_cast<const unsigned char*>(opaque ? without_alpha(image) : image.pixels().data());
  const Handle<unsigned char, std::free> png(
      allocated(stbi_write_png_to_mem(pixels, 0, image.width(), image.height(), opaque ? 3 : 4, &size)));
  return {reinterpret_cast<const char*>(png.get()), static_cast<std::size_t>(size)};
}

}  // namespace fxreel
