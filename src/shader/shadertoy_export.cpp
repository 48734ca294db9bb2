#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "json/json.hpp"
#include "param/reader.hpp"
#include "shader/shadertoy_pass.hpp"

namespace fxreel {

// The JSON that Shadertoy's site exports, and its API serves.
namespace {

std::span<const Value> entries_at(const Value& object, std::string_view key) {
  const Value* list = object.find(key);
  return list != nullptr && list->list() != nullptr ? std::span(*list->list()) : std::span<const Value>();
}

/// Older exports number these, and newer ones spell them.
std::string id_of(const Value& entry) {
  return entry.find("id") != nullptr ? to_json_line(*entry.find("id")) : "";
}

/// Its errors read "lava.json[Buffer A]:3:7".
Tokens code_of(const Value& tab, InputFiles& files) {
  const Source& file = *tab.where.source;
  const auto source = std::make_shared<const Source>(
      Source{fmt::format("{}[{}]", file.name, tab.text_at("name")), file.folder});
  return with_includes({tab.text_at("code"), source}, files);
}

ShadertoyPass::Channel channel_of(const Value& input, const std::map<std::string, std::string>& buffers) {
  ShadertoyPass::Channel channel;
  if (const Value* sampler = input.find("sampler")) {
    const std::string filter = sampler->text_at("filter");
    channel.sampling = filter == "nearest"  ? Sampling::nearest
                       : filter == "mipmap" ? Sampling::mipmap
                                            : Sampling::linear;
    channel.wrap = sampler->text_at("wrap") == "repeat" ? Wrap::repeat : Wrap::clamp;
  }
  const std::string type = input.text_at("ctype") + input.text_at("type");
  if (type == "buffer" || type == "keyboard") {
    channel.picture =
        buffers.contains(id_of(input)) ? buffer_picture(buffers.at(id_of(input))) : Value("#00000000");
  } else if (type.starts_with("music") || type == "mic") {
    channel.picture = Value::Object{{"sound", true}};
  } else {
    // The site's pictures are not in the file, but may have been saved beside it.
    Value name = std::filesystem::path(input.text_at("src") + input.text_at("filepath")).filename().string();
    name.where = input.where;
    if (std::error_code ignored; std::filesystem::is_regular_file(path_named_by(name), ignored))
      channel.picture = std::move(name);
  }
  return channel;
}

}  // namespace

const Value* shadertoy_export_in(const Value& json) {
  if (json.list() != nullptr)
    return json.list()->size() == 1 ? shadertoy_export_in(json.list()->front()) : nullptr;
  const Value* shader = json.find("Shader") != nullptr ? json.find("Shader") : &json;
  return shader->find("renderpass") != nullptr ? shader : nullptr;
}

void read_shadertoy_export(const Value& exported, InputFiles& files, UserShader& shader) {
  if (const Value* info = exported.find("info")) shader.description = info->text_at("name");
  Tokens common;
  const Value* image = nullptr;
  std::map<std::string, const Value*> buffer_tabs;  // by name
  std::map<std::string, std::string> buffers;       // names, by id
  for (const Value& tab : entries_at(exported, "renderpass")) {
    const std::string type = tab.text_at("type");
    if (type == "common") common = code_of(tab, files);
    if (type == "image") image = &tab;
    if (type == "cubemap") refuse_shader(tab.where, "a cube map tab cannot be run");
    if (type != "buffer") continue;
    std::string name(split(tab.text_at("name"), ' ').back());
    if (name.empty() || buffer_tabs.contains(name)) name += std::to_string(buffer_tabs.size());
    buffer_tabs.emplace(name, &tab);
    for (const Value& output : entries_at(tab, "outputs")) buffers[id_of(output)] = name;
  }
  if (image == nullptr) refuse_shader(exported.where, R"(it has no "renderpass" of the type "image")");

  std::vector<ShadertoyPass> passes;
  const auto add = [&](const std::string& buffer, const Value& tab) {
    ShadertoyPass& pass = passes.emplace_back(ShadertoyPass{buffer, common, tab.where});
    std::ranges::move(code_of(tab, files), std::back_inserter(pass.tokens));
    for (const Value& input : entries_at(tab, "inputs")) {
      if (const Value* number = input.find("channel"))
        pass.channels[fmt::format("iChannel{}", as_number(*number).value_or(0))] = channel_of(input, buffers);
    }
  };
  for (const auto& [name, tab] : buffer_tabs) add(name, *tab);
  add("", *image);
  link_shadertoy_passes(std::move(passes), shader);
}

}  // namespace fxreel
