#include "base/utf8.hpp"

#include <iconv.h>

#include <cstdint>

#include "base/handle.hpp"

namespace fxreel {

std::optional<std::string> as_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return std::string(bytes);
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const Handle<void, iconv_close> converter(opened);
  std::string from(bytes);
  std::string to(2 * from.size(), '\0');
  char* in = from.data();
  char* out = to.data();
  std::size_t in_left = from.size();
  std::size_t out_left = to.size();
  if (iconv(converter.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1))
    return std::nullopt;
  to.resize(to.size() - out_left);
  return to;
}

}  // namespace fxreel
