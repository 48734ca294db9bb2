#include "base/embedded.hpp"

#include <stdexcept>
#include <string>

namespace fxreel {

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.content;
  }
  throw std::logic_error("the build did not embed " + std::string(path));
}

}  // namespace fxreel
