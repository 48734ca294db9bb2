#include "shader/shadertoy_pass.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "shader/linking.hpp"

namespace fxreel {
namespace {

/// Shadertoy's names, and those of the players of plain shaders.
UniformRules rules_for(const ShadertoyPass& pass, const std::string& image_prefix) {
  UniformRules rules{.image_prefix = image_prefix};
  const auto add = [&rules](Quantity quantity, std::string_view names) {
    for (const std::string_view name : split(names, ' ')) rules.built_in[std::string(name)] = {quantity};
  };
  add(Quantity::time, "iTime iGlobalTime iChannelTime u_time uTime time");
  add(Quantity::resolution, "iResolution u_resolution uResolution resolution surfaceSize");
  add(Quantity::time_delta, "iTimeDelta u_delta");
  add(Quantity::frame, "iFrame u_frame");
  add(Quantity::frame_rate, "iFrameRate");
  add(Quantity::date_from_month_0, "iDate u_date");
  add(Quantity::sample_rate, "iSampleRate");
  for (int i = 0; i < 4; ++i)
    rules.built_in["iChannelResolution"].emplace_back(
        ImageSize{fmt::format("{}iChannel{}", image_prefix, i)});
  constexpr std::string_view size_of = "Resolution";
  for (const Token& token : pass.tokens) {
    if (token.text.starts_with("u_tex") && token.text.ends_with(size_of))
      rules.built_in[token.text] = {
          ImageSize{image_prefix + token.text.substr(0, token.text.size() - size_of.size())}};
  }
  return rules;
}

}  // namespace

Value buffer_picture(const std::string& name) { return Value::Object{{"buffer", name}}; }

void link_shadertoy_passes(std::vector<ShadertoyPass> passes, UserShader& shader) {
  if (passes.size() > limits::shader_passes)
    refuse_shader(passes.back().entry, fmt::format("a shader may have {} passes, and this has {}",
                                                   limits::shader_passes, passes.size()));
  if (shader.convention == Convention::shadertoy) shader.alpha = AlphaMeaning::ignored;
  for (ShadertoyPass& pass : passes) {
    UniformRules rules = rules_for(pass, &pass == &passes.back() ? "" : pass.buffer + "_");

    rules.describe = [&](const std::string& name, ShaderInput& input) {
      input.is_in_points = name == "iMouse" || name == "u_mouse" || name == "uMouse";

      if (const auto range = pass.uniform_ranges.find(name); range != pass.uniform_ranges.end())
        set_bounds(input, std::span(range->second).first(1), std::span(range->second).last(1));
      if (const auto channel = pass.channels.find(name); channel != pass.channels.end()) {
        input.picture = channel->second.picture;
        input.sampling = channel->second.sampling;
        input.wrap = channel->second.wrap;
      }
    };
    std::optional<std::size_t> target;
    if (!pass.buffer.empty()) {
      target = shader.buffers.size();
      shader.buffers.push_back({.name = pass.buffer, .holds_floats = true, .is_persistent = true});
    }
    const bool has_own_main =
        find_token(pass.tokens, "mainImage") == nullptr && find_token(pass.tokens, "main") != nullptr;
    Tokens head = tokens_at(has_own_main ? "#define FX_OWN_MAIN" : "", pass.entry);
    link_pass({},
              compile_stage(ShaderStage::fragment,
                            inside_prelude("shadertoy", std::move(head),
                                           with_commented_defaults(std::move(pass.tokens)), pass.entry),
                            pass.entry),
              rules, target, shader);
  }
}

}  // namespace fxreel
