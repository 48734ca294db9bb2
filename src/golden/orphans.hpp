#pragma once

#include "golden/suite.hpp"

namespace fxreel {

/// Which goldens of a scene a run has used, and how it came by them.
struct Usage {
  std::map<std::string, FrameList> frames;  // by device
  bool screens_by_option = false;
  bool frames_by_option = false;
};

enum class Sweep {
  report_certain,  // leaves out what a run with other options may use
  report_all,
  prune,  // removes the certain ones, if they still hold the recorded pixels, and reports all
};

/// The files of a scene that the run has not used. Pruning takes what it removes out of the manifest.
std::vector<Orphan> sweep_scene(const GoldenFolder& goldens, const std::string& scene, const Usage& usage,
                                Sweep sweep, Manifest& manifest);

/// The goldens of scenes that are gone from the folders searched. Only the first shard has any.
std::vector<Orphan> sweep_lost_scenes(const GoldenFolder& goldens, const Selection& selection,
                                      const Suite& suite, Sweep sweep);

}  // namespace fxreel
