#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "preview/highlight.hpp"
#include "preview/matrix.hpp"

namespace fxreel {

/// What the page's commands repeat of the request, as its front end's user typed it.
struct CommandWords {
  std::vector<std::string> scene;   // the options that change every scene
  std::vector<std::string> render;  // those that change only how it is drawn
};

struct GalleryOptions {
  std::vector<std::string> paths;
  std::filesystem::path folder;
  Matrix matrix;
  CommandWords words;
  std::optional<OutputTime> time;  // of every still, instead of each one's fullest
  Framing framing = Framing::automatic;
  Quality quality = Quality::standard;
  bool with_loops = true;
  bool loops_at_scene_rate = false;
  bool live = false;  // whether an open page follows changes
};

}  // namespace fxreel
