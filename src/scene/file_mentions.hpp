#pragma once

#include <functional>
#include <string>

#include "param/input_files.hpp"
#include "param/value.hpp"

// The files that an imported scene names.

namespace fxreel {

struct FileMention {
  enum class Kind { image, shader };

  Value& name;  // a text
  Kind kind;
  const std::string& layer;  // the name of the nearest that has one
};

/// Visits each file that exists and each `data:` address, and so no built-in name or colour.
void for_each_file_mention(Value& scene, const std::function<void(const FileMention&)>& visit);

/// Names each file by its last part alone, and labels each address after its layer. State hashes hold these
/// names, so they then do not depend on where a project lies, and `import` can give its files the same ones.
void shorten_file_names(Value& scene, InputFiles& files);

}  // namespace fxreel
