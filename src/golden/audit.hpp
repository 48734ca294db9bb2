#pragma once

#include "golden/golden_folder.hpp"
#include "golden/subject.hpp"
#include "render/renderer.hpp"
#include "report/results.hpp"

namespace fxreel {

/// Hides each layer of a scene in turn, and sees whether the pixels of some golden give it away.
class Audit {
 public:
  Audit(const GoldenFolder& goldens, std::string scene, const Manifest& manifest, Renderer& renderer)
      : goldens_(goldens), scene_(std::move(scene)), manifest_(manifest), renderer_(renderer) {}

  /// The frames must have passed their test.
  void examine(const Subject& subject, const FrameList& frames);
  /// Of all the subjects examined: one golden that notices a layer is enough.
  Result result() const;

 private:
  /// Best last.
  enum class Guard { absent, unnoticed, by_hash, by_pixels };

  static std::map<std::string, Guard> guards_without_pixels(const Subject& subject, const FrameList& frames);
  bool notices_hiding(const std::string& hidden, const Subject& subject, const FrameList& frames) const;

  const GoldenFolder& goldens_;
  std::string scene_;
  const Manifest& manifest_;
  Renderer& renderer_;
  std::map<std::string, Guard> guards_;  // by layer
};

}  // namespace fxreel
