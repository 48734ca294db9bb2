#include "effects/cube_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "effects/text_rows.hpp"

namespace fxreel {
namespace {

using CubeStage = filter_step::Lut::Stage;

class CubeReader {
 public:
  void add(TextRow row) {
    row.words.erase(
        std::ranges::find_if(row.words, [](std::string_view word) { return word.starts_with('#'); }),
        row.words.end());
    if (row.words.empty()) return;
    if (std::isalpha(static_cast<unsigned char>(row.words.front().front())) != 0) return add_keyword(row);
    if (entries_.size() == entry_count())
      row.refuse(entries_.empty() ? "LUT_3D_SIZE or LUT_1D_SIZE first" : "the end of the table");
    entries_.push_back(numbers_in(row, 0, 3));
  }

  CubeFile finish(Hash key) && {
    if (entry_count() == 0)
      throw Failure(Fault::input, "it has no LUT_3D_SIZE or LUT_1D_SIZE, so it is no .cube file");
    if (entries_.size() < entry_count())
      throw Failure(Fault::input, fmt::format("its table is cut short: it has {} rows of {}", entries_.size(),
                                              entry_count()));
    for (const Vec3 entry : entries_)
      lut_.range = {std::min({lut_.range.x, entry.x, entry.y, entry.z}),
                    std::max({lut_.range.y, entry.x, entry.y, entry.z})};
    constexpr int row_length = 1024;  // entries
    Image table({2 * row_length, static_cast<int>(entries_.size() - 1) / row_length + 1});
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      for (const unsigned shift : {8U, 0U}) {
        const auto byte = [&](double number) {
          return static_cast<std::uint8_t>(
              static_cast<unsigned>(
                  std::lround((number - lut_.range.x) / (lut_.range.y - lut_.range.x) * 65'535)) >>
              shift);
        };
        table.pixels()[2 * i + (shift == 0 ? 1 : 0)] = {byte(entries_[i].x), byte(entries_[i].y),
                                                        byte(entries_[i].z), 255};
      }
    }
    return {lut_, std::make_shared<const Texture>(
                      Texture{std::move(table), Hasher().add("lut").add(key).finish()})};
  }

 private:
  std::size_t entry_count() const {
    const auto side = static_cast<std::size_t>(lut_.cube.size);
    return static_cast<std::size_t>(lut_.curves.size) + side * side * side;
  }

  static Vec3 numbers_in(const TextRow& row, std::size_t first, std::size_t count) {
    constexpr double largest = 1e4;
    std::array<double, 3> numbers{};
    for (std::size_t i = 0; i < count; ++i) {
      const auto number =
          row.words.size() == first + count ? parse_number(row.words[first + i]) : std::nullopt;
      if (!number || std::abs(*number) > largest) {
        const bool has_commas =
            row.words.size() > first + count && row.text.find(',') != std::string_view::npos;
        row.refuse(counted(count, "number") + (has_commas ? " with a decimal point" : " of at most 10000"));
      }
      numbers.at(i) = *number;
    }
    return {numbers[0], numbers[1], numbers[2]};
  }

  static void set_size(CubeStage& stage, const TextRow& row, int most) {
    const std::int64_t size = row.words.size() == 2 ? parse_integer(row.words[1]).value_or(0) : 0;
    if (size < 2 || size > most) row.refuse(fmt::format("a size from 2 to {}", most));
    stage.size = static_cast<int>(size);
  }

  /// Other words, such as TITLE, only describe it.
  void add_keyword(const TextRow& row) {
    const std::string word = lower_case(row.words.front());
    if (!entries_.empty() && entries_.size() < entry_count()) row.refuse("3 numbers");
    if (!entries_.empty()) return;
    if (word == "lut_3d_size") set_size(lut_.cube, row, limits::lut_side);
    if (word == "lut_1d_size") set_size(lut_.curves, row, 65'536);
    if (word == "domain_min") lut_.cube.low = lut_.curves.low = numbers_in(row, 1, 3);
    if (word == "domain_max") lut_.cube.high = lut_.curves.high = numbers_in(row, 1, 3);
    if (word == "lut_1d_input_range" || word == "lut_3d_input_range") {
      const Vec3 ends = numbers_in(row, 1, 2);
      CubeStage& stage = word == "lut_1d_input_range" ? lut_.curves : lut_.cube;
      stage.low = Vec3{1, 1, 1} * ends.x;
      stage.high = Vec3{1, 1, 1} * ends.y;
    }
  }

  filter_step::Lut lut_;
  std::vector<Vec3> entries_;
};

}  // namespace

CubeFile CubeFile::load(InputFiles& files, const std::filesystem::path& path) {
  const std::shared_ptr<const FileBytes> file = files.bytes(path);
  CubeReader reader;
  visit_rows(file->bytes, [&reader](const TextRow& row) { reader.add(row); });
  CubeFile cube = std::move(reader).finish(file->hash);
  for (const CubeStage& stage : {cube.lut.curves, cube.lut.cube}) {
    if (const Vec3 width = stage.high - stage.low; std::min({width.x, width.y, width.z}) < 1e-6)
      throw Failure(Fault::input, "its domain's maximum is not above its minimum");
  }
  return cube;
}

}  // namespace fxreel
