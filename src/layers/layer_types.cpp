#include "layers/layer_types.hpp"

#include "base/text.hpp"

namespace fxreel {

// Each is defined in the type's own file.
LayerType group_type();
LayerType rect_type();
LayerType circle_type();
LayerType polygon_type();
LayerType gradient_type();
LayerType image_type();
LayerType video_type();
LayerType text_type();
LayerType points_type();
LayerType hose_type();
LayerType emitter_type();
LayerType tiles_type();
LayerType surface_type();
LayerType body_type();
LayerType darkness_type();
LayerType light_type();
LayerType path_type();
LayerType sprite_type();
LayerType ribbon_type();
LayerType beam_type();
LayerType ring_type();
LayerType shader_type();

std::span<const LayerType> layer_types() {
  static const std::vector<LayerType> types{
      group_type(), rect_type(),     circle_type(), polygon_type(), path_type(), gradient_type(),
      image_type(), sprite_type(),   tiles_type(),  video_type(),   text_type(), points_type(),
      hose_type(),  emitter_type(),  ribbon_type(), beam_type(),    ring_type(), surface_type(),
      body_type(),  darkness_type(), light_type(),  shader_type(),
  };
  return types;
}

const LayerType* find_layer_type(std::string_view name) {
  const std::string word = lower_case(trimmed(name));
  for (const LayerType& type : layer_types()) {
    if (type.name == word) return &type;
  }
  return nullptr;
}

}  // namespace fxreel
