#include "job/variant_outputs.hpp"

#include "base/parallel.hpp"
#include "job/common.hpp"
#include "scene/text_in_view.hpp"

namespace fxreel {

namespace {

/// Other codecs have no packets that can be spliced, and so may x264 under an option that is not listed here.
bool can_splice(const ClipRequest& clip) {
  const std::set<std::string_view> harmless{"crf", "preset",  "tune",    "profile", "level",
                                            "b",   "maxrate", "bufsize", "g",       "bf"};
  return plan_clip(clip).format.codec == VideoCodec::h264 &&
         std::ranges::all_of(
             clip.options, [&harmless](const CodecOption& option) { return harmless.contains(option.key); });
}

bool is_twin(const PlannedOutput& a, const PlannedOutput& b) {
  const SceneSettings& settings = b.loaded.scene->settings;
  return b.variant && !b.loaded.scene->runs_shaders && a.device == b.device &&
         a.output.kind() == b.output.kind() &&
         (a.target ? a.target->label() : "") == (b.target ? b.target->label() : "") && a.frames == b.frames &&
         a.loaded.screen.size == b.loaded.screen.size && a.loaded.scene->settings.fps == settings.fps &&
         (b.clip ? can_splice(*b.clip) && a.clip->depth == b.clip->depth
                 : b.output.kind() == OutputKind::frames);
}

std::vector<Hash> frame_keys_of(const PlannedOutput& output, const RenderRequest& request) {
  FrameSampler sampler(output.loaded, request.drawing.level(),
                       request.debug ? Overlay::debug : Overlay::none);
  std::vector<Hash> keys;
  for (const FrameNumber frame : output.frames) {
    throw_if_stopped();
    Hasher hasher;
    for (const Picture& picture : sampler.expose(frame).moments) hasher.add(picture.key());
    keys.push_back(hasher.finish());
  }
  return keys;
}

/// Each run of a clip starts with a keyframe, which a short one is not worth. Two keyframes in a row must
/// also come from one encoder, so a lone frame that differs takes the next with it.
void drop_short_runs(std::vector<bool>& is_shared) {
  constexpr std::ptrdiff_t shortest = 15;
  for (auto first = std::find(is_shared.begin(), is_shared.end(), true); first != is_shared.end();) {
    if (first - is_shared.begin() == 1 || (first - is_shared.begin() > 1 && first[-2])) *first++ = false;
    const auto end = std::find(first, is_shared.end(), false);
    if (end - first < shortest) std::fill(first, end, false);
    first = std::find(end, is_shared.end(), true);
  }
}

}  // namespace

std::vector<std::string> variants_meant_by(const std::vector<std::string>& names, const std::string& scene,
                                           Assets& assets) {
  const std::vector<std::string> defined =
      names == std::vector<std::string>{"all"} ? variant_names(scene, assets) : names;
  if (std::set(names.begin(), names.end()).size() < names.size())
    refuse_request("{}: one is given twice", field::each_variant);
  if (defined.empty() || std::ranges::count(defined, names.front()) > 0) return names;
  const std::vector<std::string> languages = language_names(scene, assets);
  return languages.empty() ? defined : languages;
}

std::vector<PlannedOutput> plan_each_variant(const RenderRequest& request, Assets& assets,
                                             const EventHandler& tell) {
  const std::vector<std::string> variants = variants_meant_by(request.each_variant, request.scene, assets);
  if (variants.size() > 1 && request.output.find("{variant}") == std::string::npos)
    refuse_request("{} {}: with several variants, the name needs {{variant}}", field::output, request.output);

  Diagnostics diagnostics;
  const EventHandler gather = [&](const Event& event) {
    const auto* diagnosed = std::get_if<event::Diagnosed>(&event);
    diagnosed != nullptr ? diagnostics.add(diagnosed->diagnostics) : tell(event);
  };
  std::multimap<std::size_t, PlannedOutput> by_screen;
  for (const std::string& variant : variants) {
    if (variant.find('/') != std::string::npos || variant == "..")
      refuse_request("{}: \"{}\" cannot be part of a file's name", field::each_variant, variant);
    RenderRequest single = request;
    single.each_variant.clear();
    single.loading.variants.push_back(variant);
    single.output = replace_all(request.output, "{variant}", variant);
    try {
      std::size_t screen = 0;
      for (PlannedOutput& output : plan_outputs(single, assets, gather)) {
        output.variant = variant;
        if (!output.sheet) warn_of_stray_text(output.loaded, output.output.text(), diagnostics);
        by_screen.emplace(screen++, std::move(output));
      }
    } catch (const InvalidInput& invalid) {
      diagnostics.add(invalid.diagnostics());
    }
  }
  diagnostics.throw_if_failed();
  tell(event::Diagnosed{diagnostics});
  std::vector<PlannedOutput> outputs;
  outputs.reserve(by_screen.size());
  for (auto& [screen, output] : by_screen) outputs.push_back(std::move(output));
  return outputs;
}

SharedFrames shared_frames_of(std::span<const PlannedOutput> outputs, const RenderRequest& request) {
  const PlannedOutput& first = outputs.front();
  const auto twins = static_cast<std::size_t>(
      std::ranges::find_if_not(outputs,
                               [&first](const PlannedOutput& each) { return is_twin(first, each); }) -
      outputs.begin());
  if (twins < 2) return {};
  std::vector<std::vector<Hash>> keys(twins);
  in_parallel(twins, [&](std::size_t i) { keys[i] = frame_keys_of(outputs[i], request); });

  std::vector<bool> is_shared(first.frames.size());
  for (std::size_t place = 0; place < is_shared.size(); ++place)
    is_shared[place] = std::ranges::all_of(
        keys, [&](const std::vector<Hash>& each) { return each[place] == keys.front()[place]; });
  if (first.clip) drop_short_runs(is_shared);
  if (std::ranges::count(is_shared, true) == 0) is_shared.clear();
  return {twins, std::move(is_shared)};
}

}  // namespace fxreel
