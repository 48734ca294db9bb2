#include "cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/console.hpp"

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

ProgressDisplay::ProgressDisplay(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), on_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressDisplay::~ProgressDisplay() {
  if (on_terminal_) show(std::string(wipe_line));
}

void ProgressDisplay::update(std::size_t done) {
  const Seconds elapsed = seconds_since(start_);
  if (done < total_ && elapsed - last_shown_ < (on_terminal_ ? 0.1 : 5)) return;
  last_shown_ = elapsed;
  const double rate = static_cast<double>(done) / elapsed;
  const std::string figures = fmt::format("{}/{} frames, {:.1f} fps, {} left", done, total_, rate,
                                          clock_text(static_cast<double>(total_ - done) / rate));
  if (!on_terminal_) return print_message(fmt::format("{}: {}", label_, figures));

  constexpr std::size_t bar_width = 24;
  const std::size_t filled = bar_width * done / total_;
  const std::string line = fmt::format("[{}{}] {}  {}", std::string(filled, '#'),
                                       std::string(bar_width - filled, '-'), figures, label_);
  show(std::string(wipe_line) + line.substr(0, terminal_columns() - 1));  // a line that wraps cannot be wiped
}

}  // namespace fxreel
