#pragma once

#include <set>
#include <span>

#include "golden/golden_folder.hpp"
#include "render/frame_list.hpp"
#include "report/results.hpp"

namespace fxreel {

struct SuiteScene {
  std::string name;     // SCENE
  std::string source;   // as its manifest keeps it
  std::string path;     // to load it by: a file as it was found, or a built-in preset
  std::string problem;  // why it cannot have goldens under that name, or ""
};

/// Which scenes a run is about.
struct Selection {
  std::vector<std::string> paths;  // files, folders, patterns and built-in presets
  std::vector<std::string> filters;
  Shard shard;
  std::vector<std::string> exclusions;
  bool recording = false;  // only then does a search take another tool's file that has no goldens

  /// Whether a filter, if there is any, fits and no exclusion does. Each fits whole parts of a name in a row.
  bool passes_filters(const std::string& scene) const;
};

struct Suite {
  std::vector<SuiteScene> scenes;              // this shard's, after the filters, by name
  std::set<std::string> all_names;             // before either
  std::vector<std::filesystem::path> folders;  // that were searched, canonical
  std::vector<Result> unmatched;
  std::vector<std::string> skipped;
};

/// Searches folders to any depth for scenes, leaving out hidden ones and the golden folder.
Suite find_suite(const Selection& selection, const GoldenFolder& goldens);

}  // namespace fxreel
