#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "json/json.hpp"

namespace fxreel {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

void show(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

std::string clock_text(Seconds span) {
  const long seconds = std::lround(std::ceil(span));
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressForm progress_form_of(const Arguments& arguments) {
  return choice_of(arguments, option::progress,
                   arguments.has(option::quiet) ? ProgressForm::none : ProgressForm::automatic);
}

ProgressDisplay::ProgressDisplay(std::string label, std::size_t total, ProgressForm form)
    : label_(std::move(label)),
      total_(total),
      form_(form == ProgressForm::automatic && total == 1 ? ProgressForm::none : form),
      on_terminal_(form_ == ProgressForm::automatic && isatty(STDERR_FILENO) == 1) {}

ProgressDisplay::~ProgressDisplay() {
  if (on_terminal_) show(std::string(wipe_line));
}

void ProgressDisplay::update(std::size_t done, FrameNumber frame) {
  if (form_ == ProgressForm::none) return;
  const Seconds elapsed = seconds_since(start_);
  const double rate = static_cast<double>(done) / elapsed;
  const Seconds left = static_cast<double>(total_ - done) / rate;
  if (form_ == ProgressForm::json) {
    const auto rounded = [](Seconds span) { return std::round(span * 1000) / 1000; };
    return print_message(to_json_line(Value::Object{{"output", label_},
                                                    {"frame", frame},
                                                    {"done", done},
                                                    {"total", total_},
                                                    {"seconds", rounded(elapsed)},
                                                    {"seconds_left", rounded(left)}}));
  }
  if (done < total_ && elapsed - last_shown_ < (on_terminal_ ? 0.1 : 5)) return;
  last_shown_ = elapsed;
  const std::string figures =
      fmt::format("{}/{} frames, {:.1f} fps, {} left", done, total_, rate, clock_text(left));
  if (!on_terminal_) return print_message(fmt::format("{}: {}", label_, figures));

  constexpr std::size_t bar_width = 24;
  const std::size_t filled = bar_width * done / total_;
  const std::string line = fmt::format("[{}{}] {}  {}", std::string(filled, '#'),
                                       std::string(bar_width - filled, '-'), figures, label_);
  show(std::string(wipe_line) + line.substr(0, terminal_columns() - 1));  // a line that wraps cannot be wiped
}

}  // namespace fxreel
