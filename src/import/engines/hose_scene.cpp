#include "import/engines/hose_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/engines/keyframes.hpp"
#include "import/formats/fields.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/data_url.hpp"
#include "param/reader.hpp"

namespace fxreel {

namespace {

Color mean_shown_of(const Image& premultiplied) {
  Color sum{0, 0, 0, 0};
  for (const Pixel pixel : premultiplied.pixels())
    sum = sum + Color{1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b, 1.0 * pixel.a};
  return sum.a > 0 ? sum * (1 / sum.a) : Color::white();
}

/// Dark, unless that would hide something. Light that is added shows on no pale background.
const char* background_for(const std::vector<ImportedHose>& hoses) {
  const auto adds_light = [](const ImportedHose& hose) {
    return hose.layer.text_at("blend") == "add" || hose.layer.text_at("blend") == "screen";
  };
  const auto is_dark = [&](const ImportedHose& hose) {
    return !adds_light(hose) && (hose.lightness < 0.25 || hose.layer.find("blend") != nullptr);
  };
  if (std::ranges::all_of(hoses, is_dark)) return "#b8bcc4";
  return std::ranges::any_of(hoses, is_dark) ? "#50545c" : "#14161c";
}

}  // namespace

ParticleImage ParticleImage::named(Value name, InputFiles& files) {
  const std::filesystem::path path = path_named_by(name);
  try {
    const Color mean = mean_shown_of(files.texture(path)->image);
    return {std::move(name), mean};
  } catch (const Failure& failure) {
    refuse_at(name.where, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

ParticleImage ParticleImage::holding(Image image) {
  std::string address = data_url("image/png", encode_png(image, Transparency::transparent));
  premultiply(image);
  return {std::move(address), mean_shown_of(image)};
}

double lightness_of(const ParticleImage& image, const std::function<Color(double)>& tint) {
  constexpr int samples = 16;
  double light = 0;
  double weight = 0;
  for (int i = 0; i < samples; ++i) {
    const Color color = tint((i + 0.5) / samples) * image.mean;
    light += std::max({color.r, color.g, color.b}) * color.a;
    weight += color.a;
  }
  return weight > 0 ? light / weight : 1;
}

std::string hose_name_for(std::string_view name) {
  std::string usable = valid_utf8(trimmed(name));
  std::ranges::replace_if(
      usable, [](char letter) { return std::string_view("./*=").find(letter) != std::string_view::npos; },
      '_');
  return usable.empty() ? "emitter" : usable;
}

Value scene_of_hoses(std::vector<ImportedHose> hoses, const Location& where) {
  Seconds duration = 0;
  for (const ImportedHose& hose : hoses)
    duration = std::max(duration, shown_duration(hose.last_death, hose.settling_time));
  const char* background = background_for(hoses);

  Value::List layers;
  for (ImportedHose& hose : hoses) layers.push_back(std::move(hose.layer));
  if (layers.size() > 1) {
    std::string name = hose_name_for(std::filesystem::path(where.source->name).stem().string());
    while (std::ranges::any_of(layers, [&](const Value& layer) { return layer.text_at("name") == name; }))
      name += "_effect";
    Value group = Value::Object{{"type", "group"}, {"name", name}};
    group.set("children", std::exchange(layers, {}));
    layers.push_back(std::move(group));
  }
  return located(Value::Object{{"version", 1},
                               {"duration", duration},
                               {"step_rate", 60},
                               {"background", background},
                               {"layers", std::move(layers)}},
                 where);
}

}  // namespace fxreel
