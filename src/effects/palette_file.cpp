#include "effects/palette_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "effects/text_rows.hpp"
#include "media/image/image_file.hpp"

namespace fxreel {
namespace {

void add_color(Pixel pixel, std::vector<Color>& colors) {
  const Color color{pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0};
  if (pixel.a == 0 || std::ranges::count(colors, color) > 0) return;
  if (colors.size() == limits::palette_colors)
    throw Failure(Fault::input,
                  fmt::format("it has more than {} colours, which is the limit", limits::palette_colors));
  colors.push_back(color);
}

/// A palette with a colour to a line as three numbers, or with any number of hex colours to a line.
class TextPalette {
 public:
  explicit TextPalette(bool alpha_first) : alpha_first_(alpha_first) {}

  void add(const TextRow& row) {
    const std::string line = lower_case(row.text);
    if (line.starts_with("gimp palette") || line.starts_with("jasc-pal")) {
      has_numbers_ = true;
      header_rows_ = line.starts_with("jasc") ? 2 : 0;
    } else if (line.starts_with("channels:")) {
      has_alpha_ = line.ends_with("rgba");
    } else if (line.starts_with(';') || line.starts_with("//") || (has_numbers_ && line.starts_with('#'))) {
      return;
    } else if (header_rows_ > 0 && row.words.size() == 1) {
      --header_rows_;
    } else if (!add_numbers(row) && (has_numbers_ || !add_hex(row)) && !is_remark(line)) {
      row.refuse(has_numbers_ ? "three numbers from 0 to 255" : "a colour such as ff8800");
    }
  }

  std::vector<Color> colors;

 private:
  /// A comment, or a title above the colours. A mistyped colour is neither.
  bool is_remark(std::string_view line) const {
    const auto letters = std::ranges::count_if(
        line, [](char c) { return (c > 'f' && c <= 'z') || (static_cast<unsigned char>(c) & 0x80U) != 0; });
    return line == "#" || line.starts_with("# ") ||
           ((colors.empty() || line.starts_with('#')) && letters > 1);
  }

  bool add_numbers(const TextRow& row) {
    std::array<std::uint8_t, 4> levels{0, 0, 0, 255};
    for (std::size_t i = 0; i < (has_alpha_ ? 4U : 3U); ++i) {
      const std::int64_t level =
          i < row.words.size() && row.words[i].size() <= 3 ? parse_integer(row.words[i]).value_or(-1) : -1;
      if (level < 0 || level > 255) return false;
      levels.at(i) = static_cast<std::uint8_t>(level);
    }
    add_color({levels[0], levels[1], levels[2], levels[3]}, colors);
    return true;
  }

  /// A name may follow them.
  bool add_hex(const TextRow& row) {
    for (const std::string_view word : row.words) {
      std::string digits = lower_case(word);
      digits.erase(0, digits.starts_with("0x") ? 2 : digits.find_first_not_of('#'));
      if (alpha_first_ && digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
      const std::optional<Color> color =
          digits.size() >= 6 || word.starts_with('#') ? parse_color('#' + digits) : std::nullopt;
      if (!color) return word.data() != row.words.front().data();
      const auto level = [](double channel) { return static_cast<std::uint8_t>(std::lround(channel * 255)); };
      add_color({level(color->r), level(color->g), level(color->b), level(color->a)}, colors);
    }
    return true;
  }

  bool alpha_first_;
  bool has_numbers_ = false;
  bool has_alpha_ = false;
  int header_rows_ = 0;
};

std::vector<Color> colors_in_table(const ImageBytes& bytes, std::size_t first, std::size_t count,
                                   std::size_t stride) {
  std::vector<Color> colors;
  for (std::size_t i = 0; i < count; ++i) {
    const auto level = [&](std::size_t channel) {
      return static_cast<std::uint8_t>(bytes.little(first + i * stride + channel, 1));
    };
    add_color({level(0), level(1), level(2), 255}, colors);
  }
  return colors;
}

std::vector<Color> colors_in_file(std::string_view content, const std::string& ending) {
  const ImageBytes bytes(content, "palette");
  if (content.starts_with("RIFF")) return colors_in_table(bytes, 24, bytes.little(22, 2), 4);
  const bool is_utf16 = content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff");
  const bool is_binary = std::ranges::any_of(content, [](unsigned char c) { return c < '\t'; });
  if (ending == ".act" || (ending == ".pal" && is_binary && !is_utf16)) {
    constexpr std::size_t table = 768;  // Photoshop may add a count
    return colors_in_table(bytes, 0, content.size() == table + 4 ? bytes.big(table, 2) : content.size() / 3,
                           3);
  }
  TextPalette palette(ending == ".txt");
  visit_rows(content, [&palette](const TextRow& row) { palette.add(row); });
  return palette.colors;
}

}  // namespace

PaletteFile PaletteFile::load(InputFiles& files, const std::filesystem::path& path) {
  PaletteFile palette;
  const std::string ending = lower_case(path.extension().string());
  if (std::ranges::count(std::array{".gpl", ".hex", ".pal", ".act", ".txt"}, ending) > 0) {
    palette.colors = colors_in_file(files.bytes(path)->bytes, ending);
  } else {
    Image image = files.texture(path)->image;
    unpremultiply(image);
    Pixel last;
    for (const Pixel pixel : image.pixels()) {
      if (pixel != std::exchange(last, pixel)) add_color(pixel, palette.colors);
    }
  }
  if (palette.colors.empty()) throw Failure(Fault::input, "it holds no colour");
  return palette;
}

}  // namespace fxreel
