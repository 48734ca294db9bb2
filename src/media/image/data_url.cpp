#include "media/image/data_url.hpp"

extern "C" {
#include <libavutil/base64.h>
}
#include <fmt/format.h>

#include <stdexcept>

namespace fxreel {

std::string base64_of(std::string_view bytes) {
  std::string digits(AV_BASE64_SIZE(bytes.size()), '\0');
  const char* written =
      av_base64_encode(digits.data(), static_cast<int>(digits.size()),
                       reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
  if (written == nullptr) throw std::length_error("too large for base64");
  return written;
}

std::string data_url(std::string_view media_type, std::string_view bytes) {
  return fmt::format("data:{};base64,{}", media_type, base64_of(bytes));
}

}  // namespace fxreel
