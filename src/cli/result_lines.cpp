#include "cli/result_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/markup.hpp"

namespace fxreel {
namespace {

std::string line(std::string_view label, const std::string& text) {
  return fmt::format("{:<9}{}\n", label, printable(text));
}

std::string_view label_of(Verdict verdict) {
  if (is_failure(verdict)) return "FAIL";
  return verdict == Verdict::recorded ? "recorded" : "ok";
}

}  // namespace

std::string lines_of_scene(std::span<const Result> results, bool failures_only) {
  const auto passed_plainly = [](const Result& result) {
    return result.verdict == Verdict::passed && result.frame;
  };
  std::string lines;
  if (const auto passed = std::ranges::count_if(results, passed_plainly); passed > 0 && !failures_only)
    lines = line("ok", results.front().scene + ": " + counted(static_cast<std::size_t>(passed), "frame"));
  const Result* previous = nullptr;
  for (const Result& result : results) {
    if (passed_plainly(result) || (failures_only && !is_failure(result.verdict))) continue;
    lines += line(label_of(result.verdict), result.name() + ": " + result.message);
    // A broken scene's errors go to stderr, as from any other command.
    if ((result.verdict == Verdict::broken && !result.of_timeline) || result.details.empty()) continue;
    if (previous != nullptr && previous->details == result.details && result.details.size() > 1) {
      lines += line("", "  as above");
    } else {
      for (const std::string& detail : result.details) lines += line("", "  " + detail);
    }
    previous = &result;
  }
  const auto accepted =
      std::ranges::find_if(results, [](const Result& result) { return !result.accept.empty(); });
  if (accepted != results.end()) lines += line("accept", accepted->accept);
  return lines;
}

std::string line_of(const Orphan& orphan) {
  return line(orphan.removed ? "removed" : "orphan", orphan.file.string() + ": " + orphan.reason);
}

}  // namespace fxreel
