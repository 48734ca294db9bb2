#pragma once

#include <functional>
#include <optional>

#include "base/color.hpp"
#include "base/image.hpp"
#include "base/units.hpp"
#include "import/formats/parsed_file.hpp"

// What the importers share whose files hold nothing but emitters.

namespace fxreel {

/// An image for a hose's `texture`.
struct ParticleImage {
  /// Refuses one that cannot be read, with the cause.
  static ParticleImage named(Value name, InputFiles& files);
  /// From pixels with straight alpha.
  static ParticleImage holding(Image image);

  Value name;
  Color mean = Color::white();  // of what shows of it
};

/// An emitter as a hose, and what a scene needs to know in order to show it.
struct ImportedHose {
  Value layer;
  std::optional<Seconds> last_death;
  Seconds settling_time = 0;
  double lightness = 1;  // from 0 to 1
};

/// The mean over a life of how light an image is under a changing tint.
double lightness_of(const ParticleImage& image, const std::function<Color(double)>& tint);

/// A name that `--set` can address.
std::string hose_name_for(std::string_view name);

/// Timed to the hoses, on a background that shows them. Several go into one group, named after the file.
Value scene_of_hoses(std::vector<ImportedHose> hoses, const Location& where);

}  // namespace fxreel
