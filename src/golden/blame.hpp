#pragma once

#include "golden/manifest.hpp"

namespace fxreel {

/// Whether a layer's hash, or which layers there are, has changed. That fails a test by itself.
bool state_changed(const FrameRecord& recorded, const FrameRecord& now);

/// What has changed in the scene and its assets, a line each, root causes first.
std::vector<std::string> changed_inputs(const FrameRecord& recorded, const FrameRecord& now);

/// Why a frame is not its golden; never empty. `on_disk` is the hash of the pixels in the golden's file.
std::vector<std::string> causes_of_failure(const FrameRecord& recorded, const FrameRecord& now, Hash on_disk);

}  // namespace fxreel
