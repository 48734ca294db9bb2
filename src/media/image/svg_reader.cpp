#include "media/image/svg_reader.hpp"

#include <fmt/format.h>
#include <librsvg/rsvg.h>

#include <algorithm>
#include <bit>
#include <mutex>

#include "base/handle.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "media/image/image_file.hpp"
#include "media/image/packed_bytes.hpp"
#include "media/image/svg_markup.hpp"

namespace fxreel {
namespace {

using SvgDocument = Handle<RsvgHandle, g_object_unref>;

[[noreturn]] void refuse_svg(GError* error) {
  const Handle<GError, g_error_free> owner(error);
  refuse_damaged_image("SVG", error != nullptr ? trimmed(error->message) : "it cannot be drawn");
}

/// An embedded photo outgrows the XML parser's limits, but those also stop entities that grow without end.
bool may_pass_xml_limits(std::string_view text) {
  constexpr std::size_t always_within = 9'000'000;  // bytes
  if (text.size() < always_within) return false;
  const std::string_view prolog = text.substr(0, svg_root_offset(text).value_or(0));
  const auto references = static_cast<std::size_t>(std::ranges::count(text, '&'));
  return prolog.find("<!ENTITY") == std::string_view::npos ||
         (prolog.find('&') == std::string_view::npos && references * prolog.size() <= most_svg_bytes);
}

/// Pango prints warnings of its own about very large text, which is drawn rightly all the same.
void silence_glib() {
  static std::once_flag once;
  std::call_once(once, [] {
    g_log_set_writer_func(
        [](GLogLevelFlags, const GLogField*, gsize, gpointer) { return G_LOG_WRITER_HANDLED; }, nullptr,
        nullptr);
  });
}

/// With no base address, librsvg refuses every link but a `data:` one.
SvgDocument parse_svg(std::string_view text) {
  silence_glib();
  const Handle<GInputStream, g_object_unref> stream(
      g_memory_input_stream_new_from_data(text.data(), static_cast<gssize>(text.size()), nullptr));
  GError* error = nullptr;
  SvgDocument document(rsvg_handle_new_from_stream_sync(
      stream.get(), nullptr, may_pass_xml_limits(text) ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE,
      nullptr, &error));
  if (!document) refuse_svg(error);
  constexpr double css_pixels_an_inch = 96;
  rsvg_handle_set_dpi(document.get(), css_pixels_an_inch);
  return document;
}

/// In CSS pixels: its width and height, else those of its view box, else what browsers give it.
Vec2 svg_size(RsvgHandle* document) {
  Vec2 size;
  if (rsvg_handle_get_intrinsic_size_in_pixels(document, &size.x, &size.y) != 0) return size;
  RsvgLength width{};
  RsvgLength height{};
  gboolean has_view_box = 0;
  RsvgRectangle view_box{};
  rsvg_handle_get_intrinsic_dimensions(document, nullptr, &width, nullptr, &height, &has_view_box, &view_box);
  const auto in_pixels = [](const RsvgLength& side) -> std::optional<double> {
    constexpr std::array per_unit{0.0,       1.0,       16.0,      8.0, 96.0,
                                  96 / 2.54, 96 / 25.4, 96 / 72.0, 16.0};  // by RsvgUnit
    if (side.unit == RSVG_UNIT_PERCENT || side.unit >= per_unit.size()) return std::nullopt;
    return side.length * per_unit.at(side.unit);
  };
  const std::optional<double> across = in_pixels(width);
  const std::optional<double> down = in_pixels(height);
  if (has_view_box == 0) return {across.value_or(300), down.value_or(150)};
  size = {view_box.width, view_box.height};
  if (across) return size * (*across / size.x);
  return down ? size * (*down / size.y) : size;
}

/// Draws a document as if it were `size` CSS pixels, stretched over an image.
Image svg_raster(RsvgHandle* document, Vec2 size, PixelSize pixels) {
  Image image(pixels);
  const Handle<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(image.pixels().data()), CAIRO_FORMAT_ARGB32, pixels.width,
      pixels.height, pixels.width * 4));
  const Handle<cairo_t, cairo_destroy> context(cairo_create(surface.get()));
  if (cairo_status(context.get()) != CAIRO_STATUS_SUCCESS)
    refuse_image(fmt::format("an SVG cannot be drawn at {} pixels", to_string(pixels)));
  cairo_scale(context.get(), pixels.width / size.x, pixels.height / size.y);
  const RsvgRectangle viewport{0, 0, size.x, size.y};
  GError* error = nullptr;
  if (rsvg_handle_render_document(document, context.get(), &viewport, &error) == 0) refuse_svg(error);
  cairo_surface_flush(surface.get());
  for (Pixel& pixel : image.pixels()) {
    const auto byte = [argb = std::bit_cast<std::uint32_t>(pixel)](unsigned shift) {
      return static_cast<std::uint8_t>(argb >> shift);
    };
    pixel = {byte(16), byte(8), byte(0), byte(24)};
  }
  return image;
}

/// A document that shows one part of another. librsvg takes memory for the whole of its viewport for each
/// mask, filter and faded group, so merely drawing a vast one onto a small image would not do.
std::string svg_cropped(std::string text, Vec2 size, const RasterPart& part) {
  const Vec2 pixel = size * reciprocal(part.whole.as_vector());
  const Vec2 corner = part.corner.as_vector() * pixel;
  const Vec2 span = part.size.as_vector() * pixel;
  text.insert(svg_root_offset(text).value_or(0),
              fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}" )"
                          R"(preserveAspectRatio="none"><svg width="{}" height="{}">)",
                          corner.x, corner.y, span.x, span.y, size.x, size.y));
  return text + "</svg></svg>";
}

}  // namespace

std::optional<std::string> svg_text(std::string_view bytes) {
  if (bytes.starts_with("\x1F\x8B")) {
    std::string text = unpacked(bytes, most_svg_bytes);
    return svg_root_offset(text) ? std::optional(std::move(text)) : std::nullopt;
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::string text = as_utf8(bytes).value_or("");
    if (text.starts_with("<?xml ")) text.erase(0, text.find("?>") + 2);  // it names the encoding that is gone
    return svg_root_offset(text) ? std::optional(std::move(text)) : std::nullopt;
  }
  if (!svg_root_offset(bytes)) return std::nullopt;
  if (bytes.size() > most_svg_bytes)
    refuse_image(fmt::format("it is too large; the limit for an SVG is {} bytes", most_svg_bytes));
  return std::string(bytes);
}

std::shared_ptr<const VectorImage> read_svg(std::string text) {
  const std::shared_ptr<RsvgHandle> document = parse_svg(text);
  const Vec2 size = svg_size(document.get());
  constexpr double least_side = 0.001;
  if (!(size.x >= least_side && size.y >= least_side)) refuse_image("it is an SVG with no width or height");
  if (std::max(size.x, size.y) > limits::coordinate)
    refuse_image(
        fmt::format("it is too large; the limit for an SVG is {} pixels a side", limits::coordinate));
  const Hash key = Hasher().add(text).finish();
  return std::make_shared<const VectorImage>(
      size, key, [document, size, text = std::move(text)](const RasterPart& part) {
        if (part.size == part.whole) return svg_raster(document.get(), size, part.size);
        return svg_raster(parse_svg(svg_cropped(text, size, part)).get(), part.size.as_vector(), part.size);
      });
}

}  // namespace fxreel
