#include "preview/cell_pictures.hpp"

#include <array>

#include "assets/file_watch.hpp"
#include "base/files.hpp"
#include "media/encode/png_writer.hpp"
#include "output/clip_sink.hpp"
#include "preview/dissolving_sink.hpp"
#include "preview/loop_plan.hpp"
#include "preview/preview_cache.hpp"
#include "render/view.hpp"
#include "render/visiting_sink.hpp"

namespace fxreel {
namespace {

constexpr PixelSize still_box{640, 360};
constexpr PixelSize card_shape{3, 2};
constexpr PixelSize loop_box{426, 240};

bool have_one_shape(PixelSize a, PixelSize b) {
  return PixelSize{a.width, b.height}.area() == PixelSize{b.width, a.height}.area();
}

LoadedScene load_at_still_size(SceneRequest request, Framing framing, Assets& assets) {
  LoadedScene loaded = load_scene(request, assets);
  if (has_own_size(request)) return loaded;
  const bool any_shape = framing == Framing::automatic && is_lone_emitter(*loaded.scene);
  const PixelSize size = fitted_in(any_shape ? card_shape : loaded.screen.size, still_box);
  // That or rounding has changed the frame, as it will for the `--size` of the cell's command.
  if (std::holds_alternative<CanvasScreen>(request.screen) && !have_one_shape(size, loaded.screen.size)) {
    request.screen = size;
    return load_scene(request, assets);
  }
  loaded.screen.size = size;
  return loaded;
}

Hash key_of_cell(const GalleryEntry& entry, const Variation& variation, const GalleryOptions& options,
                 const LoadedScene& loaded, const Assets& assets) {
  Hasher hasher;
  hasher.add(program_key()).add(entry.identity);
  for (const std::string& word : screen_words(variation.request)) hasher.add(word);
  hasher.add(loaded.stage.safe_area.min)
      .add(loaded.stage.safe_area.max)
      .add(loaded.scene->settings.fps.per_second());
  hasher.add(loaded.screen.size.as_vector());
  hasher.add(has_own_size(variation.request) ? "sized" : "fitted");
  hasher.add(options.framing == Framing::automatic ? "framed" : "whole");
  for (const std::string& word : options.words.scene) hasher.add(word);
  for (const std::string& word : options.words.render) hasher.add(word);
  for (const std::string& setting : variation.settings) hasher.add(setting);
  for (const std::string& correction : loaded.corrections) hasher.add(correction);
  // Without their folders, so that a project can be moved with its gallery.
  for (const auto& [file, hash] : assets.files()) hasher.add(file.filename().string()).add(hash);
  return hasher.finish();
}

}  // namespace

CellScene load_cell(const GalleryEntry& entry, const Variation& variation, const GalleryOptions& options,
                    std::set<std::filesystem::path>& read) {
  SceneRequest request = variation.request;
  request.name = entry.source;
  WatchedAssets assets(read);  // its own, so that they list only what this cell reads
  const LoadedScene loaded = load_at_still_size(request, options.framing, *assets);
  return {loaded, key_of_cell(entry, variation, options, loaded, *assets)};
}

CellPictures::CellPictures(const LoadedScene& loaded, const Highlight& highlight,
                           const GalleryOptions& options, Renderer& renderer)
    : loaded_(highlight.view ? seen_through(loaded, *highlight.view) : loaded),
      highlight_(highlight),
      options_(options),
      renderer_(renderer) {}

void CellPictures::write_frame(Color background, const std::filesystem::path& path) const {
  write_png_of(with_output(loaded_, background, loaded_.scene->settings.fps), highlight_.frame,
               options_.quality, renderer_, path);
}

void CellPictures::write_still(const std::filesystem::path& path) const {
  const SceneSettings& settings = loaded_.scene->settings;
  write_frame(highlight_.too_dark ? backdrop_of(settings, true) : settings.background, path);
}

void CellPictures::write_cutout(const std::filesystem::path& path) const { write_frame(no_background, path); }

void CellPictures::write_loop(const std::filesystem::path& path) const {
  LoopPlan loop = plan_loop(loaded_, highlight_, options_.loops_at_scene_rate);
  if (!has_own_size(options_.matrix.variations.front().request))
    loop.loaded.screen.size = fitted_in(loop.loaded.screen.size, loop_box);
  FrameSampler sampler(loop.loaded, options_.quality);
  const std::unique_ptr<Sink> sink =
      open_clip_sink({.name = path.string(),
                      .size = output_size(loop.loaded.screen, options_.quality),
                      .fps = loop.fps,
                      .frames = loop.frames.size(),
                      .transparency = Transparency::transparent,
                      .effort = Effort::quickest,
                      .options = {{"method", "0"}, {"quality", "75"}, {"alpha_filtering", "0"}}});
  FrameList drawn = loop.lead_in;
  drawn.insert(drawn.end(), loop.frames.begin(), loop.frames.end());
  DissolvingSink dissolving(loop.lead_in, loop.frames, *sink);
  renderer_.render(sampler, drawn, dissolving);
}

void write_png_of(const LoadedScene& loaded, FrameNumber frame, Quality quality, Renderer& renderer,
                  const std::filesystem::path& path) {
  FrameSampler sampler(loaded, quality);
  const Transparency transparency = sampler.transparency();
  std::string png;
  VisitingSink sink([&](FrameNumber, const Image& image) { png = encode_png(image, transparency); });
  renderer.render(sampler, std::array{frame}, sink);
  write_file(path, png, Durability::crash);  // the cache checks it by its hash
}

}  // namespace fxreel
