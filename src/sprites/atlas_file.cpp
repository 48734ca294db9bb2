#include "sprites/atlas_file.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "json/json.hpp"
#include "media/image/image_file.hpp"
#include "param/reader.hpp"

namespace fxreel {
namespace {

/// Where a frame lies in its page.
struct AtlasRegion {
  std::shared_ptr<const Texture> page;
  PixelRect box;           // with the sides that it has upright
  bool is_turned = false;  // a quarter turn clockwise
  PixelSize margin;        // that was trimmed from its left and its top
  PixelSize whole;

  Image picture() const {
    Image part(box.size());
    for (int y = 0; y < box.height; ++y) {
      for (int x = 0; x < box.width; ++x)
        part.at(x, y) = is_turned ? page->image.at(box.x + box.height - 1 - y, box.y + x)
                                  : page->image.at(box.x + x, box.y + y);
    }
    Image untrimmed(whole);
    paste(part, margin, untrimmed);
    return untrimmed;
  }
};

[[noreturn]] void refuse_in_atlas(const Value& value, const std::string& message) {
  throw Failure(Fault::input,
                fmt::format("line {}, column {}: {}", value.where.line, value.where.column, message));
}

const Value& member_of(const Value& object, std::string_view key) {
  const Value* value = object.find(key);
  if (value == nullptr) refuse_in_atlas(object, fmt::format(R"(the key "{}" is missing)", key));
  return *value;
}

double number_at(const Value& object, std::string_view key, double least, double most) {
  const Value& value = member_of(object, key);
  const std::optional<double> number = as_number(value);
  if (!number || *number < least || *number > most)
    refuse_in_atlas(value, fmt::format(R"(expected a number from {} to {} as "{}", found {})", least, most,
                                       key, summary(value)));
  return *number;
}

int whole_at(const Value& object, std::string_view key, double least = 0) {
  return static_cast<int>(std::lround(number_at(object, key, least, limits::coordinate)));
}

const Value::List& items_at(const Value& object, std::string_view key) {
  static const Value::List none;
  const Value* value = object.find(key);
  if (value != nullptr && value->list() == nullptr)
    refuse_in_atlas(*value, fmt::format(R"(expected a list as "{}")", key));
  return value != nullptr ? *value->list() : none;
}

class AtlasReader {
 public:
  AtlasReader(InputFiles& files, const std::filesystem::path& path) : files_(files), path_(path) {}

  SpriteSource read(const Value& root, Hash key) && {
    const Value meta = root.find("meta") != nullptr ? *root.find("meta") : Value();
    hasher_.add(key);
    for (const Value& page : items_at(root, "textures"))
      add_page(member_of(page, "frames"), page.find("image"));
    if (const Value* frames = root.find("frames")) add_page(*frames, meta.find("image"));
    if (regions_.empty()) throw Failure(Fault::input, R"(it has no "frames", so it is no sprite atlas)");

    for (const Value& tag : items_at(meta, "frameTags")) add_tag(tag);
    if (const Value* animations = root.find("animations");
        animations != nullptr && animations->object() != nullptr) {
      for (const Member& animation : *animations->object())
        add_animation(animation.key, items_at(*animations, animation.key));
    }
    if (meta.find("frameRate") != nullptr) take_rate(number_at(meta, "frameRate", 0.001, limits::fps));
    source_.is_from_aseprite =
        meta.find("frameTags") != nullptr || meta.text_at("app").find("sprite.org") != std::string::npos;
    source_.key = hasher_.finish();
    source_.draw = [regions = std::move(regions_)](std::size_t frame) { return regions[frame].picture(); };
    return std::move(source_);
  }

 private:
  /// Aseprite may write the image's whole path on the artist's machine.
  std::shared_ptr<const Texture> page_named(const Value* name) {
    std::filesystem::path path = std::filesystem::path(path_).replace_extension(".png");
    if (name != nullptr && name->text() != nullptr) {
      Value bare = name->text()->substr(name->text()->find_last_of("/\\") + 1);
      bare.where = name->where;
      std::error_code ignored;
      path = path_named_by(*name);
      if (!std::filesystem::exists(path, ignored) && std::filesystem::exists(path_named_by(bare), ignored))
        path = path_named_by(bare);
    }
    try {
      return files_.texture(path);
    } catch (const Failure& failure) {
      throw Failure(Fault::input, fmt::format("its image {}: {}", path.string(), failure.what()));
    }
  }

  void add_page(const Value& frames, const Value* image) {
    const std::shared_ptr<const Texture> page = page_named(image);
    hasher_.add(page->key);
    if (const Value::Object* members = frames.object()) {
      for (const Member& member : *members) add_frame(member.key, member.value, page);
    } else if (const Value::List* items = frames.list()) {
      for (const Value& item : *items) add_frame(item.text_at("filename"), item, page);
    }
  }

  void add_frame(const std::string& name, const Value& written, const std::shared_ptr<const Texture>& page) {
    if (regions_.size() == limits::sprite_frames)
      refuse_in_atlas(
          written, fmt::format("there are more than {} frames, which is the limit", limits::sprite_frames));
    const Value& box = member_of(written, "frame");
    AtlasRegion region{page,
                       {whole_at(box, "x"), whole_at(box, "y"), whole_at(box, "w"), whole_at(box, "h")}};
    region.is_turned = written.find("rotated") != nullptr && *written.find("rotated") == Value(true);
    const PixelSize taken =
        region.is_turned ? PixelSize{region.box.height, region.box.width} : region.box.size();
    if (region.box.x + taken.width > page->image.width() ||
        region.box.y + taken.height > page->image.height())
      refuse_in_atlas(box, fmt::format("the frame {} reaches beyond its image of {}", summary(name),
                                       to_string(page->image.size())));
    region.whole = region.box.size();
    if (const Value* size = written.find("sourceSize"))
      region.whole = {whole_at(*size, "w"), whole_at(*size, "h")};
    region.whole = checked_image_size(static_cast<std::uint64_t>(std::max(region.whole.width, 1)),
                                      static_cast<std::uint64_t>(std::max(region.whole.height, 1)));
    if (const Value* place = written.find("spriteSourceSize"))
      region.margin = {whole_at(*place, "x", -limits::coordinate),
                       whole_at(*place, "y", -limits::coordinate)};

    SpriteSource::Frame frame{name, region.whole};
    if (const Value* pivot =
            written.find("anchor") != nullptr ? written.find("anchor") : written.find("pivot"))
      frame.pivot = {number_at(*pivot, "x", -100, 100), number_at(*pivot, "y", -100, 100)};
    if (written.find("duration") != nullptr)
      frame.duration = std::max(number_at(written, "duration", 0, 1000 * limits::seconds), 1.0) / 1000;
    numbers_.emplace(name, regions_.size());
    regions_.push_back(std::move(region));
    source_.frames.push_back(std::move(frame));
  }

  void add_tag(const Value& written) {
    const auto frame = [&](std::string_view key) { return static_cast<std::size_t>(whole_at(written, key)); };
    SpriteSource::Tag tag = tag_between(written.text_at("name"), frame("from"), frame("to"), regions_.size());
    constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong",
                                                         "pingpong_reverse"};
    if (const Value* direction = written.find("direction")) {
      const auto* const found = std::ranges::find(directions, lower_case(written.text_at("direction")));
      if (found == directions.end()) refuse_in_atlas(*direction, "unknown direction " + summary(*direction));
      tag.direction = static_cast<SpriteSource::Direction>(found - directions.begin());
    }
    if (written.find("repeat") != nullptr) tag.passes = whole_at(written, "repeat");
    if ((tagged_ += tag.frames.size()) > limits::tagged_frames)
      refuse_in_atlas(written, fmt::format("the tags hold more than {} frames, which is the limit",
                                           limits::tagged_frames));
    source_.tags.push_back(std::move(tag));
  }

  void add_animation(const std::string& name, const Value::List& frames) {
    SpriteSource::Tag tag{name};
    for (const Value& frame : frames) {
      const auto found = frame.text() != nullptr ? numbers_.find(*frame.text()) : numbers_.end();
      if (found == numbers_.end()) refuse_in_atlas(frame, "no frame is called " + summary(frame));
      tag.frames.push_back(found->second);
    }
    if (!tag.frames.empty()) source_.tags.push_back(std::move(tag));
  }

  /// A rate is exact where durations are rounded to milliseconds.
  void take_rate(double rate) {
    for (SpriteSource::Frame& frame : source_.frames) {
      const double periods = std::max(std::round(frame.duration.value_or(0) * rate), 1.0);
      if (!frame.duration || std::abs(*frame.duration - periods / rate) <= 0.001)
        frame.duration = periods / rate;
    }
  }

  InputFiles& files_;
  const std::filesystem::path& path_;
  SpriteSource source_;
  std::vector<AtlasRegion> regions_;
  std::map<std::string, std::size_t> numbers_;  // of the frames
  std::size_t tagged_ = 0;
  Hasher hasher_;
};

}  // namespace

SpriteSource read_atlas(InputFiles& files, const std::filesystem::path& path) {
  const std::shared_ptr<const FileBytes> file = files.bytes(path);
  if (file->bytes.size() > limits::scene_file_bytes)
    throw Failure(Fault::input, fmt::format("it is larger than {} MiB, which is the limit",
                                            limits::scene_file_bytes >> 20U));
  Diagnostics diagnostics;
  std::optional<Value> root = parse_json(
      file->bytes, std::make_shared<const Source>(Source{path.string(), path.parent_path()}), diagnostics);
  if (!root || diagnostics.error_count() > 0) {
    const Diagnostic first = diagnostics.sorted().front();
    throw Failure(Fault::input,
                  fmt::format("line {}, column {}: {}", first.where.line, first.where.column, first.message));
  }
  root->compose();
  return AtlasReader(files, path).read(*root, file->hash);
}

}  // namespace fxreel
