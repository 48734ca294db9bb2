#pragma once

#include <fmt/format.h>

#include <map>
#include <string>

#include "support/scenes.hpp"

// Other tools' files, written for tests.

namespace fxreel::test {

using Settings = std::map<std::string, std::string>;

/// An endless system of ten white particles, with these keys changed. An empty value takes a key away.
std::string particle_plist(const Settings& changes = {});

std::string base64(std::string_view bytes);
std::string zlib_packed(std::string_view bytes);
std::string gzip_packed(std::string_view bytes);

/// A line for each error or warning on loading a file.
std::string messages_of_file(const std::string& path);

}  // namespace fxreel::test
