#pragma once

#include <chrono>
#include <string>

#include "base/units.hpp"
#include "cli/command.hpp"

namespace fxreel {
namespace option {

constexpr Option progress{"--progress", "FORM", Option::Count::optional,
                          "auto, none, or json for a line a frame on stderr"};

}  // namespace option

enum class ProgressForm { automatic, json, none };
constexpr std::string_view names_of(ProgressForm) { return "auto json none"; }

/// `--quiet` means none, unless `--progress` says otherwise.
ProgressForm progress_form_of(const Arguments& arguments);

/// Shows on stderr how far a job is: a bar on a terminal, elsewhere a plain line now and then.
class ProgressDisplay {
 public:
  ProgressDisplay(std::string label, std::size_t total, ProgressForm form);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Wipes the bar.
  ~ProgressDisplay();

  /// `frame` is the last of those that are done.
  void update(std::size_t done, FrameNumber frame);

 private:
  std::string label_;
  std::size_t total_;
  ProgressForm form_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds last_shown_ = 0;
};

}  // namespace fxreel
