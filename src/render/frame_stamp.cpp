#include "render/frame_stamp.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/version.hpp"
#include "param/codecs.hpp"
#include "scene/json.hpp"

namespace fxreel {
namespace {

constexpr std::string_view stamp_keyword = "fxreel";
constexpr int stamp_version = 1;

/// The text chunk's JSON.
struct StampRecord {
  int version = stamp_version;
  JobStamp job;
  FrameNumber frame = 0;

  void describe(Table& table) {
    constexpr double last_frame = limits::seconds * limits::fps;
    table.add("version", version, "").within(1, stamp_version).required();
    table.add("fingerprint", job.fingerprint, "").required();
    table.add("fps", job.fps, "").within(0.01, limits::fps).required();
    table.add("frames", job.frames, "").within(1, last_frame).required();
    table.add("sound", job.has_sound, "").required();
    table.add("frame", frame, "").within(0, last_frame).required();
  }
};

StampRecord read_stamp(std::string_view text) {
  Diagnostics diagnostics;
  const std::optional<Value> value = parse_json(text, std::make_shared<const Source>(), diagnostics);
  if (const Value* version = value ? value->find("version") : nullptr;
      version != nullptr && as_number(*version) > stamp_version)
    throw Failure(Fault::input, "a newer fxreel wrote it");
  StampRecord record;
  Reader reader(diagnostics);
  if (value) Codec<StampRecord>::read(*value, record, {}, reader);
  if (!value || diagnostics.error_count() > 0)
    throw Failure(Fault::input, "its note of where it came from is damaged");
  return record;
}

}  // namespace

void JobStamp::add_to(std::string& png, FrameNumber frame) const {
  add_png_text(png, stamp_keyword,
               to_json_line(Value::Object{{"version", stamp_version},
                                          {"fingerprint", fingerprint},
                                          {"fps", fmt::format("{}/{}", fps.numerator, fps.denominator)},
                                          {"frames", frames},
                                          {"sound", has_sound},
                                          {"frame", frame}}));
}

std::string job_fingerprint(const std::filesystem::path& scene, const Assets& assets,
                            std::span<const std::string> options) {
  const std::filesystem::path scene_file = canonical_name(scene);
  // A built-in preset is known by its name, and a file by its bytes.
  std::vector<std::string> facts{assets.files().contains(scene_file) ? "" : scene.string()};
  for (const auto& [path, hash] : assets.files()) {
    // A file from elsewhere, such as a system font, is a different way off from each mount point.
    const std::filesystem::path way = path.lexically_relative(scene_file.parent_path());
    const std::filesystem::path name = way.string().starts_with("..") ? path.filename() : way;
    facts.push_back(fmt::format("{} {}", path == scene_file ? "" : name.string(), to_string(hash)));
  }
  std::ranges::sort(facts);
  Hasher hasher;
  hasher.add(release());
  for (const EmbeddedFile& file : embedded_files()) hasher.add(file.content);
  for (const std::string& fact : facts) hasher.add(fact);
  for (const std::string& option : options) hasher.add(option);
  return to_string(hasher.finish());
}

StoredFrame StoredFrame::examine(const std::filesystem::path& path) {
  const std::optional<PngFacts> facts = png_facts(read_file(path, limits::asset_file_bytes));
  if (!facts) throw Failure(Fault::input, "it is damaged or cut short");
  StoredFrame frame{facts->size, facts->transparency};
  if (const auto text = facts->texts.find(stamp_keyword); text != facts->texts.end()) {
    const StampRecord record = read_stamp(text->second);
    frame.job = record.job;
    frame.number = record.frame;
  }
  return frame;
}

bool is_rendered(const std::filesystem::path& path, const JobStamp& job, FrameNumber frame) {
  try {
    const StoredFrame stored = StoredFrame::examine(path);
    return stored.job == job && stored.number == frame;
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace fxreel
