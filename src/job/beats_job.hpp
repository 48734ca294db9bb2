#pragma once

#include <optional>
#include <string>

#include "base/job_context.hpp"
#include "media/sound/beats.hpp"
#include "param/value.hpp"

namespace fxreel {

struct BeatsRequest {
  std::string music;
  BeatHints hints;
  std::optional<std::string> scene;  // to write the markers into
};

/// Gives the keys `tempo` and `markers`, with `beatN` and `barN` counted from 1. For a scene that plays the
/// music, they are in its output time. Throws `Failure` or `Stopped`.
Value run_beats(const BeatsRequest& request, const JobContext& context);

}  // namespace fxreel
