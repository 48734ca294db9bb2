#include "scene/target.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "param/codecs.hpp"

namespace fxreel {

void StoreTarget::describe(Table& table) {
  const auto megabits = [&table](std::string_view key, std::optional<double>& member) {
    table.add(key, member, "").within(0.01, 1000);
  };
  table.add("description", description, "");
  table.add("dated", dated, "");
  table.add("unconfirmed", unconfirmed, "");
  table.add("size", size, "").items({2, 2}).within(2, limits::output_side);
  table.add("turns", turns, "");
  table.add("other_shapes", other_shapes, "").within(0.001, limits::output_side);
  table.add("safe_area", safe_area, "");
  table.add("frame_rates", frame_rates, "");
  table.add("max_fps", max_fps, "").within(1, limits::fps);
  table.add("min_seconds", min_seconds, "").within(0, limits::seconds);
  table.add("max_seconds", max_seconds, "").within(0.1, limits::seconds);
  table.add("max_megabytes", max_megabytes, "").within(0.001, 1e6);
  table.add("containers", containers, "").items({.min = 1});
  table.add("codecs", codecs, "").items({.min = 1});
  table.add("index_first", index_first, "");
  table.add("edit_lists", edit_lists, "");
  table.add("bt709", bt709, "");
  table.add("high_profile", high_profile, "");
  table.add("level", level, "").within(1, 6.2);
  table.add("max_level", max_level, "").within(1, 6.2);
  megabits("mbps", mbps);
  megabits("mbps_above_30_fps", mbps_above_30_fps);
  megabits("min_mbps", min_mbps);
  megabits("max_mbps", max_mbps);
  table.add("b_frames", b_frames, "").within(0, 16);
  table.add("keyframe_seconds", keyframe_seconds, "").within(0.001, 1000);
  table.add("needs_sound", needs_sound, "");
  table.add("sound_kbps", sound_kbps, "").within(32, 512);
  table.add("sound_rates", sound_rates, "").within(1, 1e6);
}

void StoreTarget::check(Findings& findings) const {
  if (std::ranges::any_of(size, [](int side) { return side % 2 != 0; }))
    findings.error("size", "H.264 needs even sides");
  if (std::ranges::any_of(containers, [](Container container) { return container > Container::mov; }))
    findings.error("containers", "a target takes only mp4 and mov");
  const auto is_for_stores = [](VideoCodec codec) {
    return codec == VideoCodec::h264 || codec == VideoCodec::h264_nvenc || codec == VideoCodec::prores;
  };
  if (!std::ranges::all_of(codecs, is_for_stores))
    findings.error("codecs", "a target takes only h264, h264_nvenc and prores");
  if ((min_mbps || max_mbps) && !(mbps && *mbps >= min_mbps.value_or(0) && *mbps <= max_mbps.value_or(*mbps)))
    findings.error("mbps", "the rate to encode at must lie from min_mbps to max_mbps");
  try {
    if (safe_area) DeviceChoice::parse(*safe_area);
  } catch (const Failure& unknown) {
    findings.error("safe_area", unknown.what());
  }
}

Device StoreTarget::as_device() const {
  Device device = safe_area ? DeviceChoice::parse(*safe_area).device : Device{};
  const Vec2 own = pixels().as_vector();
  if (safe_area) device.scale *= std::max(own.x, own.y) / std::max(device.pixels.x, device.pixels.y);
  device.pixels = own;
  device.description = description;
  device.names = family;
  device.names.push_back(name);
  return device;
}

std::string TargetChoice::label() const {
  return orientation ? fmt::format("{}-{}", target.name, name_of(*orientation)) : target.name;
}

std::vector<PixelSize> TargetChoice::sizes() const {
  const PixelSize usual = target.pixels();
  if (orientation) return {target.as_device().screen(orientation).size};
  if (!target.turns || usual.width == usual.height) return {usual};
  return {usual, {usual.height, usual.width}};
}

}  // namespace fxreel
