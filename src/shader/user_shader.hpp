#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "draw/blend.hpp"
#include "draw/paint.hpp"
#include "draw/user_program.hpp"
#include "param/rules.hpp"
#include "param/value.hpp"
#include "shader/size_formula.hpp"

namespace fxreel {

// A user's shader, whichever convention it was written in.

enum class Convention { gl_transition, isf, shadertoy, glsl, godot_3, godot_4 };
constexpr std::string_view names_of(Convention) { return "gl_transition isf shadertoy glsl godot_3 godot_4"; }

/// An event is a flag that is up for a moment. A wave and a spectrum are images of sound.
enum class InputKind { number, integer, flag, event, color, image, wave, spectrum };

/// What a scene may set.
struct ShaderInput {
  struct Choice {
    std::string label;
    double number = 0;
  };

  bool is_image() const { return kind >= InputKind::image; }

  std::string name;
  InputKind kind = InputKind::number;
  bool is_used = false;   // by some pass
  bool is_fixed = false;  // no scene may set it

  std::vector<double> initial;  // one for each of its numbers
  std::vector<Bounds> bounds;   // likewise
  std::vector<Choice> choices;
  bool is_in_points = false;  // and the shader gets it in pixels

  Value picture;            // unless it is set: written as in a scene, or else null
  bool is_subject = false;  // the convention has it for the picture that is worked on
  std::optional<Sampling> sampling;
  std::optional<Wrap> wrap;
  int samples = 0;  // across an image of sound; 0 for as many as there are
};

/// What fxreel tells a shader by itself, each in up to four numbers.
enum class Quantity {
  time,
  time_delta,
  frame,
  frame_rate,
  date,               // year, month, day, seconds
  date_from_month_0,  // the same with January as 0
  resolution,         // of the pass in pixels, and 1
  ratio,              // of its width to its height
  sample_rate,
  box,           // its size in points
  pose,          // its x and y axes on the canvas, y down
  origin,        // its middle there, and the canvas's size
  screen_pixel,  // in fractions of the output
};

/// Some of the numbers of an input.
struct InputPart {
  std::size_t input = 0;
  std::size_t first = 0;
  std::size_t count = 1;
};

/// Of the image input of that name, or of the pass if there is none.
struct ImageSize {
  enum class Form { pixels, texel };
  std::string image;
  Form form = Form::pixels;
};

/// One vector of a program's uniforms.
using UniformSource = std::variant<Quantity, InputPart, ImageSize>;

/// An off-screen picture that a pass draws.
struct ShaderBuffer {
  std::string name;
  bool holds_floats = false;
  bool is_persistent = false;  // from one tick to the next
  std::optional<SizeFormula> width;
  std::optional<SizeFormula> height;
};

struct ShaderPass {
  std::shared_ptr<const UserProgram> program;
  std::vector<UniformSource> uniforms;
  std::vector<std::size_t> images;    // the input on each texture unit
  std::optional<std::size_t> target;  // a buffer
};

struct UserShader {
  std::optional<std::size_t> input_called(std::string_view wanted) const;
  /// Its input `progress`, in any case.
  std::optional<std::size_t> progress() const;
  /// Whether it goes from one picture to another.
  bool is_transition() const;
  bool reads_time() const;
  bool is_godot() const { return convention == Convention::godot_3 || convention == Convention::godot_4; }

  std::string name;  // its file
  Convention convention = Convention::glsl;
  std::string description;
  std::vector<std::string> tags;
  std::vector<ShaderInput> inputs;
  std::vector<ShaderBuffer> buffers;
  std::vector<ShaderPass> passes;  // the last gives the picture
  AlphaMeaning alpha = AlphaMeaning::straight;
  BlendMode blend = BlendMode::normal;
  bool moves_vertices = false;
};

}  // namespace fxreel
