#include "media/movie_boxes.hpp"

#include <array>
#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "base/big_endian.hpp"
#include "base/interrupt.hpp"

namespace fxreel {
namespace {

class BoxWalk {
 public:
  explicit BoxWalk(const std::filesystem::path& path) : file_(path, std::ios::binary | std::ios::ate) {
    walk(0, file_.tellg(), 0);
  }
  MovieBoxes found() const { return found_; }

 private:
  std::string take(std::size_t count) {
    std::string bytes(count, '\0');
    file_.read(bytes.data(), std::ssize(bytes));
    return bytes;
  }

  void walk(std::streamoff start, std::streamoff end, std::size_t depth) {
    constexpr std::array<std::string_view, 4> way_to_edits{"moov", "trak", "edts", "elst"};
    while (end - start >= 8) {
      throw_if_interrupted();
      file_.seekg(start);
      std::uint64_t size = big_endian(take(4));
      const std::string type = take(4);
      const std::streamoff header = size == 1 ? 16 : 8;
      const auto room = static_cast<std::uint64_t>(end - start);
      if (size <= 1) size = size == 1 ? big_endian(take(8)) : room;
      if (size > room) found_.cut_short = true;
      if (!file_ || size > room || size < static_cast<std::uint64_t>(header)) return;

      const std::streamoff next = start + static_cast<std::streamoff>(size);
      if (type == "mdat") seen_media_ = true;
      if (type == "moov") found_.index_first = !seen_media_;
      if (type == "elst") found_.edit_lists = true;
      if (depth + 1 < way_to_edits.size() && type == way_to_edits[depth])
        walk(start + header, next, depth + 1);
      start = next;
    }
  }

  std::ifstream file_;
  MovieBoxes found_;
  bool seen_media_ = false;
};

}  // namespace

MovieBoxes read_movie_boxes(const std::filesystem::path& path) { return BoxWalk(path).found(); }

}  // namespace fxreel
