#include "shading/image_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "media/image/image_reader.hpp"
#include "param/codecs.hpp"
#include "param/data_address.hpp"
#include "shading/built_in_pictures.hpp"

namespace fxreel {
namespace {

enum class ImageFiltering { nearest, linear, mipmap };
constexpr std::string_view names_of(ImageFiltering) { return "nearest linear mipmap"; }

enum class ImageWrapping { clamp, repeat, mirror };
constexpr std::string_view names_of(ImageWrapping) { return "clamp repeat mirror"; }

struct ImageKeys {
  Value file;  // as `sound`, it only stands for its key
  std::optional<LayerRef<>> layer;
  bool show = false;
  std::optional<std::string> buffer;
  Value sound;
  std::optional<ImageFiltering> filter;
  std::optional<ImageWrapping> wrap;

  void describe(Table& table) {
    table.add("file", file, "An image, footage, a sound, a colour or a built-in name.");
    table.add("layer", layer, "The part of that layer which lies under the shader.");
    table.add("show", show, "Draws that layer too, in its own place.");
    table.add("buffer", buffer, "One of the shader's own.");
    table.add("sound", sound,
              "A track or a video by name; true for all that is heard, and false for silence.");
    table.add("filter", filter, "How it is read between its pixels.");
    table.add("wrap", wrap, "What lies beyond its sides.");
  }
};

class ImageReader {
 public:
  ImageReader(const ShaderInput& input, const UserShader& shader, Reader& reader)
      : result{{}, input.sampling, input.wrap}, input_(input), shader_(shader), reader_(reader) {}

  void read_object(const Value& written) {
    ImageKeys keys;
    if (!table_of(keys).read(written, reader_)) return;
    if (keys.filter) result.sampling = static_cast<Sampling>(*keys.filter);
    if (keys.wrap)
      result.wrap =
          std::array{Wrap::clamp, Wrap::repeat, Wrap::mirror}.at(static_cast<std::size_t>(*keys.wrap));
    const std::array given{written.find("file") != nullptr, keys.layer.has_value(), keys.buffer.has_value(),
                           written.find("sound") != nullptr};
    if (std::ranges::count(given, true) != 1)
      return reader_.error(written.where, R"(give one of "file", "layer", "buffer" and "sound")");
    if (keys.layer) {
      result.source = keys.layer->id;
      reader_.shader_links().pictures.push_back({reader_.path(), keys.layer->id, keys.show});
    } else if (keys.buffer) {
      read_buffer(*written.find("buffer"));
    } else {
      given.front() ? read_name(*written.find("file")) : read_sound(*written.find("sound"));
    }
  }

  void read_name(const Value& name) {
    const bool is_embedded = holds_data_address(name);
    std::error_code ignored;
    const bool is_file = is_embedded || (name.text() != nullptr &&
                                         std::filesystem::is_regular_file(path_named_by(name), ignored));
    if (input_.kind != InputKind::image && !is_file) return read_sound(name);
    if (name.text() == nullptr)
      return reader_.mismatch(name, R"(a file, or an object such as {"layer": NAME})");
    if (!is_file && read_built_in(*name.text())) return;
    if (shader_.convention == Convention::shadertoy || shader_.convention == Convention::glsl)
      result.wrap = result.wrap.value_or(Wrap::repeat);
    if (shader_.convention == Convention::shadertoy)
      result.sampling = result.sampling.value_or(Sampling::mipmap);
    if (is_embedded) return read_still(name);
    const std::string ending = lower_case(std::filesystem::path(*name.text()).extension().string());
    if (ending.empty() && !is_file)
      return reader_.error(
          name.where,
          fmt::format(
              R"(there is no file or built-in picture called {0}; for a layer, write {{"layer": {0}}})",
              summary(name)));
    if (std::ranges::count(split(".png .jpg .jpeg .webp .avif .tif .tiff .gif .bmp .tga .svg .svgz ", ' '),
                           ending) > 0)
      return read_still(name);
    MediaFile file;
    Codec<MediaFile>::read(name, file, {}, reader_);
    if (file.index && !file.index->video && MediaCut{file}.sound_source().streams.empty())
      reader_.error(name.where, "this file has neither a picture nor a sound that can be played");
    result.source = std::move(file);
  }

  ImageInput result;

 private:
  bool read_built_in(const std::string& name) {
    if (name == "source") {
      result.source = ImageInput::Subject();
    } else if (name == "screen") {
      result.source = ImageInput::Screen();
    } else if (std::shared_ptr<const Texture> sample = sample_picture(name)) {
      result.source = ImageInput::Still{std::move(sample), true};
      if (shader_.convention == Convention::shadertoy) result.wrap = result.wrap.value_or(Wrap::mirror);
    } else if (std::shared_ptr<const Texture> noise = noise_picture(name)) {
      result.source = ImageInput::Ready{std::move(noise)};
      result.wrap = result.wrap.value_or(Wrap::repeat);
    } else if (const std::optional<Color> color = parse_color(name)) {
      result.source = ImageInput::Ready{flat_picture(*color)};
    } else {
      return false;
    }
    return true;
  }

  /// Any but the picture that is worked on may hold numbers, so it keeps its colours where it is clear.
  void read_still(const Value& name) {
    reader_.file(name, [&](InputFiles& files, const std::filesystem::path& path) {
      const bool is_svg = holds_data_address(name)
                              ? media_type_of(*name.text()) == "image/svg+xml"
                              : lower_case(path.extension().string()).starts_with(".svg");
      if (input_.is_subject || is_svg) {
        result.source = ImageInput::Still{files.texture(path)};
        return;
      }
      Image image = decode_image(files.bytes(path)->bytes);
      for (int y = 0; !shader_.is_godot() && y < image.height() / 2; ++y)
        std::ranges::swap_ranges(image.row(y), image.row(image.height() - 1 - y));
      result.source = ImageInput::Ready{straight_texture(std::move(image))};
    });
  }

  void read_buffer(const Value& name) {
    std::vector<std::string> names;
    for (const ShaderBuffer& buffer : shader_.buffers) names.push_back(buffer.name);
    if (names.empty()) return reader_.error(name.where, R"(this shader has no "buffers")");
    const auto exact = std::ranges::find(names, *name.text());
    const auto index = exact != names.end() ? std::optional(static_cast<std::size_t>(exact - names.begin()))
                                            : reader_.choice(name, names);
    result.source = ImageInput::Buffer{index.value_or(0)};
  }

  void read_sound(const Value& name) {
    if (name.flag() != nullptr) {
      result.source = *name.flag() ? ImageInput::Source(ImageInput::SceneSound()) : ImageInput::Silence();
    } else if (name.text() != nullptr) {
      result.source = ImageInput::SceneSound{*name.text()};
      reader_.shader_links().sounds.push_back({reader_.path(), name});
    } else {
      reader_.mismatch(name, "the name of a track or a video, true or false");
    }
  }

  const ShaderInput& input_;
  const UserShader& shader_;
  Reader& reader_;
};

}  // namespace

ImageInput ImageInput::read(const Value& written, const ShaderInput& input, const UserShader& shader,
                            Reader& reader) {
  ImageReader image(input, shader, reader);
  written.object() != nullptr ? image.read_object(written) : image.read_name(written);
  return std::move(image.result);
}

}  // namespace fxreel
