#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "base/diagnostics.hpp"
#include "gl/driver.hpp"

namespace fxreel {

struct RenderedOutput;
struct SceneOutcome;

/// What a job tells its front end as it goes. What an event refers to is only lent.
namespace event {

/// Something that the user should know, as a whole line.
struct Warning {
  std::string text;
};
/// The same for what they may do without.
struct Note {
  std::string text;
};
struct Diagnosed {
  const Diagnostics& diagnostics;
};
struct DriverChosen {
  const DriverInfo& driver;
};
struct OutputStarted {
  std::string name;
  std::size_t frames = 0;
};
struct FrameDone {
  std::size_t count = 0;  // so far
  FrameNumber frame = 0;
};
/// After the last frame of an output.
struct FramesDone {};
struct OutputRendered {
  const RenderedOutput& output;
};
struct SceneTested {
  const SceneOutcome& outcome;
};

}  // namespace event

using Event =
    std::variant<event::Warning, event::Note, event::Diagnosed, event::DriverChosen, event::OutputStarted,
                 event::FrameDone, event::FramesDone, event::OutputRendered, event::SceneTested>;

/// Called on the thread that runs the job.
using EventHandler = std::function<void(const Event&)>;

}  // namespace fxreel
