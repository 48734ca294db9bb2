#include "frames/record_1.hpp"

#include <sys/xattr.h>

#include "base/names.hpp"
#include "render/view.hpp"

namespace fxreel {
namespace {

/// Only what decides a scene's sound: version 1 kept its options for no other end.
Value loading_of(const Value& words) {
  Value loading = Value::Object{};
  for (const auto& [option, key] : {std::pair{"--device", "devices"},
                                    {"--target", "targets"},
                                    {"--set", "settings"},
                                    {"--variant", "variants"}}) {
    if (const Value* values = words.find(option)) loading.set(key, *values);
  }
  for (const auto& [option, key] : {std::pair{"--size", "size"}, {"--fps", "fps"}, {"--seed", "seed"}}) {
    const Value* values = words.find(option);
    if (values != nullptr && values->list() != nullptr && !values->list()->empty())
      loading.set(key, values->list()->back());
  }
  if (words.find("--loop") != nullptr) loading.set("loop", true);
  return loading;
}

}  // namespace

std::optional<std::string> record_in_attribute(const std::filesystem::path& frame) {
  constexpr std::size_t longest_attribute = 64U << 10U;  // bytes, on Linux
  std::string text(longest_attribute, '\0');
  const ssize_t length = getxattr(frame.c_str(), "user.fxreel", text.data(), text.size());
  return length < 0 ? std::nullopt : std::optional(text.substr(0, static_cast<std::size_t>(length)));
}

Value upgraded_record(Value record) {
  Value* job = record.find("job");
  if (job == nullptr || job->find("sound") == nullptr) return record;
  const Value sound = *job->find("sound");
  job->erase("sound");
  const Value words = sound.find("options") != nullptr ? *sound.find("options") : Value::Object{};
  Value loading = loading_of(words);
  if (const Value* file = sound.find("target_file")) loading.set("target_file", *file);
  const bool is_preset = !sound.text_at("preset").empty();
  job->set("request",
           Value::Object{{"scene", sound.text_at(is_preset ? "preset" : "file")}, {"loading", loading}});
  job->set("is_preset", is_preset);
  job->set("has_sound", true);
  job->set("terms", words);
  return record;
}

FingerprintTerms fingerprint_terms(const RenderRequest& request) {
  const SceneOptions& loading = request.loading;
  FingerprintTerms terms{{"--device", loading.devices},
                         {"--target", loading.targets},
                         {"--set", loading.settings},
                         {"--variant", loading.variants}};
  if (loading.size) terms["--size"] = {to_string(*loading.size)};
  if (loading.target_file) terms["--target-file"] = {*loading.target_file};
  if (loading.fps) terms["--fps"] = {*loading.fps};
  if (loading.seed) terms["--seed"] = {*loading.seed};
  if (loading.loop) terms["--loop"] = {"true"};
  if (request.drawing.quality) terms["--quality"] = {name_of(*request.drawing.quality)};
  if (request.drawing.plain) terms["--plain"] = {"true"};
  if (request.view) terms["--view"] = {view_text(*request.view)};
  if (request.debug) terms["--debug"] = {"true"};
  if (request.encoding.bit_depth) terms["bit_depth"] = {std::to_string(*request.encoding.bit_depth)};
  std::erase_if(terms, [](const auto& term) { return term.second.empty(); });
  return terms;
}

}  // namespace fxreel
