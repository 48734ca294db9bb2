#include "import/libgdx/effect_images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "import/formats/fields.hpp"
#include "media/image/image_reader.hpp"
#include "param/reader.hpp"

namespace fxreel::libgdx {
namespace {

/// A premultiplied emitter often names the artist's straight image, which the game's packer multiplies.
bool looks_premultiplied(const Image& image) {
  return std::ranges::all_of(image.pixels(), [](Pixel pixel) {
    return std::max({pixel.r, pixel.g, pixel.b}) <= pixel.a + 1;
  });
}

}  // namespace

std::optional<Sprite> EffectImages::find(const Value& path, bool premultiplied) {
  const auto [entry, is_new] = found_.try_emplace({*path.text(), premultiplied});
  if (is_new) entry->second = search(path, premultiplied);
  if (entry->second &&
      (embedded_bytes_ += entry->second->image.name.text()->size()) > limits::embedded_image_bytes)
    refuse_at(path.where, fmt::format("this effect's images take more than {} bytes, which is the limit",
                                      limits::embedded_image_bytes));
  return entry->second;
}

std::optional<Sprite> EffectImages::search(const Value& path, bool premultiplied) {
  if (const std::optional<Value> name = nearby_.close_by(*path.text(), path.where))
    return from_file(*name, premultiplied);
  if (const Region* region = region_for(path)) {
    Image image = region->unpacked_from(pixels_of(region->page));
    if (premultiplied && looks_premultiplied(image)) unpremultiply(image);
    return Sprite{ParticleImage::holding(std::move(image)), region->is_pixel_art};
  }
  if (const std::optional<Value> name = nearby_.among_assets(*path.text(), path.where))
    return from_file(*name, premultiplied);
  context_.warn(
      path.where,
      fmt::format("the image {} is neither near this file nor in an atlas, so a soft disc stands in",
                  summary(last_part_of(*path.text()))));
  return std::nullopt;
}

Sprite EffectImages::from_file(const Value& name, bool premultiplied) {
  if (!premultiplied || !looks_premultiplied(pixels_of(name)))
    return {ParticleImage::named(name, context_.files)};
  Image straight = pixels_of(name);
  unpremultiply(straight);
  return {ParticleImage::holding(std::move(straight))};
}

const Region* EffectImages::region_for(const Value& path) {
  constexpr std::array<std::string_view, 2> endings{".atlas", ".pack"};
  if (!atlas_names_) atlas_names_ = nearby_.ending_in(endings, path.where);
  const std::string wanted = std::filesystem::path(last_part_of(*path.text())).stem().string();
  for (const Value& name : *atlas_names_) {
    const auto [atlas, is_new] = atlases_.try_emplace(*name.text());
    const std::filesystem::path file = path_named_by(name);
    try {
      if (is_new)
        atlas->second = regions_in(context_.files.bytes(file)->bytes,
                                   std::make_shared<const Source>(Source{file.string(), file.parent_path()}));
    } catch (const InvalidInput& invalid) {  // it may have nothing to do with this effect
      for (const Diagnostic& entry : invalid.diagnostics().sorted())
        context_.warn(entry.where, entry.message + "; this atlas is passed over");
    } catch (const Failure& failure) {
      context_.warn(path.where, fmt::format("cannot read {}: {}", file.string(), failure.what()));
    }
    if (const Region* region = region_called(wanted, atlas->second)) return region;
  }
  return nullptr;
}

const Image& EffectImages::pixels_of(const Value& name) {
  const std::filesystem::path path = path_named_by(name);
  try {
    if (!pixels_.contains(path)) pixels_.emplace(path, decode_image(context_.files.bytes(path)->bytes));
    return pixels_.at(path);
  } catch (const Failure& failure) {
    refuse_at(name.where, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

}  // namespace fxreel::libgdx
