#include "frames/frame_record.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "frames/record_1.hpp"
#include "json/json.hpp"
#include "media/encode/frame_file.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

constexpr int frame_record_version = 2;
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

std::optional<std::string> record_text_of(const std::filesystem::path& frame) {
  if (std::optional<std::string> text = record_in_attribute(frame)) return text;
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
  if (value)
    Codec<FrameRecord>::read(
        version != nullptr && as_number(*version) == 1 ? upgraded_record(*value) : *value, record, {},
        reader);
  if (diagnostics.error_count() > 0) throw Failure(Fault::input, "its record is damaged");
  return record;
}

}  // namespace

void FrameJob::describe(Table& table) {
  table.add("fingerprint", fingerprint, "").required();
  table.add("fps", fps, "").within(0.01, limits::fps).required();
  table.add("frames", frames, "").within(1, most_scene_frames).required();
  table.add("request", request, "");
  table.add("is_preset", is_preset, "");
  table.add("has_sound", has_sound, "");
  table.add("terms", terms, "");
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
  Value of_job = Codec<FrameJob>::write(job, 0);
  of_job.set("fps",
             fmt::format("{}/{}", job.fps.numerator, job.fps.denominator));  // exact, and even at its default
  const Value record = Value::Object{
      {"version", frame_record_version}, {"frame", frame}, {"hash", hash_of_png(png)}, {"job", of_job}};
  write_file(record_path_of(path), to_json_line(record), Durability::crash);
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
