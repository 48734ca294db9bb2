#include "param/data_address.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace fxreel {
namespace {

constexpr std::string_view scheme = "data:";
constexpr std::string_view digits_marker = ";base64,";
constexpr std::string_view label_marker = ";name=";

std::string_view up_to_semicolon(std::string_view text) { return text.substr(0, text.find(';')); }

}  // namespace

bool is_data_address(std::string_view name) {
  return name.starts_with(scheme) && name.find(digits_marker) != std::string_view::npos;
}

bool holds_data_address(const Value& name) { return name.text() != nullptr && is_data_address(*name.text()); }

std::string_view media_type_of(std::string_view address) {
  return up_to_semicolon(address.substr(scheme.size()));
}

std::string_view label_of(std::string_view address) {
  const std::size_t at = address.substr(0, address.find(digits_marker)).find(label_marker);
  return at == std::string_view::npos ? "" : up_to_semicolon(address.substr(at + label_marker.size()));
}

std::string with_label(std::string_view address, std::string_view label) {
  return fmt::format("{}{}{}{}{}", scheme, media_type_of(address), label_marker, label,
                     address.substr(address.find(digits_marker)));
}

std::string shown_file_name(const std::string& name) {
  if (!is_data_address(name)) return replace_all(name, "\\", "/");
  return std::string(label_of(name).empty() ? "embedded" : label_of(name));
}

}  // namespace fxreel
