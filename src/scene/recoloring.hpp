#pragma once

#include "base/color.hpp"
#include "param/value.hpp"

namespace fxreel {

/// Moves a colour as far round the hues, and in saturation and brightness, as `to` lies from `from`. So a
/// palette that was made around one colour is made around the other. Greys and alpha stay.
Color recolored(Color color, Color from, Color to);

/// Whether a key holds colours: it has "color" in it, or is "palette".
bool names_colors(std::string_view key);

/// The same for every colour that is written as a text under such a key, anywhere inside a value.
void recolor_within(Value& value, bool is_color, Color from, Color to);

}  // namespace fxreel
