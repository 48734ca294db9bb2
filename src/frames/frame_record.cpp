#include "frames/frame_record.hpp"

#include <fmt/core.h>
#include <sys/xattr.h>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "json/json.hpp"
#include "media/encode/frame_file.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

constexpr int frame_record_version = 1;
constexpr const char* record_attribute = "user.fxreel";
constexpr double most_scene_frames = limits::seconds * limits::fps;

struct FrameRecord {
  int version = frame_record_version;
  FrameNumber frame = 0;
  std::string hash;  // of the PNG file
  FrameJob job;

  void describe(Table& table) {
    table.add("version", version, "").within(1, frame_record_version).required();
    table.add("frame", frame, "").within(0, most_scene_frames).required();
    table.add("hash", hash, "").required();
    table.add("job", job, "").required();
  }
};

std::filesystem::path record_path_of(const std::filesystem::path& frame) {
  return frame.parent_path() / ".fxreel" / (frame.filename().string() + ".json");
}

std::string hash_of_png(std::string_view png) { return to_string(Hasher().add(png).finish()); }

Value value_of_job(const FrameJob& job) {
  Value value = Value::Object{{"fingerprint", job.fingerprint},
                              {"fps", fmt::format("{}/{}", job.fps.numerator, job.fps.denominator)},
                              {"frames", job.frames}};
  if (!job.corrections.empty())
    value.set("corrections", Value::List(job.corrections.begin(), job.corrections.end()));
  if (job.arrangement) value.set("arrangement", *job.arrangement);
  if (!job.sound) return value;
  Value::Object options;
  for (const auto& [option, words] : job.sound->options)
    options.push_back({option, Value::List(words.begin(), words.end())});
  Value sound = Value::Object{{"file", job.sound->file}, {"options", options}, {"preset", job.sound->preset}};
  if (job.sound->target_file) sound.set("target_file", *job.sound->target_file);
  value.set("sound", sound);
  return value;
}

std::optional<std::string> record_text_of(const std::filesystem::path& frame) {
  constexpr std::size_t longest_attribute = 64U << 10U;  // bytes, on Linux
  std::string text(longest_attribute, '\0');
  const ssize_t length = getxattr(frame.c_str(), record_attribute, text.data(), text.size());
  if (length >= 0) return text.substr(0, static_cast<std::size_t>(length));
  std::error_code ignored;
  if (!std::filesystem::exists(record_path_of(frame), ignored)) return std::nullopt;
  return read_file(record_path_of(frame), limits::scene_file_bytes);
}

FrameRecord read_frame_record(std::string_view text) {
  Diagnostics diagnostics;
  const std::optional<Value> value = parse_json(text, std::make_shared<const Source>(), diagnostics);
  const Value* version = value ? value->find("version") : nullptr;
  if (version != nullptr && as_number(*version) > frame_record_version)
    throw Failure(Fault::input, "a newer fxreel wrote it");
  FrameRecord record;
  Reader reader(diagnostics);
  if (value) Codec<FrameRecord>::read(*value, record, {}, reader);
  if (diagnostics.error_count() > 0) throw Failure(Fault::input, "its record is damaged");
  return record;
}

}  // namespace

void SoundOrigin::describe(Table& table) {
  table.add("file", file, "");
  table.add("options", options, "");
  table.add("preset", preset, "");
  table.add("target_file", target_file, "");
}

void FrameJob::describe(Table& table) {
  table.add("fingerprint", fingerprint, "").required();
  table.add("fps", fps, "").within(0.01, limits::fps).required();
  table.add("frames", frames, "").within(1, most_scene_frames).required();
  table.add("sound", sound, "");
  table.add("corrections", corrections, "");
  table.add("arrangement", arrangement, "");
}

bool FrameJob::draws_same_as(const FrameJob& other) const {
  return fingerprint == other.fingerprint && corrections == other.corrections &&
         (!arrangement || !other.arrangement || arrangement == other.arrangement);
}

void write_recorded_frame(const std::filesystem::path& path, std::string_view png, const FrameJob& job,
                          FrameNumber frame) {
  AtomicFile file(path);
  file.write(png);
  const std::string record = to_json_line(Value::Object{{"version", frame_record_version},
                                                        {"frame", frame},
                                                        {"hash", hash_of_png(png)},
                                                        {"job", value_of_job(job)}});
  if (setxattr(file.temporary_path().c_str(), record_attribute, record.data(), record.size(), 0) != 0)
    write_file(record_path_of(path), record, Durability::crash);
  file.commit(Durability::crash);
}

StoredFrame StoredFrame::examine(const std::filesystem::path& path) {
  const std::string png = read_file(path, limits::asset_file_bytes);
  const std::optional<FrameFacts> facts = frame_facts(png);
  if (!facts) throw Failure(Fault::input, "it is damaged or cut short");
  const std::optional<std::string> text = record_text_of(path);
  if (!text) return {facts->size, facts->transparency, facts->format};
  const FrameRecord record = read_frame_record(*text);
  if (record.hash != hash_of_png(png))
    throw Failure(Fault::input, "it is not the file that was rendered under this name");
  return {facts->size, facts->transparency, facts->format, record.job, record.frame};
}

bool is_recorded_for(const std::filesystem::path& path, const FrameJob& job) {
  try {
    const std::optional<std::string> text = record_text_of(path);
    return text && read_frame_record(*text).job.draws_same_as(job);
  } catch (const Failure&) {
    return false;
  }
}

bool is_rendered(const std::filesystem::path& path, const FrameJob& job, FrameNumber frame) {
  try {
    const StoredFrame stored = StoredFrame::examine(path);
    return stored.job && stored.job->draws_same_as(job) && stored.number == frame;
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace fxreel
