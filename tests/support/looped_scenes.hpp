#pragma once

#include "base/text.hpp"
#include "scene/loop_messages.hpp"
#include "support/hose_scenes.hpp"
#include "support/scratch.hpp"

namespace fxreel::test {

/// As with `--loop`.
inline LoadedScene looped_file(const std::string& name, ScreenChoice screen = {}) {
  Assets assets;
  return load_scene({.name = name, .screen = std::move(screen), .loop = true}, assets);
}

inline LoadedScene looped(std::string_view layers, std::string_view settings = R"("duration": 2)") {
  return looped_file(Scratch().write("scene.json", scene(layers, settings)));
}

/// "KEY: message" for each.
inline std::vector<std::string> changes_in(const LoadedScene& loaded) {
  std::vector<std::string> lines = loop_lines(loaded.loop.value(), *loaded.scene);
  lines.erase(lines.begin());
  for (std::string& line : lines) line = trimmed(line);
  return lines;
}

inline std::vector<std::string> warnings_of(const LoadedScene& loaded) {
  std::vector<std::string> lines;
  for (const Diagnostic& warning : loaded.warnings.sorted()) lines.push_back(warning.message);
  return lines;
}

}  // namespace fxreel::test
