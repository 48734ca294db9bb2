#pragma once

#include "draw/picture.hpp"
#include "shutter/travel.hpp"

namespace fxreel {

/// One picture that looks like the mean of the shutter's moments. What stands still is in it once, what moves
/// is in it as often as its speed needs, and particles are streaks.
Picture motion_blurred(const Exposure& exposure, TravelMeter& meter);

/// From two neighbouring moments at the finished size: about how many times the blur would cover the frame.
double overdraw_of_blur(const Picture& before, const Picture& after, TravelMeter& meter);

}  // namespace fxreel
