#pragma once

#include <set>

#include "golden/manifest.hpp"

namespace fxreel {

/// Whether a layer's hash, or which layers there are, has changed. That fails a test by itself.
bool state_changed(const FrameRecord& recorded, const FrameRecord& now);

/// Whether the settings put the same frame at the same moment of the same kind of run. If not, every layer
/// that moves has another hash, through no fault of its own.
bool same_clock(const SettingTexts& recorded, const SettingTexts& now);

/// A line for each key that has another value.
std::vector<std::string> changed_settings(const SettingTexts& recorded, const SettingTexts& now);

/// The names that have other hashes, or are in only one.
std::set<std::string> changed_names(const std::map<std::string, Hash>& recorded,
                                    const std::map<std::string, Hash>& now);

/// Which layers and sounds differ between two traces of as many frames, a line each.
std::vector<std::string> changed_parts(const Trace& recorded, const Trace& now);

/// What has changed in the scene and its assets, a line each, root causes first.
std::vector<std::string> changed_inputs(const FrameRecord& recorded, const FrameRecord& now);

/// Why a frame is not its golden; never empty. `on_disk` is the hash of the pixels in the golden's file.
std::vector<std::string> causes_of_failure(const FrameRecord& recorded, const FrameRecord& now, Hash on_disk);

/// Puts the properties that changed before some causes, in place of those that they say better.
void name_properties(std::vector<std::string>& causes, const PropertyRecords& recorded,
                     const PropertyRecords& now);

}  // namespace fxreel
