#include "preview/cell_commands.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/request_field.hpp"
#include "render/view.hpp"
#include "report/shell_line.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {

std::vector<std::string> CellCommands::opening(const std::string& command) const {
  std::vector<std::string> words{"fxreel", command,
                                 (entry_.source.starts_with('-') ? "./" : "") + entry_.source};
  for (const std::filesystem::path& folder : preset_folders())
    words.insert(words.end(), {field::presets.spelled(), folder.string()});
  words.insert(words.end(), options_.words.scene.begin(), options_.words.scene.end());
  for (const std::string& setting : variation_.settings)
    words.insert(words.end(), {field::set.spelled(), setting});
  return words;
}

Seconds CellCommands::time() const {
  const FrameRate fps = cell_.settings.fps;
  const Seconds exact = fps.time_of(cell_.highlight.frame).seconds;
  const Seconds short_form = std::round(exact * 100) / 100;
  const bool will_do =
      fps.nearest_frame({short_form}) == cell_.highlight.frame && short_form < cell_.settings.duration;
  return will_do ? short_form : exact;
}

std::string CellCommands::render_still(const std::string& file) const {
  std::vector<std::string> words = opening("render");
  const auto add = [&words](RequestField field, const std::string& value) {
    words.insert(words.end(), {field.spelled(), value});
  };
  const std::vector<std::string> screen = screen_words(variation_.request);
  words.insert(words.end(), screen.begin(), screen.end());
  if (screen.empty()) add(field::size, to_string(cell_.screen));
  words.insert(words.end(), options_.words.render.begin(), options_.words.render.end());
  if (cell_.highlight.too_dark)
    add(field::set, "background=" + to_short_hex(backdrop_of(cell_.settings, true)));
  if (cell_.highlight.view) add(field::view, view_text(*cell_.highlight.view));
  add(field::time, fmt::format("{}", time()));
  add(field::output, file);
  return shell_line(words);
}

std::string CellCommands::save_as_preset(const std::filesystem::path& file) const {
  std::vector<std::string> words = opening("new");
  if (variation_.request.loop) words.insert(words.end(), {field::set.spelled(), "loop=true"});
  words.insert(words.end(), {field::output.spelled(), file.string()});
  return shell_line(words);
}

}  // namespace fxreel
