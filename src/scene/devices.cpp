#include "scene/devices.hpp"

#include <fmt/format.h>

#include "json/json.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

struct DeviceEntry : Device {
  void describe(Table& table) {
    table.add("names", names, "").items({.min = 1}).required();
    table.add("description", description, "").required();
    table.add("pixels", pixels, "").required();
    table.add("scale", scale, "");
    table.add("portrait", portrait_insets, "");
    table.add("landscape", landscape_insets, "");
  }
};

}  // namespace

std::optional<Orientation> orientation_of(Vec2 size) {
  if (size.x == size.y) return std::nullopt;
  return size.x > size.y ? Orientation::landscape : Orientation::portrait;
}

Screen Device::screen(std::optional<Orientation> orientation) const {
  const int shorter = static_cast<int>(std::min(pixels.x, pixels.y));
  const int longer = static_cast<int>(std::max(pixels.x, pixels.y));
  if ((orientation ? orientation : orientation_of(pixels)) == Orientation::portrait) {
    return {{shorter, longer}, {portrait_insets.x * scale, portrait_insets.y * scale, 0}};
  }
  return {{longer, shorter},
          {landscape_insets.x * scale, landscape_insets.y * scale, landscape_insets.z * scale}};
}

const std::vector<Device>& devices() {
  static const std::vector<Device> table = [] {
    Diagnostics diagnostics;
    Reader reader(diagnostics);
    std::vector<DeviceEntry> entries;
    Codec<std::vector<DeviceEntry>>::read(embedded_json("src/scene/devices.json"), entries, {}, reader);
    diagnostics.throw_if_failed();
    return std::vector<Device>(entries.begin(), entries.end());
  }();
  return table;
}

DeviceChoice DeviceChoice::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  DeviceChoice choice{.name = lower_case(trimmed(text.substr(0, colon)))};
  if (colon != std::string_view::npos) {
    choice.orientation = from_name<Orientation>(text.substr(colon + 1));
    if (!choice.orientation) {
      throw Failure(Fault::usage,
                    fmt::format("in the device \"{}\", the orientation must be portrait or landscape", text));
    }
  }
  std::vector<std::string> known;
  for (const Device& device : devices()) {
    known.insert(known.end(), device.names.begin(), device.names.end());
    if (std::ranges::find(device.names, choice.name) == device.names.end()) continue;
    choice.device = device;
    return choice;
  }
  const std::string hint = suggestion(choice.name, known);
  throw Failure(Fault::usage, fmt::format("unknown device \"{}\"{}", choice.name,
                                          hint.empty() ? "; \"fxreel list devices\" shows them all" : hint));
}

std::string DeviceChoice::label() const { return orientation ? name + '-' + name_of(*orientation) : name; }

}  // namespace fxreel
