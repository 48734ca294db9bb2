#pragma once

#include <vector>

#include "scene/expansion.hpp"
#include "scene/key_path.hpp"
#include "scene/named_parts.hpp"

namespace fxreel {

/// A place in a document: a path from one of its parts.
struct KeyTarget {
  NamedParts::Part part;
  KeyPath path;  // empty for the part itself

  /// Null if nothing is written there.
  Value* find() const;
};

/// Where a key leads that was written for a scene, or for a layer and the preset that it is made from: there
/// a name is short for `layer/name`, and `*` stands for that layer and those inside it.
std::vector<KeyTarget> targets_of(const std::string& key, NamedParts::Part owner, const NamedParts& parts,
                                  const Aliases& aliases);

}  // namespace fxreel
