#pragma once

#include <mutex>
#include <thread>

#include "request/requests.hpp"
#include "studio/workspace.hpp"

namespace fxreel {

enum class ExportKind { still, clip, target, sheet };
constexpr std::string_view names_of(ExportKind) { return "still clip target sheet"; }

/// What the page's dialog asks for.
struct ExportOrder {
  void describe(Table& table);

  ExportKind kind = ExportKind::still;
  std::string file;  // in the workspace
  int frame = 0;     // of a still
  Quality quality = Quality::standard;
  std::string target;
  Engine engine = Engine::pixi;
  bool replace = false;
};

/// Runs one render at a time, on a thread of its own.
class Exporter {
 public:
  struct Plan {
    RenderRequest request;
    std::string command;  // that does the same in the workspace's folder
    bool replaces = false;
  };

  /// `scene` is a name in the workspace, and `source` what to load for it. Throws a usage `Failure`.
  static Plan plan(const ExportOrder& order, const Workspace& workspace, const std::string& scene,
                   const std::string& source, const SceneOptions& view);

  void start(RenderRequest request);
  void cancel() { thread_.request_stop(); }
  /// Null before the first.
  Value status() const;

 private:
  void report(std::string_view key, Value value);

  mutable std::mutex mutex_;
  Value status_;
  std::jthread thread_;  // last, so that it ends first
};

}  // namespace fxreel
