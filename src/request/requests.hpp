#pragma once

#include <optional>
#include <string>
#include <vector>

#include "atlas/atlas_files.hpp"
#include "gl/driver.hpp"
#include "media/encode/clip_format.hpp"
#include "param/table.hpp"
#include "render/frame_list.hpp"
#include "render/frame_sampler.hpp"

// What a job is asked to do, as plain data that can be compared and written as JSON. Texts hold the small
// languages of the manual, such as "ipad:portrait", "0-59:2" and "KEY=VALUE"; the job checks them.

namespace fxreel {

/// How a scene is loaded.
struct SceneOptions {
  void describe(Table& table);
  bool operator==(const SceneOptions&) const = default;

  std::vector<std::string> devices;
  std::optional<PixelSize> size;
  std::vector<std::string> targets;
  std::optional<std::string> target_file;
  std::optional<std::string> fps;
  std::optional<std::string> seed;
  std::vector<std::string> settings;
  std::vector<std::string> variants;
  bool loop = false;
};

/// How it is drawn.
struct DrawOptions {
  void describe(Table& table);
  bool operator==(const DrawOptions&) const = default;
  Quality level() const { return quality.value_or(Quality::standard); }

  std::optional<Quality> quality;
  Backend backend = Backend::automatic;
  std::optional<int> egl_device;
  bool plain = false;
};

struct EncoderOptions {
  void describe(Table& table);
  bool operator==(const EncoderOptions&) const = default;

  std::optional<VideoCodec> codec;
  std::vector<std::string> codec_options;
  std::optional<int> bit_depth;
};

struct FrameOptions {
  void describe(Table& table);
  bool operator==(const FrameOptions&) const = default;

  std::optional<std::string> frames;
  std::optional<Seconds> time;
  Shard shard;  // of the frames; for a test, of the scenes
};

struct SheetOptions {
  void describe(Table& table);
  bool operator==(const SheetOptions&) const = default;

  std::optional<int> padding;
  std::optional<int> columns;
  bool trim = false;
  std::optional<int> max_size;
  bool power_of_two = false;
  bool premultiplied = false;
  std::vector<double> scales;
  std::vector<Engine> engines;
};

struct RenderRequest {
  void describe(Table& table);
  bool operator==(const RenderRequest&) const = default;

  std::string scene;
  std::string output;
  SceneOptions loading;
  DrawOptions drawing;
  EncoderOptions encoding;
  FrameOptions choice;
  std::optional<SheetOptions> sprite_sheet;
  std::optional<Rect> view;
  bool debug = false;
  bool resume = false;
  bool profile = false;
  std::vector<std::string> each_variant;  // one output for each; "all" stands for the languages
};

struct EncodeRequest {
  void describe(Table& table);
  bool operator==(const EncodeRequest&) const = default;

  std::string folder;
  std::string output;
  std::optional<std::string> frames;
  Quality effort = Quality::standard;
  EncoderOptions encoding;
  std::optional<std::string> sound_scene;
  bool no_sound = false;
  SceneOptions loading;  // the frames' rate and target, and how to load `sound_scene`
};

struct TestRequest {
  void describe(Table& table);
  bool operator==(const TestRequest&) const = default;

  std::vector<std::string> paths;
  std::vector<std::string> filters;
  std::vector<std::string> exclusions;
  std::string golden;
  std::optional<std::string> root;
  SceneOptions loading;
  DrawOptions drawing;
  FrameOptions choice;
  bool update = false;
  bool prune = false;
  bool fail_on_orphans = false;
  bool allow_blank = false;
  bool audit = false;
  std::optional<std::string> report;
  std::optional<std::string> junit;
};

struct PreviewRequest {
  void describe(Table& table);
  bool operator==(const PreviewRequest&) const = default;

  std::vector<std::string> paths;
  std::string output;
  SceneOptions loading;
  DrawOptions drawing;
  std::vector<std::string> sweeps;
  std::optional<Seconds> time;
  bool whole_frame = false;
  bool loops = true;
  bool live = false;  // an open page follows each update
};

struct StoryboardRequest {
  void describe(Table& table);
  bool operator==(const StoryboardRequest&) const = default;

  std::string scene;
  std::string output;
  SceneOptions loading;
  DrawOptions drawing;
  std::vector<std::string> each_variant;  // by default its languages
};

/// These take any of the requests. What stands at its default is left out.
template <class Request>
Value request_value(const Request& request);
/// Throws `InvalidInput`.
template <class Request>
Request read_request(const Value& value);

}  // namespace fxreel
