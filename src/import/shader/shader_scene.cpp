#include <fmt/format.h>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/formats/fields.hpp"
#include "import/formats/parsed_file.hpp"
#include "shader/shader_file.hpp"

namespace fxreel {

// A shader as a scene of its own: a generator fills the frame, and a filter or a transition gets sample
// pictures.
namespace {

constexpr Seconds shown_duration = 4;

bool is_shader(const ParsedFile& file) {
  return file.format == FileFormat::text ||
         (file.format == FileFormat::json && shadertoy_export_in(file.root) != nullptr);
}

std::string kind_beside_shaders(const ParsedFile& file) try {
  return file.format == FileFormat::text
             ? kind_of_shader_neighbour(ShaderText::of(*file.root.text(), file.root.where.source))
             : "";
} catch (const Failure&) {
  return "";  // loading it says why
}

/// It rests at each end for a moment.
Value progress_keys() {
  const auto key = [](double share, double value) {
    return Value::Object{{"t", share * shown_duration}, {"value", value}};
  };
  return Value::Object{{"keys", Value::List{key(0.125, 0), key(0.875, 1)}}};
}

Value scene_of_shader(const ParsedFile& file, const Value& /*own*/, const ImportContext& context) {
  const Location start{file.root.where.source, 1, 1};
  const std::filesystem::path path = start.source->name;
  UserShader shader;
  try {
    shader = load_shader(ShaderText::read(path, context.files), {}, context.files);
  } catch (const InvalidInput&) {
    throw;
  } catch (const Failure& failure) {
    refuse_at({start.source}, fmt::format("cannot read this shader: {}", failure.what()));
  }

  Value layer = Value::Object{{"type", "shader"},
                              {"name", replace_all(valid_utf8(path.stem().string()), ".", "_")},
                              {"file", path.filename().string()}};
  Value scene = Value::Object{{"canvas", written({640, 360})}, {"duration", shown_duration}};
  const std::optional<std::size_t> progress = shader.progress();
  if (progress && (shader.is_transition() || shader.is_godot())) {
    const Bounds range = shader.inputs[*progress].bounds.front();
    if (range.min <= 0 && range.max >= 1)
      layer.set("inputs", Value::Object{{shader.inputs[*progress].name, progress_keys()}});
  }
  Value::List layers;
  if (shader.is_godot()) {
    layers.emplace_back(Value::Object{{"type", "shader"}, {"name", "sample_backdrop"}, {"file", "picture"}});
    const ShaderInput& texture = shader.inputs[*shader.input_called("TEXTURE")];
    if (texture.is_used && texture.picture == Value("sample_sprite")) {
      layer.set("size", written({320, 320}));
      layer.set("pin", "center");
    }
  }
  layers.push_back(std::move(layer));
  if (!shader.description.empty()) scene.set("description", shader.description);
  if (!shader.tags.empty()) scene.set("tags", Value::List(shader.tags.begin(), shader.tags.end()));
  scene.set("layers", std::move(layers));
  return located(std::move(scene), start);
}

}  // namespace

Importer shader_importer() {
  return {"a shader",      {shader_endings().begin(), shader_endings().end()},
          false,           is_shader,
          scene_of_shader, kind_beside_shaders};
}

}  // namespace fxreel
