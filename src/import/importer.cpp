#include "import/importer.hpp"

#include <fmt/core.h>

#include "import/formats/fields.hpp"
#include "import/particle_designer/particle_system.hpp"
#include "import/tiled/tiled_map.hpp"

namespace fxreel {
namespace {

template <class Importer>
std::optional<Value> unless_refused(const ImportContext& context, const Importer& importer) {
  try {
    return importer();
  } catch (const InvalidInput& invalid) {
    context.diagnostics.add(invalid.diagnostics());
    return std::nullopt;
  }
}

}  // namespace

std::optional<Value> import_scene(ParsedFile file, const Value& own, const ImportContext& context) {
  return unless_refused(context, [&] {
    switch (file.content()) {
      case FileContent::scene: return std::move(file.root);
      case FileContent::particles: return particle_scene(file, own, context);
      case FileContent::map: return map_scene(file.root, context);
      case FileContent::foreign: break;
    }
    refuse_at(file.root.where,
              fmt::format("this is {}, not a particle system, a map or a scene", file.description()));
  });
}

std::optional<Value> import_emitter(const ParsedFile& file, const Value& own, const ImportContext& context) {
  return unless_refused(context, [&] {
    if (file.content() != FileContent::particles)
      refuse_at(file.root.where,
                fmt::format("this is {}, not a Particle Designer system", file.description()));
    Value layer = list_at(particle_scene(file, own, context), "layers").front();
    layer.erase("name");
    return layer;
  });
}

}  // namespace fxreel
