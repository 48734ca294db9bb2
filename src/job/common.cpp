#include "job/common.hpp"

#include "base/text.hpp"

namespace fxreel {

void refuse_value(RequestField field, std::string_view expected, std::string_view found) {
  refuse_request("{}: expected {}, found \"{}\"", field, expected, found);
}

std::pair<std::string, std::string> key_and_value(RequestField field, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) refuse_value(field, "KEY=VALUE", text);
  return {std::string(trimmed(std::string_view(text).substr(0, equals))), text.substr(equals + 1)};
}

std::optional<FrameList> listed_frames(const FrameOptions& choice) {
  if (!choice.frames) return std::nullopt;
  FrameList frames = parse_frame_list(*choice.frames);
  if (choice.time) refuse_request("give {} or {}, not both", field::frames, field::time);
  return frames;
}

std::unique_ptr<Renderer> make_renderer(const DrawOptions& options, const EventHandler& tell,
                                        AllowedDrivers allowed) {
  Driver driver(options.backend, allowed, {options.egl_device, options.plain});
  for (const Probe& gpu : driver.distrusted()) {
    tell(event::Warning{fmt::format("warning: {} on {} is not used: {}; drawing with {} instead",
                                    gpu.info.renderer, gpu.info.platform, gpu.problem.value_or(""),
                                    driver.info().renderer)});
  }
  return std::make_unique<Renderer>(std::move(driver), JobContext::current().threads);
}

}  // namespace fxreel
