#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "preview/highlight.hpp"
#include "preview/matrix.hpp"

namespace fxreel {

struct GalleryOptions {
  std::vector<std::string> paths;
  std::filesystem::path folder;
  Matrix matrix;
  std::vector<std::string> scene_words;   // the options that change every scene, as they were typed
  std::vector<std::string> render_words;  // those that change only how it is drawn
  std::optional<OutputTime> time;         // of every still, instead of each one's fullest
  Framing framing = Framing::automatic;
  Quality quality = Quality::standard;
  bool with_loops = true;
  bool loops_at_scene_rate = false;
  bool live = false;  // whether an open page follows changes
};

}  // namespace fxreel
