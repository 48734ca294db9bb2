#pragma once

#include "job/render_outputs.hpp"
#include "render/renderer.hpp"

namespace fxreel {

struct WrittenSheet {
  void describe(Table& table);

  std::vector<std::string> files;
  int width = 0;  // of the first effect's cell
  int height = 0;
  int frames = 0;  // at one scale
  std::vector<std::string> warnings;
  bool is_unchanged = false;  // an earlier run left it so
};

/// Draws and writes a planned sprite sheet, unless it is that of a folder and up to date.
WrittenSheet write_sheet(const PlannedOutput& output, const RenderRequest& request, Renderer& renderer,
                         const EventHandler& tell);

}  // namespace fxreel
