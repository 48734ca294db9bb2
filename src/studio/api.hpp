#pragma once

#include <map>
#include <string>

#include "studio/session.hpp"
#include "studio/thumbnails.hpp"

namespace fxreel {

/// What the page may ask for, apart from HTTP. For any thread. Its functions throw `Failure` or `Stopped`.
class StudioApi {
 public:
  struct Reply {
    std::string type;
    std::string bytes;
  };

  StudioApi(Workspace workspace, const SceneOptions& loading, const DrawOptions& drawing,
            const EventHandler& tell)
      : workspace_(std::move(workspace)),
        session_(workspace_, loading),
        viewer_(drawing, tell),
        thumbnails_(drawing) {}

  void open(const std::string& name) { session_.open(name); }
  void stop() { viewer_.stop(); }

  /// These give nothing for a name that they do not know. Only `act` changes anything.
  std::optional<Reply> get(std::string_view name, const Value& query);
  std::optional<Reply> act(std::string_view name, const Value& body);

 private:
  Workspace workspace_;
  Session session_;
  Viewer viewer_;
  Thumbnails thumbnails_;
};

}  // namespace fxreel
