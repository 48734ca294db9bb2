#include "shader/shader_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace {

bool has_function(std::span<const Token> tokens, std::string_view name) {
  return std::ranges::adjacent_find(tokens, [name](const Token& word, const Token& next) {
           return word == name && next == "(";
         }) != tokens.end();
}

/// Or else what the file is.
std::variant<Convention, std::string> convention_of(const ShaderText& text, std::span<const Token> tokens) {
  if (const Token* type = find_token(tokens, "shader_type"); type != nullptr && type != &tokens.back()) {
    const std::string& kind = std::next(type)->text;
    if (kind == "spatial" || kind == "particles" || kind == "sky" || kind == "fog")
      return fmt::format("a Godot {} shader", kind);
    return Convention::godot_4;
  }
  // A slip in its case must fail, and not pass for a file that serves others.
  const bool has_main_image = std::ranges::any_of(tokens, [](const Token& token) {
    return token.text.size() == 9 && lower_case(token.text) == "mainimage";
  });
  if (isf_header_in(text.text) && (!has_main_image || has_function(tokens, "main"))) return Convention::isf;
  if (find_token(tokens, "CGPROGRAM") != nullptr || find_token(tokens, "HLSLPROGRAM") != nullptr)
    return "a Unity shader";
  if (has_function(tokens, "transition") && has_function(tokens, "getToColor") &&
      !has_function(tokens, "main"))
    return Convention::gl_transition;
  if (has_main_image) return Convention::shadertoy;
  if (!has_function(tokens, "main")) {
    if (has_function(tokens, "transition")) return Convention::gl_transition;
    return "a file with no main, mainImage or transition function";
  }
  if (find_token(tokens, "gl_Position") != nullptr && find_token(tokens, "gl_FragColor") == nullptr)
    return "a vertex shader";
  return Convention::glsl;
}

void read_export(const ShaderText& text, InputFiles& files, UserShader& shader) {
  Diagnostics diagnostics;
  const std::optional<Value> json = parse_json(text.text, text.source, diagnostics);
  diagnostics.throw_if_failed();
  const Value* exported = shadertoy_export_in(*json);
  if (exported == nullptr)
    refuse_shader(json->where, R"(this JSON is no export from Shadertoy: it has no "renderpass")");
  read_shadertoy_export(*exported, files, shader);
}

}  // namespace

std::span<const std::string_view> shader_endings() {
  static constexpr std::array<std::string_view, 6> endings{".fs",   ".frag",     ".fsh",
                                                           ".glsl", ".gdshader", ".shader"};
  return endings;
}

UserShader load_shader(const ShaderText& text, const ShaderParts& parts, InputFiles& files) {
  UserShader shader{.name = text.source->name, .convention = Convention::shadertoy};
  const std::size_t start = text.text.find_first_not_of(" \t\r\n");
  if (start != std::string::npos && (text.text[start] == '{' || text.text[start] == '[')) {
    read_export(text, files, shader);
    return shader;
  }
  ShaderFile file{text, with_includes(text, files), files};
  const auto found = convention_of(text, file.tokens);
  if (const auto* what = std::get_if<std::string>(&found)) {
    // The entry may be in the common tab, or in a file that could not be included.
    const bool may_have_entry = parts.common || std::ranges::any_of(file.tokens, [](const Token& token) {
                                  return token.in_directive && token == "error";
                                });
    if (!may_have_entry)
      refuse_shader({text.source, 1, 1}, fmt::format("this is {}, not a 2D fragment shader", *what));
  } else {
    shader.convention = std::get<Convention>(found);
  }
  const bool takes_parts =
      shader.convention == Convention::shadertoy || shader.convention == Convention::glsl;
  if (!takes_parts && (parts.common || !parts.buffers.empty()))
    refuse_shader({text.source, 1, 1},
                  R"(only a shader with mainImage or a plain main takes "common" and "buffers")");
  switch (shader.convention) {
    case Convention::gl_transition: read_gl_transition(std::move(file), shader); break;
    case Convention::isf: read_isf(std::move(file), shader); break;
    case Convention::shadertoy:
    case Convention::glsl: read_shadertoy(std::move(file), parts, shader); break;
    case Convention::godot_3:
    case Convention::godot_4: read_godot(std::move(file), shader); break;
  }
  return shader;
}

std::string kind_of_shader_neighbour(const ShaderText& text) try {
  if (is_shadertoy_part(text.path())) return "a part of the Shadertoy shader beside it";
  const auto found = convention_of(text, tokens_of(text.text, text.source));
  return std::holds_alternative<std::string>(found) ? std::get<std::string>(found) : "";
} catch (const InvalidInput&) {
  return "";
}

}  // namespace fxreel
