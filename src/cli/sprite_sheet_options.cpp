#include "cli/sprite_sheet_options.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"

namespace fxreel {
namespace {

std::optional<int> sheet_number_of(const Arguments& arguments, const Option& option, int least, int most) {
  const std::optional<std::string> text = arguments.one(option);
  if (!text) return std::nullopt;
  const std::int64_t number = parse_integer(*text).value_or(-1);
  if (number < least || number > most)
    refuse_value(option, fmt::format("a number from {} to {}", least, most), *text);
  return static_cast<int>(number);
}

}  // namespace

std::optional<SpriteSheetOptions> sprite_sheet_of(const Arguments& arguments, const OutputName& output) {
  if (!arguments.has(option::sprite_sheet)) {
    for (const Option& each : {option::padding, option::columns, option::trim}) {
      if (arguments.has(each))
        throw Failure(Fault::usage, fmt::format("{} needs --sprite-sheet", each.names));
    }
    return std::nullopt;
  }
  if (output.kind() != OutputKind::still)
    throw Failure(Fault::usage, fmt::format("-o {}: a sprite sheet is one .png", output.text()));
  const std::filesystem::path data = frame_data_path(output.text());
  if (std::error_code ignored; std::filesystem::exists(data, ignored) && !holds_frame_data(data)) {
    throw Failure(Fault::usage,
                  fmt::format("-o {}: its frame data would overwrite {}; choose another name or folder",
                              output.text(), data.string()));
  }
  return SpriteSheetOptions{sheet_number_of(arguments, option::padding, 0, limits::sheet_padding)
                                .value_or(SpriteSheetOptions().padding),
                            sheet_number_of(arguments, option::columns, 1, limits::output_side),
                            arguments.has(option::trim)};
}

}  // namespace fxreel
