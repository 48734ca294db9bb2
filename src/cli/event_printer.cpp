#include "cli/event_printer.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/shared_options.hpp"

namespace fxreel {

EventPrinter::EventPrinter(const Arguments& arguments)
    : quiet_(arguments.has(option::quiet)), form_(progress_form_of(arguments)) {}

void EventPrinter::operator()(const Event& event) {
  if (const auto* warning = std::get_if<event::Warning>(&event)) print_message(warning->text);
  if (const auto* note = std::get_if<event::Note>(&event); note != nullptr && !quiet_)
    print_message(note->text);
  if (const auto* found = std::get_if<event::Diagnosed>(&event)) print_diagnostics(found->diagnostics);
  if (const auto* chosen = std::get_if<event::DriverChosen>(&event);
      chosen != nullptr && !quiet_ && form_ != ProgressForm::json)
    print_message(fmt::format("drawing with {} on {}", chosen->driver.renderer, chosen->driver.platform));
  if (const auto* started = std::get_if<event::OutputStarted>(&event))
    progress_ = std::make_shared<ProgressDisplay>(started->name, started->frames, form_);
  if (const auto* done = std::get_if<event::FrameDone>(&event)) progress_->update(done->count, done->frame);
  if (std::holds_alternative<event::FramesDone>(event)) progress_.reset();
}

}  // namespace fxreel
