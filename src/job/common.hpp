#pragma once

#include <fmt/format.h>

#include <chrono>

#include "base/names.hpp"
#include "base/request_field.hpp"
#include "job/events.hpp"
#include "render/renderer.hpp"
#include "request/requests.hpp"

// Steps that several kinds of job take.

namespace fxreel {

/// Throws a usage `Failure`.
template <class... Values>
[[noreturn]] void refuse_request(fmt::format_string<Values...> format, Values&&... values) {
  throw Failure(Fault::usage, fmt::format(format, std::forward<Values>(values)...));
}
[[noreturn]] void refuse_value(RequestField field, std::string_view expected, std::string_view found);

/// Splits a KEY=VALUE at its first equals sign.
std::pair<std::string, std::string> key_and_value(RequestField field, const std::string& text);

/// The frames that are listed, if any. They cannot be given together with a time.
std::optional<FrameList> listed_frames(const FrameOptions& choice);

std::unique_ptr<Renderer> make_renderer(const DrawOptions& options, const EventHandler& tell,
                                        AllowedDrivers allowed = AllowedDrivers::any);

inline Seconds seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace fxreel
