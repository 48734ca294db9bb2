#pragma once

#include <map>
#include <span>
#include <vector>

#include "draw/picture.hpp"
#include "media/sound/sound_window.hpp"
#include "shading/shader_site.hpp"
#include "shading/shader_use.hpp"

namespace fxreel {

/// The images of one shader at one time.
class InputImages {
 public:
  struct Entry {
    Input input;
    PixelSize size;
    Vec2 texels;  // along its sides, where what is drawn has one for each point
  };

  /// `time` is on the shader's clock, and `size` that of its picture in pixels.
  InputImages(const ShaderUse& use, const ShaderSite& site, Seconds time, PixelSize size,
              std::span<const ShaderRun::Buffer> buffers);

  /// Null if no pass reads it.
  const Entry* find(std::size_t input) const {
    return entries_.contains(input) ? &entries_.at(input) : nullptr;
  }

  std::vector<ShaderRun::Image> images;  // that must be made ready

 private:
  Entry entry_for(const ImageInput& image, const ShaderInput& input);
  Entry of_drawing(const Drawing& drawing);
  Entry under_box(std::variant<Offscreen::Source, Input, Backdrop> picture, const Projection& projection);
  /// `part` is the fractions at its bottom left and top right. It is brought to `size`, if there is one.
  Entry of_texture(Input texture, const Rect& part, std::optional<PixelSize> size);
  /// A subject or a sample fills the shader's picture, and any other keeps its own pixels.
  Entry of_still(std::shared_ptr<const Texture> texture, bool fills);
  Entry of_media(const MediaFile& file, const ShaderInput& input);
  Entry of_screen();
  static Entry of_sound(SoundWindow* sound, Seconds time, const ShaderInput& input);
  /// `corner`, `across` and `up` are as in `shader::Straighten`, from the picture's bottom left.
  Entry add(ShaderRun::Image image, Vec3 corner, Vec3 across, Vec3 up, bool is_bottom_first);

  const ShaderUse& use_;
  const ShaderSite& site_;
  Seconds time_;
  PixelSize size_;
  std::map<std::size_t, Entry> entries_;   // by input
  std::map<std::size_t, Entry> subjects_;  // by number
};

}  // namespace fxreel
