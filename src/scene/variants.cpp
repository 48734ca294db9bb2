#include "scene/variants.hpp"

#include <deque>
#include <set>

#include "base/limits.hpp"
#include "base/spelling.hpp"
#include "scene/document.hpp"
#include "scene/footage_shot.hpp"
#include "scene/localization.hpp"
#include "scene/shot_keys.hpp"

namespace fxreel {

std::vector<Override> variant_overrides(const Value& scene, std::span<const std::string> names) {
  std::vector<Override> overrides;
  const Value* variants = scene.find("variants");
  for (const std::string& name : names) {
    const Value* variant = variants != nullptr ? variants->find(composed(name)) : nullptr;
    if (variant == nullptr || variant->object() == nullptr) continue;
    for (const Member& member : *variant->object())
      overrides.push_back({member.key, member.value, member.where});
  }
  return overrides;
}

std::vector<Override> overrides_for(const Value& scene, std::span<const std::string> variants,
                                    std::span<const Override> given) {
  std::vector<Override> overrides = variant_overrides(scene, variants);
  for (const Override& override : given) {
    Override& added = overrides.emplace_back(override.relative_to(scene.where.source->folder));
    added.key = composed(added.key);
    added.value.compose();
  }
  return overrides;
}

std::vector<std::string> variant_names_in(const Value& scene) {
  std::vector<std::string> names;
  if (const Value* variants = scene.find("variants"); variants != nullptr && variants->object() != nullptr) {
    for (const Member& variant : *variants->object()) names.push_back(variant.key);
  }
  return names;
}

namespace {

/// What a function gives for a scene and for each of its shots, without repeats.
std::vector<std::string> names_within(const Value& scene, Assets& assets,
                                      const std::function<std::vector<std::string>(const Value&)>& names_in) {
  std::vector<const Value*> scenes{&scene};
  std::deque<Document> documents;
  std::set<std::filesystem::path> tried;
  const auto add = [&](const Value& played) {
    if (played.object() != nullptr) scenes.push_back(&played);
    if (played.text() == nullptr || names_footage(played) ||
        !tried.insert(canonical_name(path_named_by(played))).second)
      return;
    Diagnostics ignored;
    if (std::optional<Document> document = open_document(played, "", assets, ignored))
      scenes.push_back(&documents.emplace_back(std::move(*document)).root);
  };
  std::vector<std::string> names;
  std::set<std::string> seen;
  std::size_t shots = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
  for (std::size_t next = 0; next < scenes.size(); ++next) {
    for (std::string& name : names_in(*scenes[next])) {
      if (seen.insert(name).second) names.push_back(std::move(name));
    }
    for (const Value& shot : shots_in(*scenes[next])) {
      if (const Value* played = shot.find("scene"); played != nullptr && ++shots <= limits::shots)
        add(*played);
    }
  }
  return names;
}

}  // namespace

std::vector<std::string> variant_names_within(const Value& scene, Assets& assets) {
  return names_within(scene, assets, [&assets](const Value& each) {
    std::vector<std::string> names = variant_names_in(each);
    const Localization translation(each, assets, {});
    names.insert(names.end(), translation.languages().begin(), translation.languages().end());
    return names;
  });
}

std::vector<std::string> language_names_within(const Value& scene, Assets& assets) {
  return names_within(scene, assets,
                      [&assets](const Value& each) { return Localization(each, assets, {}).languages(); });
}

}  // namespace fxreel
