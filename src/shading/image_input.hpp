#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "param/layer_ref.hpp"
#include "playback/media_cut.hpp"
#include "shader/user_shader.hpp"

namespace fxreel {

/// What an image input of a shader shows.
struct ImageInput {
  /// A picture that the shader's effect, transition or particle brings, by its number.
  struct Subject {
    std::size_t number = 0;
  };
  /// A texture like any other, which is made ready as it is drawn.
  struct Still {
    std::shared_ptr<const Texture> texture;
    bool is_sample = false;
  };
  /// One that is ready: of straight alpha, with its rows in the shader's order.
  struct Ready {
    std::shared_ptr<const Texture> texture;
  };
  struct Buffer {
    std::size_t index = 0;
  };
  /// All that was drawn before.
  struct Screen {};
  struct SceneSound {
    std::string name;  // empty for the whole mix
  };
  struct Silence {};
  /// A `MediaFile` is footage or a sound.
  using Source = std::variant<Silence, Subject, Still, Ready, MediaFile, LayerId, Buffer, Screen, SceneSound>;

  /// From a name or an object. Reports what is wrong.
  static ImageInput read(const Value& written, const ShaderInput& input, const UserShader& shader,
                         Reader& reader);

  Source source;
  std::optional<Sampling> sampling;
  std::optional<Wrap> wrap;
};

}  // namespace fxreel
