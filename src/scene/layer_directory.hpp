#pragma once

#include <map>
#include <string>
#include <vector>

#include "param/reader.hpp"
#include "scene/expansion.hpp"
#include "world/scene.hpp"

namespace fxreel {

/// The layers of an expanded document, by name and by id. It resolves the names that keys give, and
/// makes the checks that span several layers. The document must outlive it.
class LayerDirectory {
 public:
  struct Entry {
    const Value* layer;
    std::string name;
    std::string path;
    std::optional<LayerId> parent;
  };

  LayerDirectory(const Value& document, Aliases aliases);

  const Entry& entry(LayerId id) const { return entries_[index_of(id)]; }
  /// The innermost layer on a path such as `layers[1].children[0].rate`.
  std::optional<LayerId> owner_of(std::string_view path) const;
  /// A name that was written inside a preset is looked for in that preset first, then in those around it.
  std::optional<LayerId> find(const Value& name, const LayerQuery& query, Reader& reader);

  /// Among the names found so far.
  void check_circles(Diagnostics& diagnostics) const;
  /// For a scene that was bound without error.
  void check_particles(const Scene& scene, Diagnostics& diagnostics) const;

 private:
  struct Link {
    LayerId target;
    Location where;
  };
  /// What one key, such as `nozzle.parent`, names in each layer that has it.
  using Links = std::map<LayerId, Link>;

  void check_warmup(const Scene& scene, LayerId id, double alive, Diagnostics& diagnostics) const;
  void add_list(const Value* list, const std::string& path, std::optional<LayerId> parent);
  std::string type_of(LayerId id) const;
  bool is_of(std::string_view types, LayerId id) const;

  std::vector<std::string> scopes_of(const Value& name, std::optional<LayerId> owner) const;
  std::optional<LayerId> called(const std::string& name) const;
  std::vector<std::string> names_to_suggest(const std::vector<std::string>& scopes,
                                            std::string_view type) const;
  std::string fault_in_chain(LayerId first, const Links& links) const;

  std::vector<Entry> entries_;
  std::map<std::string, LayerId> by_name_;
  std::map<std::string, LayerId, std::less<>> by_path_;
  Aliases aliases_;
  std::map<std::string, Links> links_by_key_;
};

}  // namespace fxreel
