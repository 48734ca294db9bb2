#pragma once

#include <memory>
#include <optional>
#include <string>

#include "param/table.hpp"

namespace fxreel {

// What an `Animated` needs of its drivers, which hold keyframes themselves. See drivers.hpp.

struct Drivers;

/// From 0 to 1; nothing if no sound drives it.
std::optional<double> sound_level(const Drivers& drivers, Seconds time);
Vec3 wiggle_offset(const Drivers& drivers, Seconds time);
Vec3 widest_wiggle(const Drivers& drivers);

/// Reads all of a wiggle but its `value`, for a parameter with these rules.
void read_wiggle(const Value& object, const Rules& rules, std::shared_ptr<Drivers>& drivers, Reader& reader);
/// Returns the two unread ends of its `range`, or null after an error.
const Value::List* read_sound_drive(const Value& object, std::shared_ptr<Drivers>& drivers, Reader& reader);

/// Gives the value drivers of its own first, since the finder may change them.
void find_wiggles(std::shared_ptr<Drivers>& drivers, const std::string& key, KeyframedList& found);

}  // namespace fxreel
