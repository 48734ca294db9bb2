#pragma once

#include <mutex>

#include "golden/orphans.hpp"
#include "render/renderer.hpp"

namespace fxreel {

struct TestOptions {
  std::vector<SceneRequest> requests;  // one for each screen asked for, or for the canvas; no names
  std::optional<FrameList> frames;
  std::optional<OutputTime> time;
  Quality quality = Quality::standard;
  bool update = false;
  bool prune = false;
  bool allow_blank = false;
  bool audit = false;
  bool with_evidence = false;

  Sweep sweep() const;
};

struct SceneOutcome {
  std::vector<Result> results;
  std::vector<Orphan> orphans;
  Diagnostics warnings;
  std::optional<Fault> fault;   // if it could not be tested; the one result then has the errors
  bool lacks_timeline = false;  // only its frames were checked, as version 1 recorded no more
};

/// Checks a scene against its goldens or, on `update`, records all of its frames or none.
/// Of `Failure`s it throws only those of the output, so that a broken scene does not stop the others.
/// It holds `turn` while it draws or changes the goldens, so several can run at once.
SceneOutcome test_scene(const SuiteScene& scene, const GoldenFolder& goldens, const TestOptions& options,
                        Renderer& renderer, std::mutex& turn);

}  // namespace fxreel
