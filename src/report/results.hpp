#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/units.hpp"
#include "param/value.hpp"

namespace fxreel {

/// Worst first. All before `recorded` are failures.
enum class Verdict {
  broken,     // the scene, its manifest or a golden cannot be read
  unmatched,  // a path or a filter finds no scene
  wrong_size,
  differs,
  state_changed,  // though the pixels are within the tolerance
  missing,
  blank,      // and so not recorded
  unguarded,  // the loss of a layer would not be noticed
  orphan,     // a golden that no test uses, if that was asked to fail
  recorded,
  passed,
};
constexpr std::string_view names_of(Verdict) {
  return "broken unmatched wrong_size differs state_changed missing blank unguarded orphan recorded passed";
}
constexpr bool is_failure(Verdict verdict) { return verdict < Verdict::recorded; }

/// How far apart two images of one size are, outside what is masked.
struct Difference {
  std::int64_t compared = 0;   // pixels
  std::int64_t changed = 0;    // pixels that are not exactly equal
  std::int64_t differing = 0;  // pixels beyond the tolerance
  int channel = 0;             // levels: the largest in any pixel
  double perceptual = 0;       // Oklab distance x 100: the largest in any pixel
  double density = 0;          // the share of differing pixels in the worst window
  Vec2 worst;                  // the pixel that looks most different, from the top left
  double weight = 0;           // for ranking: the perceptual distance of differing pixels, per pixel compared
};

/// PNG files for the report; each may be empty.
struct Evidence {
  std::string expected;
  std::string actual;
  std::string difference;
};

/// What became of one frame or one timeline or, where there is none to speak of, of a scene or a pattern.
struct Result {
  std::string scene;
  std::string device;
  std::optional<FrameNumber> frame;
  Seconds time = 0;
  Verdict verdict = Verdict::passed;
  std::string message;
  std::vector<std::string> details;  // the causes or the errors, a line each
  std::optional<Difference> difference;
  Evidence evidence;         // only for failures, and only on request
  bool of_timeline = false;  // `frame` is then one that shows the change
  std::string variant;       // whose timeline it is
  bool is_blank = false;     // the frame is of one flat colour
  std::string accept;        // a shell command that records the change; empty if none would

  /// "ipad/00030", or "ipad/timeline".
  std::string name_in_scene() const;
  /// "fire/ipad/00030".
  std::string name() const;
};

/// A file in the golden folder that no test uses.
struct Orphan {
  std::filesystem::path file;  // from the golden folder
  std::string reason;
  bool removed = false;
  enum class Kind {
    unused,    // pruning removes it
    foreign,   // it is not a picture that was recorded, so it is never removed
    doubtful,  // a run with other options may use it
  } kind = Kind::unused;
};

struct TestRun {
  std::string driver;
  std::vector<Result> results;
  std::vector<Orphan> orphans;
  std::vector<std::string> skipped;  // "helper.json: it is not a scene"
  std::string accept;                // a shell command that records all the changes; empty if there are none

  std::size_t count(Verdict verdict) const;
  std::size_t failures() const;
};

/// "3 failed, 2 recorded, 175 passed".
std::string tally(const TestRun& run);

Value as_json(const Result& result);
/// With the results in the order that they have.
Value as_json(const TestRun& run);

}  // namespace fxreel
