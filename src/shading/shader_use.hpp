#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "param/codecs.hpp"
#include "shading/image_input.hpp"
#include "shading/number_input.hpp"

namespace fxreel {

class LoopFit;

/// The key `inputs`, bound to what its shader declares.
struct ShaderInputs {
  struct Bound {
    std::variant<std::monostate, NumberInput, ImageInput>
        value;      // none for numbers at their default, or an unused image
    Value written;  // null unless the scene sets it
  };

  /// Those of any input that is not an image.
  std::vector<double> numbers_at(std::size_t index, Seconds time, Seconds event_length) const;

  std::shared_ptr<const UserShader> shader;
  std::vector<Bound> all;  // as in the shader's `inputs`
  Seconds tick = 0;
};

template <>
struct Codec<ShaderInputs> {
  static bool accepts(const Value& value) { return value.object() != nullptr; }
  /// Only `ShaderUse` can, once it has the shader.
  static void read(const Value& value, ShaderInputs& out, const Rules& rules, Reader& reader);
  static Value write(const ShaderInputs& in, Seconds time);
  static void find_keyframes(ShaderInputs& in, const std::string& key, KeyframedList& found);
  static Shape shape(const Rules& rules);
};

/// What a shader is used as, which says what pictures it is given.
enum class ShaderRole { layer, effect, transition, material };

/// The keys of a user's shader, wherever it stands.
struct ShaderUse {
  explicit ShaderUse(ShaderRole its_role = ShaderRole::material) : role(its_role) {}

  void describe(Table& table);
  void fit_to_loop(LoopFit& fit);
  Value::Object inspect(Seconds key_time) const;

  const UserShader& shader() const { return *inputs.shader; }
  /// Null unless it is an image that some pass reads.
  const ImageInput* image(std::size_t input) const {
    return std::get_if<ImageInput>(&inputs.all[input].value);
  }
  /// How many of the pictures that it is given it reads.
  std::size_t subject_count() const;
  /// Whether a buffer is read as the tick before has left it.
  bool lasts(std::size_t buffer) const;
  bool has_feedback() const;
  /// Ticks a second of scene time.
  double feedback_rate() const { return tick_rate * (time ? 1 : std::max(std::abs(speed), 1e-9)); }
  bool reads_screen() const;

  ShaderRole role;
  std::string file;
  std::optional<std::string> common;
  std::map<std::string, std::string> buffers;
  ShaderInputs inputs;
  std::optional<AlphaMeaning> alpha;
  double speed = 1;
  std::optional<Animated<double>> time;
  std::optional<Seconds> period;
  double tick_rate = 60;
  std::string date = "2000-01-01 00:00:00";
  Seconds time_limit = 30;

  Seconds date_seconds = 0;  // since 1970

 private:
  void load(const Value& written, Reader& reader);
  void bind_inputs(const Value* written, Reader& reader);
  void bind_unset_images(const std::vector<std::size_t>& subjects, Reader& reader);
};

/// A file's name stands for an object with only that `file`.
template <>
struct Codec<ShaderUse> : RecordCodec<ShaderUse> {
  static bool accepts(const Value& value) { return value.object() != nullptr || value.text() != nullptr; }
  static void read(const Value& value, ShaderUse& out, const Rules& rules, Reader& reader);
  static Shape shape(const Rules& rules);
};

/// What `inspect` says of a layer, with its material if it has one.
Value::Object with_material(Value::Object facts, const std::optional<ShaderUse>& material, Seconds key_time);

}  // namespace fxreel
