#include "import/godot/nodes/materials.hpp"

#include <fmt/format.h>

#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "import/godot/files/project.hpp"
#include "import/godot/resources/textures.hpp"
#include "media/image/data_url.hpp"
#include "param/reader.hpp"
#include "shader/shader_file.hpp"

namespace fxreel::godot {
namespace {

struct CompiledShader {
  Value file;
  std::shared_ptr<const UserShader> shader;  // null if it cannot run
};

Value address_of_code(std::string_view code) { return data_url("text/plain", code); }

/// It is compiled here as well as when the scene loads, since a scene may only set the inputs that exist.
CompiledShader compiled(const Object& shader, const ImportContext& context) {
  const bool is_file = !shader.file.is_null();
  const std::string name = is_file ? "the shader " + shader.text("resource_path") : "this shader";
  if (!is_file && !shader.has("code")) {
    context.warn(shader.where,
                 fmt::format("this {} is saved without its code, so it is left out", shader.type));
    return {};
  }
  try {
    const Source& holder = *shader.where.source;
    const ShaderText text =
        is_file
            ? ShaderText::read(path_named_by(shader.file), context.files)
            : ShaderText::of(shader.text("code"),
                             std::make_shared<const Source>(Source{holder.name + "::shader", holder.folder}));
    auto result = std::make_shared<const UserShader>(load_shader(text, {}, context.files));
    if (result->is_godot())
      return {is_file ? shader.file : located(address_of_code(text.text), shader.where), std::move(result)};
    context.warn(shader.where, name + " is left out, since it has no shader_type");
  } catch (const InvalidInput& invalid) {
    const Diagnostic first = invalid.diagnostics().sorted().front();
    context.warn(shader.where,
                 fmt::format("{} is left out; in its line {}: {}", name, first.where.line, first.message));
  } catch (const Failure& failure) {
    context.warn(shader.where, is_file ? why_unread("shader", shader.text("resource_path"),
                                                    path_named_by(shader.file), failure)
                                       : fmt::format("{} is left out: {}", name, failure.what()));
  }
  return {};
}

/// Null if it does not fit the input, as when the shader has changed since the material was saved.
Value numbers_for(const ShaderInput& input, const Variant& saved) {
  std::vector<double> numbers = saved.as_numbers();
  const bool is_color_for_three = numbers.size() == 4 && input.initial.size() == 3;
  if (numbers.empty() || (numbers.size() > input.initial.size() && !is_color_for_three)) return {};
  Value::List items;
  for (std::size_t i = 0; i < input.initial.size(); ++i) {
    double number = i < numbers.size() ? numbers[i] : input.initial[i];
    if (input.kind == InputKind::integer) number = std::trunc(number);
    if (input.kind == InputKind::flag) number = number != 0 ? 1 : 0;
    if (!input.choices.empty()) number = std::clamp(number, 0.0, input.choices.back().number);
    items.emplace_back(std::clamp(without_noise(number), input.bounds[i].min, input.bounds[i].max));
  }
  return items.size() == 1 ? items.front() : Value(std::move(items));
}

/// Null for a missing one, so that the shader's own default shows.
Value image_for(const ShaderInput& input, const Object::Shared& texture, const ImportContext& context) {
  const std::optional<TextureName> name = texture_of(texture, context);
  if (!name || name->is_stand_in) return {};
  Value image = Value::Object{{"file", name->name}};
  // In Godot 4 the shader's hints choose these, and in Godot 3 the texture.
  if (!input.sampling && is_nearest(*texture).value_or(false)) image.set("filter", "nearest");
  if (!input.wrap) image.set("wrap", is_repeated(*texture).value_or(false) ? "repeat" : "clamp");
  return image;
}

}  // namespace

void add_blend(const Object::Shared& material, Value& layer) {
  if (!material || material->type != "CanvasItemMaterial") return;
  const int mode = material->integer("blend_mode");
  if (mode >= 1 && mode <= 3) layer.set("blend", mode == 1 ? "add" : mode == 2 ? "subtract" : "multiply");
}

bool is_shaded(const Object::Shared& material) { return !material || material->integer("light_mode") != 1; }

bool has_shader(const Object::Shared& material) {
  return material && material->type == "ShaderMaterial" && material->has("shader");
}

std::optional<Value> shader_of(const Object::Shared& material, const Value& subject,
                               const ImportContext& context) {
  const Object::Shared shader = has_shader(material) ? material->resource("shader") : nullptr;
  if (!shader) return std::nullopt;
  const CompiledShader code = shader->remembered("compiled", [&] { return compiled(*shader, context); });
  if (!code.shader) return std::nullopt;
  Value inputs = Value::Object{};
  for (const ShaderInput& input : code.shader->inputs) {
    if (input.is_fixed || !input.is_used) continue;
    // Early versions of Godot 4 kept the old name, and a track may use either.
    const Variant* saved = material->find("shader_parameter/" + input.name);
    if (saved == nullptr) saved = material->find("shader_param/" + input.name);
    Value value;
    if (input.is_subject) {
      value = subject;
    } else if (saved != nullptr) {
      value = input.is_image() ? image_for(input, saved->as_object(), context) : numbers_for(input, *saved);
    }
    if (value.is_null() && input.is_image() && !input.is_subject && input.picture.is_null())
      value = "#ffffff";
    if (!value.is_null()) inputs.set(input.name, std::move(value));
  }
  return Value::Object{{"file", code.file}, {"inputs", std::move(inputs)}};
}

Value brightening_shader(Color gain, const Value& subject) {
  // Its `group_uniforms` marks it as Godot 4's, whatever the project is.
  constexpr std::string_view code =
      "shader_type canvas_item;\ngroup_uniforms modulate;\nuniform vec3 gain;\n"
      "void fragment() { COLOR.rgb = min(COLOR.rgb * gain, vec3(1.0)); }\n";
  return Value::Object{
      {"file", address_of_code(code)},
      {"inputs", Value::Object{{"TEXTURE", subject}, {"gain", written(Vec3{gain.r, gain.g, gain.b})}}}};
}

}  // namespace fxreel::godot
