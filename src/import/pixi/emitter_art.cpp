#include "import/pixi/emitter_art.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "import/engines/nearby_files.hpp"
#include "import/formats/fields.hpp"
#include "import/pixi/sheet_frames.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"
#include "param/reader.hpp"

namespace fxreel::pixi {
namespace {

/// It is an image rather than a hose's shape, so that sizes stay factors when the user names another.
ParticleImage soft_disc() {
  constexpr int side = 44;  // as the editor's first image
  Image image({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double reach = length(Vec2{x + 0.5, y + 0.5} * (2.0 / side) - Vec2{1, 1});
      image.at(x, y) = {255, 255, 255,
                        static_cast<std::uint8_t>(255 * std::clamp(1.5 * (1 - reach), 0.0, 1.0))};
    }
  }
  return ParticleImage::holding(std::move(image));
}

/// An animation's frame, once it has been made as long as the longest.
const Value& frame_among(const Animation& animation, std::size_t index, std::size_t count) {
  const std::size_t own = animation.frames.size();
  return animation.frames[!animation.fps    ? index * own / count
                          : animation.loops ? index % own
                                            : std::min(index, own - 1)];
}

class ArtFinder {
 public:
  ArtFinder(const Location& where, const ImportContext& context)
      : where_(where),
        file_(where.source->name),
        context_(context),
        nearby_(where, context.files),
        sheets_(nearby_, context.files) {}

  Art art(const Emitter& emitter) {
    const std::vector<Animation> wanted = emitter.art.empty() ? paired_by_editor() : emitter.art;
    if (std::optional<Art> named = all_of(wanted)) return std::move(*named);
    if (std::optional<Value> namesake = nearby_.close_by(file_.stem().string() + ".png", where_))
      return {{ParticleImage::named(std::move(*namesake), context_.files)}};
    context_.warn(
        missing_.is_null() ? where_ : missing_.where,
        fmt::format("{}, so a soft disc stands in unless --set {}.texture=FILE names one",
                    missing_.is_null() ? "this file names no image"
                                       : fmt::format("the image {} is not near this file", summary(missing_)),
                    hose_name_for(file_.stem().string())));
    return {{soft_disc()}};
  }

 private:
  std::optional<Art> all_of(const std::vector<Animation>& animations) {
    if (animations.empty()) return std::nullopt;
    const Animation& first = animations.front();
    std::size_t count = 1;
    for (const Animation& animation : animations) count = std::max(count, animation.frames.size());
    if (count * animations.size() > limits::particle_textures) {
      refuse_at(first.frames.front().where,
                fmt::format("this emitter has {} frames in all, and the limit is {}",
                            count * animations.size(), limits::particle_textures));
    }
    Art art;
    std::size_t bytes = 0;
    for (const Animation& animation : animations) {
      if (animation.fps != first.fps || animation.loops != first.loops)
        context_.warn(animation.frames.front().where,
                      "this animation plays with the framerate and loop of the first");
      for (std::size_t i = 0; i < count; ++i) {
        const Value& name = frame_among(animation, i, count);
        std::optional<ParticleImage> image = image_called(name);
        if (!image) {
          missing_ = name;
          return std::nullopt;
        }
        if ((bytes += image->name.text()->size()) > limits::embedded_image_bytes)
          refuse_at(name.where,
                    fmt::format("this emitter's images take more than {} bytes, which is the limit",
                                limits::embedded_image_bytes));
        art.images.push_back(std::move(*image));
      }
    }
    if (count > 1) art.flip_book.set("sequence", count);
    if (count > 1 && first.fps) {
      art.flip_book.set("fps", *first.fps);
      art.flip_book.set("loop", first.loops);
    }
    return art;
  }

  std::optional<ParticleImage> image_called(const Value& name) {
    const auto [entry, is_new] = found_.try_emplace(*name.text());
    if (is_new) entry->second = search(name);
    return entry->second;
  }

  std::optional<ParticleImage> search(const Value& name) {
    const std::string& text = *name.text();
    if (text.starts_with("data:")) {
      try {
        return ParticleImage::holding(decode_image(from_base64(text.substr(text.find(',') + 1))));
      } catch (const Failure& failure) {
        refuse_at(name.where, fmt::format("cannot read the embedded image: {}", failure.what()));
      }
    }
    // A game's loader often knows an image by its name without the ending.
    const std::string path = text.substr(0, text.find('?'));
    const std::string file = last_part_of(path).find('.') == std::string::npos ? path + ".png" : path;
    std::optional<Value> found = nearby_.close_by(file, name.where);
    if (!found) found = nearby_.among_assets(file, name.where);
    return found ? std::optional(ParticleImage::named(std::move(*found), context_.files))
                 : sheets_.find(name);
  }

  std::vector<Animation> paired_by_editor() const {
    const Value list = editor_list();
    const Value* emitters = list.find("emitters");
    const Value* paths = list.find("images");
    if (emitters == nullptr || emitters->list() == nullptr || paths == nullptr) return {};
    std::vector<Animation> art;
    for (const Value& entry : *emitters->list()) {
      if (last_part_of(entry.text_at("config")) != file_.filename().string() || !art.empty()) continue;
      for (const Value& id : list_at(entry, "images")) {
        if (id.text() != nullptr && !paths->text_at(*id.text()).empty())
          art.push_back({{located(paths->text_at(*id.text()), where_)}});
      }
    }
    return art;
  }

  /// Null if there is none. Any project may have a file of that name, so what is wrong with it is not said.
  Value editor_list() const try {
    const std::filesystem::path path = path_named_by(located("config.json", where_));
    Diagnostics ignored;
    return context_
        .parse_json(context_.files.bytes(path)->bytes,
                    std::make_shared<const Source>(Source{path.string(), path.parent_path()}), ignored)
        .value_or(Value());
  } catch (const Failure&) {
    return {};
  }

  Location where_;
  std::filesystem::path file_;
  const ImportContext& context_;
  NearbyFiles nearby_;
  SheetFrames sheets_;
  std::map<std::string, std::optional<ParticleImage>> found_;
  Value missing_;  // a name that led to no image
};

}  // namespace

Art art_of(const Emitter& emitter, const Location& where, const ImportContext& context) {
  return ArtFinder(where, context).art(emitter);
}

}  // namespace fxreel::pixi
