#include "media/text/line_metrics.hpp"

#include <hb.h>

#include <memory>

namespace fxreel {

LineMetrics line_metrics_of(std::string_view font_file, int face_index) {
  const std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)> blob(
      hb_blob_create(font_file.data(), static_cast<unsigned>(font_file.size()), HB_MEMORY_MODE_READONLY,
                     nullptr, nullptr),
      hb_blob_destroy);
  const std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)> face(
      hb_face_create(blob.get(), static_cast<unsigned>(face_index)), hb_face_destroy);
  const std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font(hb_font_create(face.get()),
                                                                    hb_font_destroy);
  hb_font_extents_t extents{};
  if (hb_font_get_h_extents(font.get(), &extents) == 0 || extents.ascender <= extents.descender) return {};
  const double em = hb_face_get_upem(face.get());
  return {extents.ascender / em, -extents.descender / em};
}

}  // namespace fxreel
