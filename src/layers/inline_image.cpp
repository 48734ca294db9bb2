#include "layers/inline_image.hpp"

#include <fmt/core.h>

#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"

namespace fxreel {

void Codec<InlineImage>::read(const Value& value, InlineImage& out, const Rules& rules, Reader& reader) {
  try {
    const std::optional<std::string> bytes =
        value.text() != nullptr ? from_data_url(*value.text()) : std::nullopt;
    if (!bytes) return Codec<ImageFile>::read(value, out, rules, reader);
    auto [texture, corrections] = decode_texture(*bytes);
    out.texture = std::make_shared<const Texture>(std::move(texture));
    for (const Correction correction : corrections) reader.note(correction);
  } catch (const Failure& failure) {
    reader.error(value.where, fmt::format("cannot read the embedded image: {}", failure.what()));
  }
}

}  // namespace fxreel
