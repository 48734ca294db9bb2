#include "golden/orphans.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "golden/paths.hpp"

namespace fxreel {
namespace fs = std::filesystem;
namespace {

/// Takes it out of the manifest either way: a file with other pixels is no longer fxreel's.
void prune(const GoldenFolder& goldens, const std::string& device, const FrameRecord& record, Orphan& orphan,
           Manifest& manifest) {
  try {
    const std::optional<Image> image = goldens.read_image(orphan.file);
    orphan.removed = image && pixel_hash(*image) == record.pixels;
  } catch (const Failure&) {
    orphan.removed = false;
  }
  if (orphan.removed) {
    goldens.remove(orphan.file);
  } else {
    orphan.reason += "; it is not the picture that was recorded, so it stays";
    orphan.kind = Orphan::Kind::foreign;
  }
  manifest.erase(device, record.frame);
}

/// Whether no choice of options would bring the golden back into use.
bool is_certain_orphan(const std::string& device, const FrameRecord& record, const Usage& usage) {
  if (usage.frames_by_option || record.picked_by == Picker::option) return false;
  return usage.frames.contains(device) || (!usage.screens_by_option && !record.screen_by_option);
}

bool is_used(const std::string& device, FrameNumber frame, const Usage& usage) {
  const auto frames = usage.frames.find(device);
  return frames != usage.frames.end() && std::ranges::binary_search(frames->second, frame);
}

/// PNG files where goldens would be, which are neither recorded nor used.
void add_strays(const GoldenFolder& goldens, const std::string& scene, const Usage& usage,
                const Manifest& manifest, std::vector<Orphan>& orphans) {
  std::set<fs::path> known;
  for (const auto& [device, records] : manifest.devices) {
    for (const FrameRecord& record : records)
      known.insert(GoldenFolder::image_file(scene, device, record.frame));
  }
  for (const auto& [device, frames] : usage.frames) {
    for (const FrameNumber frame : frames) known.insert(GoldenFolder::image_file(scene, device, frame));
  }
  for (const fs::path& device : names_in(goldens.path() / scene)) {
    for (const fs::path& name : names_in(goldens.path() / scene / device)) {
      const fs::path file = scene / device / name;
      if (name.extension() == ".png" && !known.contains(file))
        orphans.push_back({file, "it is not in the manifest, so fxreel will never remove it", false,
                           Orphan::Kind::foreign});
    }
  }
}

/// Nothing unless it is whole, and its scene was in a folder that was searched and is no longer.
std::optional<Manifest> manifest_if_lost(const GoldenFolder& goldens, const std::string& scene,
                                         const Suite& suite) {
  try {
    Manifest manifest = goldens.read_manifest(scene);
    const std::optional<fs::path> file = goldens.file_of(manifest.source);
    // The name shows that the source still means what it did: the folder or the root may have moved.
    if (!file || is_there(*file) || goldens.name_of_file(*file) != scene) return std::nullopt;
    const auto holds_it = [&](const fs::path& folder) { return lies_inside(*file, folder); };
    return std::ranges::any_of(suite.folders, holds_it) ? std::optional(std::move(manifest)) : std::nullopt;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

void sweep_lost_scene(const GoldenFolder& goldens, const std::string& scene, const Manifest& manifest,
                      Sweep sweep, std::vector<Orphan>& orphans) {
  const std::string reason = "its scene is gone";
  Manifest left = manifest;
  for (const auto& [device, records] : manifest.devices) {
    for (const FrameRecord& record : records) {
      Orphan orphan{GoldenFolder::image_file(scene, device, record.frame), reason};
      if (!is_there(goldens.path() / orphan.file)) continue;
      if (sweep == Sweep::prune) prune(goldens, device, record, orphan, left);
      orphans.push_back(std::move(orphan));
    }
  }
  // Last, so that a run that is cut short can be finished by the next.
  orphans.push_back({GoldenFolder::manifest_file(scene), reason, sweep == Sweep::prune});
  if (sweep == Sweep::prune) goldens.remove(orphans.back().file);
}

}  // namespace

std::vector<Orphan> sweep_scene(const GoldenFolder& goldens, const std::string& scene, const Usage& usage,
                                Sweep sweep, Manifest& manifest) {
  std::vector<Orphan> orphans;
  add_strays(goldens, scene, usage, manifest, orphans);
  const auto sweep_one = [&](const std::string& device, const FrameRecord& record) {
    const bool certain = is_certain_orphan(device, record, usage);
    Orphan orphan{GoldenFolder::image_file(scene, device, record.frame),
                  certain ? "the scene's test no longer uses it"
                          : "this run did not use it, but one with other options may",
                  false, certain ? Orphan::Kind::unused : Orphan::Kind::doubtful};
    if (!is_there(goldens.path() / orphan.file)) {
      if (sweep == Sweep::prune) manifest.erase(device, record.frame);
      return;
    }
    if (certain && sweep == Sweep::prune) prune(goldens, device, record, orphan, manifest);
    if (certain || sweep != Sweep::report_certain) orphans.push_back(std::move(orphan));
  };
  const Manifest before = manifest;
  for (const auto& [device, records] : before.devices) {
    for (const FrameRecord& record : records) {
      if (!is_used(device, record.frame, usage)) sweep_one(device, record);
    }
  }
  return orphans;
}

std::vector<Orphan> sweep_lost_scenes(const GoldenFolder& goldens, const Selection& selection,
                                      const Suite& suite, Sweep sweep) {
  std::vector<Orphan> orphans;
  if (selection.shard.index != 0 || suite.folders.empty()) return orphans;
  for (const std::string& scene : goldens.recorded_scenes()) {
    if (suite.all_names.contains(scene) || !selection.passes_filters(scene)) continue;
    if (const std::optional<Manifest> manifest = manifest_if_lost(goldens, scene, suite))
      sweep_lost_scene(goldens, scene, *manifest, sweep, orphans);
  }
  return orphans;
}

}  // namespace fxreel
