#include "output/output_name.hpp"

#include <fmt/format.h>

#include <optional>

#include "base/failure.hpp"
#include "base/request_field.hpp"
#include "base/text.hpp"
#include "media/encode/clip_format.hpp"

namespace fxreel {
namespace {

struct Placeholder {
  std::size_t start;
  std::size_t end;
  int digits;
};

/// The first `%d` or `%0Nd` from a position on. Any other percent sign is part of the name.
std::optional<Placeholder> find_placeholder(std::string_view text, std::size_t from) {
  for (std::size_t start = text.find('%', from); start != std::string_view::npos;
       start = text.find('%', start + 1)) {
    const std::size_t letter = text.find_first_not_of("0123456789", start + 1);
    if (letter == std::string_view::npos || text[letter] != 'd' || letter - start > 3) continue;
    const auto digits = parse_integer(text.substr(start + 1, letter - start - 1));
    return Placeholder{start, letter + 1, static_cast<int>(digits.value_or(1))};
  }
  return std::nullopt;
}

}  // namespace

bool names_frame_file(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".png") || lower.ends_with(".exr");
}

OutputName::OutputName(const std::string& text) : text_(text) {
  const auto refuse = [&text](std::string_view reason) {
    return Failure(Fault::usage, fmt::format("{} {}: {}", field::output, text, reason));
  };
  std::error_code ignored;
  if (container_named_by(text)) {
    kind_ = OutputKind::clip;
    const std::string file = std::filesystem::path(text).filename().string();
    // Only with the zero, as in %04d: %20d may be a space from an address, and %d a part of "100%done".
    if (const auto number = find_placeholder(file, 0); number && file[number->start + 1] == '0')
      throw refuse("a clip is one file, so its name takes no frame number; numbered frames are .png");
  } else if (names_frame_file(text)) {
    const std::optional<Placeholder> number = find_placeholder(text, 0);
    if (!number) {
      kind_ = OutputKind::still;
      return;
    }
    if (find_placeholder(text, number->end)) throw refuse("it has more than one frame number");
    before_number_ = text.substr(0, number->start);
    after_number_ = text.substr(number->end);
    digits_ = number->digits;
  } else if (text.ends_with('/') || std::filesystem::is_directory(text, ignored)) {
    before_number_ = (std::filesystem::path(text) / "").string();
    after_number_ = ".png";
    digits_ = 5;
  } else {
    throw refuse(
        "name a folder that ends with /, numbered files such as name_%04d.png, one .png, the same with .exr, "
        "- for raw frames, or an " +
        listed(clip_endings()));
  }
}

std::filesystem::path OutputName::path_of(FrameNumber frame) const {
  if (kind_ != OutputKind::frames) return text_;
  return fmt::format("{}{:0{}}{}", before_number_, frame, digits_, after_number_);
}

}  // namespace fxreel
