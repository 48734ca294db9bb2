#include "import/godot/resources/textures.hpp"

#include <fmt/format.h>

#include "base/maths.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/files/project.hpp"
#include "import/godot/resources/curves.hpp"
#include "import/godot/resources/noise_texture.hpp"
#include "import/godot/resources/pixels.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/data_url.hpp"
#include "media/image/image_reader.hpp"
#include "param/reader.hpp"

namespace fxreel::godot {
namespace {

constexpr int most_texture_wrappers = 8;

Bitmap whole_bitmap(Image image) {
  const Vec2 size = image.size().as_vector();
  return {std::make_shared<const Image>(std::move(image)), size};
}

Bitmap soft_disc(Vec2 size) {
  constexpr int side = 32;
  Image image = painted({side, side}, [](int x, int y) {
    const double distance = length(Vec2{x + 0.5, y + 0.5} * (2.0 / side) - Vec2{1, 1});
    return Color::white().faded(smoothstep(std::max(1 - distance, 0.0)));
  });
  return {std::make_shared<const Image>(std::move(image)), size, true};
}

/// The one that a texture shows all or part of. Null if it is no such texture.
Object::Shared wrapped_by(const Object& texture) {
  if (texture.type == "AtlasTexture") return texture.resource("atlas");
  if (texture.type == "CanvasTexture") return texture.resource("diffuse_texture");
  if (texture.type == "ProxyTexture") return texture.resource("base");
  if (texture.type != "AnimatedTexture") return nullptr;
  return texture.resource(fmt::format("frame_{}/texture", texture.integer("current_frame")));
}

/// The texture itself, and then each that it wraps.
std::vector<const Object*> wrapping_of(const Object& texture) {
  std::vector<const Object*> chain{&texture};
  while (const Object::Shared inner = wrapped_by(*chain.back())) {
    if (chain.size() > most_texture_wrappers) refuse_at(texture.where, "this texture contains itself");
    chain.push_back(inner.get());
  }
  return chain;
}

Bitmap cropped(const Bitmap& whole, const Rect& region, bool repeats, const Location& where) {
  if (whole.is_stand_in) return soft_disc(region.size());
  const PixelSize size =
      checked_size(region.size() * whole.image->size().as_vector() * reciprocal(whole.size), where);
  Image image = painted(size, [&](int x, int y) {
    return whole.at(region.at(Vec2{x + 0.5, y + 0.5} * reciprocal(size.as_vector())) * reciprocal(whole.size),
                    repeats);
  });
  return {std::make_shared<const Image>(std::move(image)), region.size()};
}

Bitmap atlas_bitmap(const Object& atlas, const Bitmap& whole) {
  Rect region = atlas.rect("region");
  if (region.size().x <= 0) region.max.x = region.min.x + whole.size.x;
  if (region.size().y <= 0) region.max.y = region.min.y + whole.size.y;
  Bitmap part = cropped(whole, region, false, atlas.place_of("region"));
  const Rect margin = atlas.rect("margin");
  if (margin == Rect{} || part.is_stand_in) return part;
  return whole_bitmap(
      painted(checked_size(part.size + margin.size(), atlas.place_of("margin")), [&](int x, int y) {
        const Vec2 place = (Vec2{x + 0.5, y + 0.5} - margin.min) * reciprocal(part.size);
        const bool is_inside = place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1;
        return is_inside ? part.at(place, false) : Color{0, 0, 0, 0};
      }));
}

Bitmap gradient_bitmap(const Object& texture) {
  const bool is_flat = texture.type != "GradientTexture2D";
  const double width = texture.number("width", !is_flat                            ? 64
                                               : texture.type == "GradientTexture" ? 2048
                                                                                   : 256);
  const PixelSize size = checked_size({width, is_flat ? 1 : texture.number("height", 64)}, texture.where);
  // One with a single row has none of the keys of a fill, whose defaults run from left to right.
  const std::function<Color(Vec2)> fill = fill_of(texture);
  if (!fill) throw Failure(Fault::input, "it has no gradient");
  const Vec2 step{1.0 / std::max(size.width - 1, 1), 1.0 / std::max(size.height - 1, 1)};
  return whole_bitmap(painted(size, [&](int x, int y) { return fill(PixelSize{x, y}.as_vector() * step); }));
}

Bitmap curve_bitmap(const Object& texture) {
  const bool is_old = texture.generation == Generation::three;
  const PixelSize size = checked_size({texture.number("width", is_old ? 2048 : 256), 1}, texture.where);
  const auto shared = std::make_shared<const Object>(texture);
  const std::array curves{curve_of(shared, 0), curve_of(shared, 1), curve_of(shared, 2)};
  const bool is_red = is_old || texture.integer("texture_mode") == 1;
  return whole_bitmap(painted(size, [&](int x, int /*y*/) {
    const auto level = [&](std::size_t axis) {
      return curves.at(axis) && (axis == 0 || !is_red) ? curves.at(axis)(static_cast<double>(x) / size.width)
                                                       : 0;
    };
    return Color{level(0), level(1), level(2), 1};
  }));
}

/// Null if its pixels are not saved with it.
Object::Shared saved_image_of(const Object& texture) {
  const Object::Shared image = texture.type == "ImageTexture" ? texture.resource("image") : nullptr;
  return image && image->file.is_null() ? image : nullptr;
}

double import_scale_of(const Object& image) { return std::clamp(image.number("svg/scale", 1), 0.001, 100.0); }

/// Throws an input `Failure` whose message is the bare reason.
Bitmap worked_out(const Object& texture, const ImportContext& context) {
  const std::string& type = texture.type;
  if (!texture.file.is_null()) {
    Bitmap bitmap = whole_bitmap(decode_image(context.files.bytes(path_named_by(texture.file))->bytes));
    bitmap.size = bitmap.size * import_scale_of(texture);
    return bitmap;
  }
  if (wrapping_of(texture).size() > 1) {
    const Bitmap inner = bitmap_of(*wrapped_by(texture), context);
    return type == "AtlasTexture" ? atlas_bitmap(texture, inner) : inner;
  }
  if (type == "CanvasTexture") return whole_bitmap(Image({1, 1}, pixel_from(Color::white())));
  if (type.starts_with("GradientTexture")) return gradient_bitmap(texture);
  if (type == "CurveTexture" || type == "CurveXYZTexture") return curve_bitmap(texture);
  if (type == "NoiseTexture" || type == "NoiseTexture2D") return noise_bitmap(texture);
  if (type == "PlaceholderTexture2D") {
    // The engine shows it as a magenta check, but its use is to give a shader a rectangle.
    const Vec2 size = checked_size(texture.vec2("size", {1, 1}), texture.where).as_vector();
    return {std::make_shared<const Image>(PixelSize{1, 1}, pixel_from(Color::white())), size};
  }
  if (const Object::Shared image = saved_image_of(texture)) {
    const SavedImage saved(*image);
    return whole_bitmap(painted(saved.size(), [&](int x, int y) { return saved.at(x, y); }));
  }
  throw Failure(Fault::input, "it has no pixels without the engine");
}

void warn_of_texture(const Object& texture, const Failure& failure, const ImportContext& context) {
  if (texture.type == "ViewportTexture")
    return context.warn(texture.where, "viewports' textures are not drawn");
  const std::string problem =
      texture.file.is_null()
          ? fmt::format("this {} cannot be drawn: {}", texture.type, failure.what())
          : why_unread("image", texture.text("resource_path"), path_named_by(texture.file), failure);
  context.warn(texture.where, problem + "; a soft disc stands in");
}

TextureName name_of_bitmap(const Bitmap& bitmap, const Location& where) {
  return {located(address_of(*bitmap.image), where), bitmap.size, bitmap.is_stand_in};
}

/// A whole image keeps its file, so that an SVG stays sharp and the scene short.
std::optional<TextureName> name_of_file(const Object& texture, const ImportContext& context) {
  const std::vector<const Object*> chain = wrapping_of(texture);
  const Object& image = *chain.back();
  if (image.file.is_null() || std::ranges::count(chain, "AtlasTexture", &Object::type) > 0)
    return std::nullopt;
  try {
    const Vec2 size = context.files.texture(path_named_by(image.file))->image.size().as_vector();
    return TextureName{image.file, size * import_scale_of(image)};
  } catch (const Failure&) {
    return std::nullopt;  // `bitmap_of` says why
  }
}

/// A bit of the flags that Godot 3 keeps with a texture, or the import setting that gives it.
std::optional<bool> texture_flag(const Object& texture, unsigned bit, std::string_view setting) {
  const Object& image = *wrapping_of(texture).back();
  if (image.has(setting)) return image.flag(setting);
  if (image.generation != Generation::three || !image.has("flags")) return std::nullopt;
  return (static_cast<unsigned>(image.integer("flags")) & bit) != 0;
}

}  // namespace

Color Bitmap::at(Vec2 place, bool repeats) const {
  const auto index = [&](double share, int count) {
    const double texel = (repeats ? maths::wrap(share, 1) : share) * count;
    return texel > 0 ? static_cast<int>(std::min(texel, count - 1.0)) : 0;
  };
  return color_from(image->at(index(place.x, image->width()), index(place.y, image->height())));
}

Value address_of(const Image& image) {
  return data_url("image/png", encode_png(image, transparency_of(image)));
}

Bitmap bitmap_of(const Object& texture, const ImportContext& context) {
  return texture.remembered("bitmap", [&] {
    try {
      return worked_out(texture, context);
    } catch (const InvalidInput&) {
      throw;
    } catch (const Failure& failure) {
      warn_of_texture(texture, failure, context);
      return soft_disc({32, 32});
    }
  });
}

std::optional<TextureName> texture_of(const Object::Shared& texture, const ImportContext& context,
                                      TextureTurn turn) {
  if (!texture) return std::nullopt;
  if (turn == TextureTurn::upright) {
    return texture->remembered("name", [&] {
      std::optional<TextureName> file = name_of_file(*texture, context);
      return file ? std::move(*file) : name_of_bitmap(bitmap_of(*texture, context), texture->where);
    });
  }
  return texture->remembered("name across", [&] {
    const Bitmap upright = bitmap_of(*texture, context);
    const Image& image = *upright.image;
    Image turned = painted({image.height(), image.width()},
                           [&](int x, int y) { return color_from(image.at(image.width() - 1 - y, x)); });
    return name_of_bitmap({std::make_shared<const Image>(std::move(turned)),
                           {upright.size.y, upright.size.x},
                           upright.is_stand_in},
                          texture->where);
  });
}

TextureName part_of(const Object& texture, const Rect& region, bool repeats, const ImportContext& context) {
  const std::string purpose =
      fmt::format("part {} {} {} {} {}", region.min.x, region.min.y, region.max.x, region.max.y, repeats);
  return texture.remembered(purpose, [&] {
    return name_of_bitmap(cropped(bitmap_of(texture, context), region, repeats, texture.where),
                          texture.where);
  });
}

Value brightened(const Object& texture, Color gain, const ImportContext& context) {
  return texture.remembered(fmt::format("brightened {} {} {}", gain.r, gain.g, gain.b), [&] {
    const Bitmap bitmap = bitmap_of(texture, context);
    const Image& source = *bitmap.image;
    if (bitmap.is_stand_in || bitmap.size != source.size().as_vector()) return Value();
    double most_change = 0;
    const Image image = painted(source.size(), [&](int x, int y) {
      const Color before = color_from(source.at(x, y));
      const Color after = color_from(pixel_from(before * gain));
      const Color change = after - before;
      most_change = std::max(most_change, before.a * std::max({change.r, change.g, change.b}));
      return after;
    });
    return most_change > 0.02 ? located(address_of(image), texture.where) : Value();
  });
}

std::optional<bool> is_nearest(const Object& texture) {
  if (const int filter = texture.integer("texture_filter"); filter != 0) return filter % 2 != 0;
  const std::optional<bool> filters = texture_flag(texture, 4, "flags/filter");
  return filters ? std::optional(!*filters) : std::nullopt;
}

std::optional<bool> is_repeated(const Object& texture) {
  if (const int repeat = texture.integer("texture_repeat"); repeat != 0) return repeat > 1;
  const std::optional<bool> repeats = texture_flag(texture, 2, "flags/repeat");
  return !repeats && texture.type == "NoiseTexture" ? true : repeats;
}

std::vector<Color> texels_of(const Object::Shared& texture, const ImportContext& context) {
  if (!texture) return {};
  std::vector<Color> texels;
  if (const Object::Shared image = saved_image_of(*texture)) {
    try {
      const SavedImage saved(*image);
      for (int y = 0; y < saved.size().height; ++y) {
        for (int x = 0; x < saved.size().width; ++x) texels.push_back(saved.at(x, y));
      }
    } catch (const InvalidInput&) {
      throw;
    } catch (const Failure& failure) {
      context.warn(image->where, fmt::format("this image is left out: {}", failure.what()));
    }
  } else if (const Bitmap bitmap = bitmap_of(*texture, context); !bitmap.is_stand_in) {
    for (const Pixel pixel : bitmap.image->pixels()) texels.push_back(color_from(pixel));
  }
  return texels;
}

}  // namespace fxreel::godot
