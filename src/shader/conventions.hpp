#pragma once

#include <map>
#include <optional>
#include <string>

#include "shader/source_files.hpp"
#include "shader/user_shader.hpp"

namespace fxreel {

// Each convention is in a file of its own. These throw `InvalidInput`.

/// The other tabs of a Shadertoy shader, as a scene names them.
struct ShaderParts {
  std::optional<ShaderText> common;
  std::map<std::string, ShaderText> buffers;  // they run in the order of their names
};

/// A shader's main file.
struct ShaderFile {
  /// Where it first has a word, or else its start.
  Location place_of(std::string_view word) const {
    const Token* token = find_token(tokens, word);
    return token != nullptr ? token->where : Location{text.source, 1, 1};
  }

  const ShaderText& text;
  Tokens tokens;  // with those of its includes
  InputFiles& files;
};

/// Makes a comment such as `// = 0.5` after a uniform its initialiser.
Tokens with_commented_defaults(Tokens tokens);
void read_gl_transition(ShaderFile file, UserShader& shader);

/// The JSON in an ISF file's first comment, if it has that.
std::optional<std::string_view> isf_header_in(std::string_view text);
void read_isf(ShaderFile file, UserShader& shader);

/// For a plain `main` too.
void read_shadertoy(ShaderFile file, const ShaderParts& parts, UserShader& shader);
/// The JSON that Shadertoy exports; null if it is not that.
const Value* shadertoy_export_in(const Value& json);
void read_shadertoy_export(const Value& exported, InputFiles& files, UserShader& shader);
/// Whether a file is a buffer or the common tab of an image that lies beside it.
bool is_shadertoy_part(const std::filesystem::path& file);

void read_godot(ShaderFile file, UserShader& shader);

}  // namespace fxreel
