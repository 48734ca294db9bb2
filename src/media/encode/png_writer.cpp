#include "media/encode/png_writer.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <cmath>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <utility>

#include "media/encode/rgb.hpp"

namespace fxreel {
namespace {

using Bytes = std::vector<std::uint8_t>;

void append_big_endian(std::string& file, std::size_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) file.push_back(static_cast<char>(number >> shift));
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
  append_big_endian(file, data.size());
  const std::size_t start = file.size();
  file.append(type).append(data);
  append_big_endian(
      file, crc32_gzip_refl(0, reinterpret_cast<const std::uint8_t*>(&file[start]), file.size() - start));
}

/// Deflates rows into a file's IDAT chunks, with ISA-L, which is over ten times as fast as zlib.
class RowDeflater {
 public:
  explicit RowDeflater(std::string& file) : file_(file) {
    isal_deflate_init(stream_.get());
    stream_->level = 1;
    stream_->level_buf = workspace_.data();
    stream_->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream_->gzip_flag = IGZIP_ZLIB;
    start_chunk();
  }

  void add(std::span<std::uint8_t> rows, bool is_last) {
    if (stream_->total_in == 0) {
      // At the first byte of a long input, ISA-L 2.30 hashes a register that holds the stream's address, so
      // its output would now and then differ. A short input takes other code, and leaves a history.
      const std::size_t lead = std::min<std::size_t>(16, rows.size() - 1);
      stream_->flush = SYNC_FLUSH;
      deflate(rows.first(lead));
      stream_->flush = NO_FLUSH;
      rows = rows.subspan(lead);
    }
    stream_->end_of_stream = is_last ? 1 : 0;
    deflate(rows);
    if (is_last) finish_chunk();
  }

 private:
  void deflate(std::span<std::uint8_t> bytes) {
    stream_->next_in = bytes.data();
    stream_->avail_in = static_cast<std::uint32_t>(bytes.size());
    for (;;) {
      if (isal_deflate(stream_.get()) != COMP_OK) throw std::logic_error("ISA-L refused to deflate");
      if (stream_->avail_out > 0) return;
      finish_chunk();
      start_chunk();
    }
  }

  void start_chunk() {
    stream_->next_out = reinterpret_cast<std::uint8_t*>(chunk_.data());
    stream_->avail_out = static_cast<std::uint32_t>(chunk_.size());
  }

  void finish_chunk() { append_chunk(file_, "IDAT", {chunk_.data(), chunk_.size() - stream_->avail_out}); }

  std::string& file_;
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  Bytes workspace_ = Bytes(ISAL_DEF_LVL1_DEFAULT);
  std::vector<char> chunk_ = std::vector<char>(256U << 10U);
};

/// `pack_row(y, bytes)` writes a row's samples.
template <class Packer>
std::string png_file(PixelSize size, int bits, Transparency transparency, const Packer& pack_row) {
  const bool opaque = transparency == Transparency::opaque;
  std::string file = "\x89PNG\r\n\x1A\n";
  std::string header;
  append_big_endian(header, static_cast<std::size_t>(size.width));
  append_big_endian(header, static_cast<std::size_t>(size.height));
  header += {static_cast<char>(bits), static_cast<char>(opaque ? 2 : 6), 0, 0, 0};
  append_chunk(file, "IHDR", header);

  constexpr std::uint8_t up_filter = 2;  // trying all five on each row would take several times as long
  constexpr std::size_t band_bytes = 1U << 19U;  // stays in the CPU's cache
  const auto row_bytes = static_cast<std::size_t>(size.width * (opaque ? 3 : 4) * bits / 8);
  Bytes row(row_bytes);
  Bytes above(row_bytes);
  Bytes band(std::min(band_bytes, (row_bytes + 1) * static_cast<std::size_t>(size.height)) + row_bytes + 1);
  std::size_t filled = 0;
  RowDeflater deflater(file);
  for (int y = 0; y < size.height; ++y) {
    pack_row(y, row.data());
    band[filled++] = up_filter;
    std::transform(
        row.begin(), row.end(), above.begin(), &band[filled],
        [](std::uint8_t own, std::uint8_t upper) { return static_cast<std::uint8_t>(own - upper); });
    filled += row_bytes;
    std::swap(row, above);
    if (const bool is_last = y + 1 == size.height; is_last || filled >= band_bytes)
      deflater.add({band.data(), std::exchange(filled, 0)}, is_last);
  }
  append_chunk(file, "IEND", "");
  return file;
}

}  // namespace

std::string encode_png(const Image& image, Transparency transparency) {
  return png_file(image.size(), 8, transparency, [&](int y, std::uint8_t* next) {
    if (transparency == Transparency::opaque) return pack_rgb(image.row(y), next);
    std::memcpy(next, image.row(y).data(), image.row(y).size_bytes());
  });
}

std::string encode_png(const FloatImage& image, Transparency transparency) {
  return png_file(image.size(), 16, transparency, [&](int y, std::uint8_t* next) {
    for (int x = 0; x < image.size().width; ++x) {
      const Color color = straight_color(image.at(x, y));
      const std::array channels{color.r, color.g, color.b, color.a};
      for (const double channel : std::span(channels).first(transparency == Transparency::opaque ? 3 : 4)) {
        const auto level = static_cast<unsigned>(std::lround(channel * 65'535));
        *next++ = static_cast<std::uint8_t>(level >> 8U);
        *next++ = static_cast<std::uint8_t>(level);
      }
    }
  });
}

}  // namespace fxreel
