#include "golden/frame_check.hpp"

#include <fmt/format.h>

#include "base/request_field.hpp"
#include "golden/blame.hpp"
#include "golden/comparison.hpp"
#include "golden/paths.hpp"

namespace fxreel {
namespace {

/// Nothing if there is no golden to compare with; the result then says why.
std::optional<Image> read_golden(const Golden& golden, Result& result) {
  const std::string path = (golden.folder.path() / golden.file).string();
  try {
    std::optional<Image> image = golden.folder.read_image(golden.file);
    if (image && golden.record != nullptr) return image;
    result.verdict = Verdict::missing;
    result.message = fmt::format("missing golden: {} {}; {} records it", path,
                                 image ? "is not in the scene's manifest" : "does not exist", field::update);
  } catch (const Failure& failure) {
    result.verdict = Verdict::broken;
    result.message = fmt::format("cannot read the golden {}: {}", path, failure.what());
  }
  return std::nullopt;
}

std::optional<Image> read_if_whole(const Golden& golden) {
  try {
    return golden.folder.read_image(golden.file);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

/// Another driver's rounding is no reason to touch a file, or two machines would undo each other's work.
bool can_stay(const DrawnFrame& drawn, const FrameRecord& recorded, const Image& expected) {
  if (!changed_inputs(recorded, drawn.record).empty() || state_changed(recorded, drawn.record) ||
      recorded.files != drawn.record.files || pixel_hash(expected) != recorded.pixels) {
    return false;
  }
  if (expected == drawn.image) return true;
  return recorded.driver != drawn.record.driver && expected.size() == drawn.image.size() &&
         Comparison(expected, drawn.image, drawn.subject.tolerance(recorded, drawn.record.driver))
             .within_tolerance();
}

}  // namespace

void check_frame(const DrawnFrame& drawn, const Golden& golden, bool with_evidence, Result& result) {
  const std::optional<Image> expected = read_golden(golden, result);
  if (!expected || golden.record == nullptr) {
    if (with_evidence) result.evidence.actual = png_of(drawn.image);
    return;
  }
  const Tolerance tolerance = drawn.subject.tolerance(*golden.record, drawn.record.driver);
  const std::optional<Comparison> comparison = judge_images(*expected, drawn.image, tolerance, result);
  if (result.verdict == Verdict::passed) {
    if (!state_changed(*golden.record, drawn.record)) return;
    result.verdict = Verdict::state_changed;
    result.message = "the state changed, though " + result.message;
  }
  const bool pixels_were_compared = result.difference && result.difference->compared > 0;
  result.details = pixels_were_compared
                       ? causes_of_failure(*golden.record, drawn.record, pixel_hash(*expected))
                       : changed_inputs(*golden.record, drawn.record);
  if (with_evidence) result.evidence = evidence_of(*expected, drawn.image, comparison);
}

Recording record_frame(const DrawnFrame& drawn, const Golden& golden, Result& result) {
  const std::optional<Image> expected = read_if_whole(golden);
  if (expected && golden.record != nullptr && can_stay(drawn, *golden.record, *expected)) {
    result.message = "unchanged";
    return {*golden.record, ""};
  }
  const bool same_pixels = expected == drawn.image;
  result.verdict = Verdict::recorded;
  result.message = same_pixels ? "the pixels are identical; only the manifest changes" : "replaced";
  if (!is_there(golden.folder.path() / golden.file)) result.message = "new";
  if (golden.record != nullptr) result.details = changed_inputs(*golden.record, drawn.record);
  Recording recording{drawn.record, same_pixels ? "" : png_of(drawn.image)};
  recording.record.pixels = pixel_hash(drawn.image);
  return recording;
}

}  // namespace fxreel
