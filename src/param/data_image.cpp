#include "param/data_image.hpp"

#include "param/data_address.hpp"

namespace fxreel {

void Codec<DataImage>::read(const Value& value, DataImage& out, const Rules& /*rules*/, Reader& reader) {
  const auto load = [&out](InputFiles& files, const std::filesystem::path& path) {
    out.texture = files.data_texture(path);
  };
  out.texture = noise_named_by(value);
  if (!out.texture && !reader.file(value, load)) return;
  out.name = shown_file_name(*value.text());
  for (const std::string& omission : out.texture->omissions) reader.warning(value.where, omission);
}

}  // namespace fxreel
