#pragma once

#include <map>
#include <string>
#include <vector>

// What other tools' files say, so that a failure can be told in those tools' words. By itself a change to one
// fails nothing, since most of a game's properties draw nothing.

namespace fxreel {

/// By node or emitter, which may be empty, and then by property. Each value is a `kept_property`.
using FileProperties = std::map<std::string, std::map<std::string, std::string>>;
/// By the files' paths from the scene.
using PropertyRecords = std::map<std::string, FileProperties>;

/// A short value as it is, and any other as its hash.
std::string kept_property(const std::string& text);

/// A line for each node and property that differs, in the files that both have.
std::vector<std::string> changed_properties(const PropertyRecords& recorded, const PropertyRecords& now);

/// Whether both have a file, with the same properties.
bool says_the_same(const std::string& file, const PropertyRecords& recorded, const PropertyRecords& now);

}  // namespace fxreel
