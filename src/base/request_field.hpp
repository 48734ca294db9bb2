#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "base/job_context.hpp"

namespace fxreel {

/// A field of a request, for a message to name. It is formatted as the job's front end spells it.
struct RequestField {
  std::string spelled() const {
    const JobContext& context = JobContext::current();
    return context.spell ? context.spell(name) : std::string(name);
  }

  std::string_view name;
};

namespace field {

constexpr RequestField allow_blank{"allow_blank"};
constexpr RequestField backend{"backend"};
constexpr RequestField codec{"codec"};
constexpr RequestField codec_option{"codec_option"};
constexpr RequestField columns{"columns"};
constexpr RequestField device{"device"};
constexpr RequestField each_variant{"each_variant"};
constexpr RequestField egl_device{"egl_device"};
constexpr RequestField engine{"engine"};
constexpr RequestField fps{"fps"};
constexpr RequestField frames{"frames"};
constexpr RequestField golden{"golden"};
constexpr RequestField junit{"junit"};
constexpr RequestField loop{"loop"};
constexpr RequestField max_size{"max_size"};
constexpr RequestField no_sound{"no_sound"};
constexpr RequestField output{"output"};
constexpr RequestField padding{"padding"};
constexpr RequestField premultiplied{"premultiplied"};
constexpr RequestField presets{"presets"};
constexpr RequestField prune{"prune"};
constexpr RequestField quality{"quality"};
constexpr RequestField report{"report"};
constexpr RequestField resume{"resume"};
constexpr RequestField root{"root"};
constexpr RequestField scale{"scale"};
constexpr RequestField scene{"scene"};
constexpr RequestField seed{"seed"};
constexpr RequestField set{"set"};
constexpr RequestField shard{"shard"};
constexpr RequestField size{"size"};
constexpr RequestField sprite_sheet{"sprite_sheet"};
constexpr RequestField sweep{"sweep"};
constexpr RequestField target{"target"};
constexpr RequestField target_file{"target_file"};
constexpr RequestField time{"time"};
constexpr RequestField trim{"trim"};
constexpr RequestField update{"update"};
constexpr RequestField variant{"variant"};
constexpr RequestField view{"view"};

}  // namespace field
}  // namespace fxreel

template <>
struct fmt::formatter<fxreel::RequestField> : fmt::formatter<fmt::string_view> {
  auto format(fxreel::RequestField field, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(field.spelled(), context);
  }
};
