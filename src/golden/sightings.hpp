#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "scene/loader.hpp"
#include "world/world.hpp"

// When layers can be seen, as far as that can be told without GL. One in a shot is called after it:
// `intro/sparks`.

namespace fxreel {

/// A layer that is fainter counts as not there.
constexpr double faintest_opacity = 0.05;

/// Whether a layer itself, without its children, draws anything inside the frame.
bool draws_anything(const World& world, LayerId id, const Moment& moment);

/// The first of some rising frames in which one of the layers, or a child of one, shows at that opacity or
/// more.
std::optional<FrameNumber> first_sighting(const LoadedScene& loaded, const std::set<std::string>& layers,
                                          std::span<const FrameNumber> frames, double least_opacity);

/// Where a scene names a file.
struct FileUse {
  std::set<std::string> layers;        // whose keys or effects do
  bool is_footage = false;             // of which a picture shows but an instant
  std::optional<Seconds> first_heard;  // as a sound track, in output time
};

/// It goes by the file's name without its folders. A file that only another file names has no use here.
FileUse use_of_file(const Scene& scene, const std::string& file);

}  // namespace fxreel
