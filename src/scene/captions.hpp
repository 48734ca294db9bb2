#pragma once

#include <map>
#include <memory>
#include <optional>

#include "param/codecs.hpp"
#include "param/named_file.hpp"
#include "words/caption_file.hpp"
#include "world/scene.hpp"

namespace fxreel {

enum class CaptionMode { burn, track, both };
constexpr std::string_view names_of(CaptionMode) { return "burn track both"; }

struct CaptionKeys {
  NamedFile<CaptionFile> file;
  CaptionMode mode = CaptionMode::burn;
  Seconds offset = 0;
  std::map<std::string, Value> style;

  void describe(Table& table);
};

/// The key `captions`.
using WrittenCaptions = std::optional<std::variant<NamedFile<CaptionFile>, CaptionKeys>>;

/// Adds a text layer to an expanded scene for each caption that is burnt in, and gives those that go in a
/// track. Binding the scene reports what is wrong with the key.
std::vector<Caption> add_captions(Value& scene, const SceneSettings& settings, const Stage& stage,
                                  Reader& reader);

/// Those of a scene and its shots, in its output time.
CaptionTrack caption_track_of(const Scene& scene);

}  // namespace fxreel
