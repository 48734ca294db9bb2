#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/caption.hpp"
#include "world/common_keys.hpp"
#include "world/effect.hpp"
#include "world/layer.hpp"
#include "world/loop.hpp"
#include "world/shot.hpp"
#include "world/stage.hpp"

namespace fxreel {

struct Camera;
struct SoundTrack;

/// A scene's top-level keys.
struct SceneSettings {
  Vec2 canvas{480, 320};
  CanvasFit fit = CanvasFit::expand;
  Seconds duration = 5;  // output time
  FrameRate fps;
  int step_rate = 120;
  std::int64_t seed = 0;
  Animated<double> time_scale = 1;
  Color background;
  bool hdr = false;
  bool loop = false;
  std::optional<double> hold_rate;
  std::optional<double> loudness;  // LUFS

  void describe(Table& table);
  FrameNumber frame_count() const { return fps.frames_before({duration}); }
};

struct SceneLayer {
  std::string name;
  std::string full_name;  // after those of the shots that play it: "winter/sparks"
  Location where;
  LayerType type{};
  CommonKeys keys;
  std::shared_ptr<const Layer> behaviour;
  std::optional<LayerId> parent;
  std::vector<LayerId> children;
  std::vector<SceneEffect> effects;
  std::optional<Seconds> loop_memory;  // if it steps in laps: how far back its state reaches
  bool lingers = false;                // before its start it shows what is left from the lap before
  bool is_only_a_mask = false;  // it is drawn for what it masks or is read by, and not in its own place
};

/// A scene with every value checked and typed. It never changes, so worlds may share it.
struct Scene {
  SceneSettings settings;
  std::vector<SceneLayer> layers;  // parents before their children
  std::vector<LayerId> roots;
  std::vector<SceneEffect> effects;  // on all the layers as one
  std::optional<Loop> loop;
  std::vector<std::shared_ptr<const SoundTrack>> sound;
  std::shared_ptr<const Camera> camera;  // may be null
  std::vector<SceneShot> shots;          // beneath the layers
  bool runs_shaders = false;             // of the user's, itself or in a shot
  CaptionTrack captions;                 // that are not drawn

  const SceneLayer& layer(LayerId id) const { return layers[index_of(id)]; }
  std::vector<LayerId> layer_ids() const;
  /// A layer's, or else the scene's own.
  const std::vector<SceneEffect>& effects_of(std::optional<LayerId> owner) const {
    return owner ? layer(*owner).effects : effects;
  }
};

/// Whether one of them makes pixel art.
bool make_pixel_art(const std::vector<SceneEffect>& effects);

}  // namespace fxreel
