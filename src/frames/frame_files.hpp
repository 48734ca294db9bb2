#pragma once

#include <string>
#include <utility>
#include <vector>

#include "frames/frame_record.hpp"
#include "output/output_name.hpp"
#include "render/frame_list.hpp"

// The numbered files that lie in a folder, whichever render they are of.

namespace fxreel {

/// `place` is such a name already, or a folder with one run of numbered PNG files. These throw an input
/// `Failure` if the folder cannot be read.
OutputName name_of_frames(const std::string& place);
FrameList frames_present(const OutputName& name);

/// Those present that are not of the job, but for the ones that it was `asked` for, which another of its
/// shards may be about to replace. It reads only their records.
FrameList frames_left_by_others(const OutputName& name, const FrameJob& job, const FrameList& asked);

/// The first and last of each run of neighbours.
std::vector<std::pair<FrameNumber, FrameNumber>> runs_in(const FrameList& frames);
/// "00002.png and 00006.png to 00011.png".
std::string files_named(const OutputName& name, const FrameList& frames);

}  // namespace fxreel
