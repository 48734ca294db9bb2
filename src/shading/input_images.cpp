#include "shading/input_images.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "base/vector_image.hpp"
#include "media/footage/sound_reader.hpp"
#include "media/sound/mixer.hpp"
#include "playback/soundtrack.hpp"
#include "shading/built_in_pictures.hpp"
#include "shading/sound_image.hpp"
#include "view/picture_of.hpp"
#include "world/world.hpp"

namespace fxreel {
namespace {

constexpr Rect upright{{0, 1}, {1, 0}};  // all of a texture

InputImages::Entry ready_entry(std::shared_ptr<const Texture> texture) {
  const PixelSize size = texture->image.size();
  return {{std::move(texture), Sampling::linear}, size, size.as_vector()};
}

SoundWindow window_on(std::unique_ptr<SoundFeed> feed) {
  return {feed ? std::move(feed) : mix({}), sound_image_history};
}

bool has_hdr(const Scene& scene) {
  return scene.settings.hdr ||
         std::ranges::any_of(scene.shots, [](const SceneShot& shot) { return has_hdr(*shot.scene); });
}

/// The texture of a drawing that is only that, stretched over a box.
const Input* lone_texture(const LayerNodes& look, const Rect& box) {
  if (!look.rect || look.rect->box != box || look.rect->tint != Color::white()) return nullptr;
  const auto* image = std::get_if<shader::Image>(&look.rect->paint.shader);
  return image != nullptr && !image->flow && look.rect->paint.inputs.front().wrap == Wrap::clamp
             ? &look.rect->paint.inputs.front()
             : nullptr;
}

}  // namespace

InputImages::InputImages(const ShaderUse& use, const ShaderSite& site, Seconds time, PixelSize size,
                         std::span<const ShaderRun::Buffer> buffers)
    : use_(use), site_(site), time_(time), size_(size) {
  // Buffers come last, since they are counted after all the others.
  for (const bool of_buffers : {false, true}) {
    for (std::size_t i = 0; i < use.inputs.all.size(); ++i) {
      const ImageInput* image = use.image(i);
      if (image == nullptr || std::holds_alternative<ImageInput::Buffer>(image->source) != of_buffers)
        continue;
      Entry& entry = entries_[i];
      if (const auto* buffer = std::get_if<ImageInput::Buffer>(&image->source)) {
        entry = {{OffscreenIndex{images.size() + buffer->index}, Sampling::linear},
                 buffers[buffer->index].size,
                 buffers[buffer->index].size.as_vector()};
      } else {
        entry = entry_for(*image, use.shader().inputs[i]);
      }
      entry.input.sampling = image->sampling.value_or(entry.input.sampling);
      entry.input.wrap = image->wrap.value_or(Wrap::clamp);
    }
  }
}

InputImages::Entry InputImages::entry_for(const ImageInput& image, const ShaderInput& input) {
  const World& world = site_.world;
  if (const auto* subject = std::get_if<ImageInput::Subject>(&image.source)) {
    if (subject->number >= site_.subjects.size()) return ready_entry(flat_picture(Color::white()));
    // Once, however many inputs read it, or a row of effects would multiply.
    if (!subjects_.contains(subject->number))
      subjects_[subject->number] = of_drawing(site_.subjects[subject->number]);
    return subjects_[subject->number];
  }
  if (const auto* layer = std::get_if<LayerId>(&image.source))
    return of_drawing([&](const Projection& seen) {
      return LayerNodes{nodes_of_layer(world, *layer, site_.scene_time, seen)};
    });
  if (const auto* still = std::get_if<ImageInput::Still>(&image.source))
    return of_still(still->texture, still->is_sample || (input.is_subject && !use_.shader().is_godot()));
  if (const auto* ready = std::get_if<ImageInput::Ready>(&image.source)) return ready_entry(ready->texture);
  if (const auto* file = std::get_if<MediaFile>(&image.source)) return of_media(*file, input);
  if (std::holds_alternative<ImageInput::Screen>(image.source)) return of_screen();
  const auto* heard = std::get_if<ImageInput::SceneSound>(&image.source);
  if (heard == nullptr) return of_sound(nullptr, 0, input);
  SoundWindow& sound = world.footage().sound(heard, [&] {
    const SoundDirectory names(world.scene());
    return window_on(mix_of(world.shared_scene(),
                            heard->name.empty() ? nullptr : names.called_from(site_.owner, heard->name)));
  });
  return of_sound(&sound, world.clock().output_time(site_.scene_time).seconds, input);
}

InputImages::Entry InputImages::of_drawing(const Drawing& drawing) {
  const Projection output = site_.projection.finished();
  const Projection wider =
      output.widened_over(RectView(site_.box, site_.pose, output).pixels_under(unit_square));
  LayerNodes look = drawing(wider);
  if (const Input* texture = lone_texture(look, site_.box))
    return of_texture(*texture, look.rect->uv,
                      use_.shader().is_godot() ? std::nullopt : std::optional(size_));

  return under_box(Offscreen::Source{std::move(look.nodes), wider.size()}, wider);
}

InputImages::Entry InputImages::under_box(std::variant<Offscreen::Source, Input, Backdrop> picture,
                                          const Projection& projection) {
  const RectView view(site_.box, site_.pose, projection);
  const Vec2 per_pixel = reciprocal(projection.size().as_vector());
  const auto in_fractions = [per_pixel](const Projected& point) {
    return at_depth(point.scaled * per_pixel, point.w);
  };
  const Rect under = view.pixels_under(unit_square);
  const Projected corner = view.at({0, 0});
  Entry entry = add({std::move(picture), {.known = {under.min * per_pixel, under.max * per_pixel}}, size_},
                    in_fractions(corner), in_fractions(view.at({1, 0}) - corner),
                    in_fractions(view.at({0, 1}) - corner), !use_.shader().is_godot());
  entry.texels = site_.box.size();
  return entry;
}

InputImages::Entry InputImages::of_texture(Input texture, const Rect& part, std::optional<PixelSize> size) {
  const Texture& source = *std::get<std::shared_ptr<const Texture>>(texture.source);
  const Vec2 texels =
      Vec2{std::abs(part.size().x), std::abs(part.size().y)} * source.image.size().as_vector();
  const bool is_pixel_art = texture.sampling == Sampling::nearest;
  const bool is_drawn = source.vector != nullptr;
  if (!is_pixel_art)
    texture.sampling = size && std::max(texels.x / size->width, texels.y / size->height) > 1.3
                           ? Sampling::mipmap
                           : Sampling::linear;
  const double shrink = std::min(1.0, limits::shader_side / std::max(texels.x, texels.y));
  Entry entry =
      add({std::move(texture), {}, size.value_or(whole_pixels(texels * shrink))}, at_depth(part.min, 1),
          {part.size().x, 0, 0}, {0, part.size().y, 0}, !use_.shader().is_godot());
  if (size || is_drawn) entry.texels = site_.box.size();
  if (is_pixel_art && !size) entry.input.sampling = Sampling::nearest;
  return entry;
}

InputImages::Entry InputImages::of_still(std::shared_ptr<const Texture> texture, bool fills) {
  if (!fills) return of_texture({std::move(texture), Sampling::linear}, upright, std::nullopt);
  const Vec2 own = natural_size(*texture);
  const Vec2 covering = own * std::max(size_.width / own.x, size_.height / own.y);
  const Vec2 shown = size_.as_vector() * reciprocal(covering) * Vec2{0.5, -0.5};
  if (texture->vector)
    texture = texture->vector->texture(
        RasterPart::all_of(whole_pixels(covering * std::min(1.0, 4096 / std::max(covering.x, covering.y)))));
  return of_texture({std::move(texture), Sampling::linear}, {Vec2{0.5, 0.5} - shown, Vec2{0.5, 0.5} + shown},
                    size_);
}

InputImages::Entry InputImages::of_media(const MediaFile& file, const ShaderInput& input) {
  FootageDecoders& decoders = site_.world.footage();
  if (!file.index->video || input.kind != InputKind::image) {
    const MediaCut cut{.file = file, .loop = true};
    if (cut.sound_source().streams.empty()) return of_sound(nullptr, 0, input);
    return of_sound(
        &decoders.sound(
            &file,
            [&cut] { return window_on(excerpt_of(open_sound(cut.sound_source()), cut.sound_excerpt())); }),
        time_, input);
  }
  const VideoIndex& video = *file.index->video;
  const Seconds played = video.length > 0 ? maths::wrap(time_, video.length) : 0;
  return of_still(
      decoders.frame({file.index, video.frame_at(played), video.field_at(played)}, &file, site_.scene_time),
      input.is_subject && !use_.shader().is_godot());
}

/// Godot's shaders look it up by their place on the screen, and all others by that in their own picture.
InputImages::Entry InputImages::of_screen() {
  if (!use_.shader().is_godot()) return under_box(Backdrop(), site_.projection);
  const Vec2 per_pixel = reciprocal(site_.projection.size().as_vector());
  const Rect output = site_.projection.output();
  const Vec2 sides = output.size() * per_pixel;
  Entry entry =
      add({Backdrop(), {}, site_.projection.finished().size()}, at_depth(output.at({0, 1}) * per_pixel, 1),
          {sides.x, 0, 0}, {0, -sides.y, 0}, use_.shader().convention == Convention::godot_3);
  images.back().straighten.bleeds = false;
  return entry;
}

InputImages::Entry InputImages::of_sound(SoundWindow* sound, Seconds time, const ShaderInput& input) {
  constexpr int usual_width = 512;
  const SoundLayout layout = input.kind == InputKind::wave       ? SoundLayout::waves
                             : input.kind == InputKind::spectrum ? SoundLayout::spectra
                                                                 : SoundLayout::shadertoy;
  return ready_entry(sound_image(sound, time, layout, input.samples > 0 ? input.samples : usual_width));
}

InputImages::Entry InputImages::add(ShaderRun::Image image, Vec3 corner, Vec3 across, Vec3 up,
                                    bool is_bottom_first) {
  image.straighten.axes =
      is_bottom_first ? std::array{across, up, corner} : std::array{across, up * -1, corner + up};
  image.hdr = has_hdr(site_.world.scene());
  image.straighten.bleeds = use_.shader().is_godot();
  image.straighten.keeps_premultiplied =
      !use_.shader().is_godot() && use_.alpha.value_or(use_.shader().alpha) == AlphaMeaning::premultiplied;
  const PixelSize size = images.emplace_back(std::move(image)).size;
  return {{OffscreenIndex{images.size() - 1}, Sampling::linear}, size, size.as_vector()};
}

}  // namespace fxreel
