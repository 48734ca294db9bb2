#pragma once

#include <string>
#include <vector>

namespace fxreel {

// From desktop GLSL, the most lenient kind, through SPIR-V to that of GLES 3.0.

enum class ShaderStage { vertex, fragment };

/// A variable through which a stage meets the outside. The translated code uses it without declaring it.
struct StageVariable {
  enum class Role { uniform, input, output };
  enum class Scalar { real, integer, flag, image, other };

  std::size_t vectors() const { return columns * elements; }

  std::string name;    // in the source
  std::string symbol;  // in the translation
  Role role = Role::uniform;
  Scalar scalar = Scalar::real;
  std::string type;  // of one element: "ivec2"
  std::size_t rows = 1;
  std::size_t columns = 1;
  std::size_t elements = 1;
  bool is_array = false;
  bool is_flat = false;
  bool is_used = false;
  std::vector<double> initial;  // empty without an initialiser
};

struct CompilerMessage {
  int line = 0;      // from 1, or 0 for none
  std::string word;  // that it is about; may be empty
  std::string text;
};

struct Translation {
  std::string code;  // in which `main` is `fx_main`, and every variable starts at zero
  std::vector<StageVariable> variables;
  bool has_loops = false;
  std::vector<CompilerMessage> errors;
};

/// The source has no `#version`. Names that start with `fx_` are kept.
Translation translate(ShaderStage stage, const std::string& source);

/// Gives only `code`, in which each line is what the same line of the source has become, or `errors`.
Translation preprocess(const std::string& source);

}  // namespace fxreel
