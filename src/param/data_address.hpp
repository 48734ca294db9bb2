#pragma once

#include <string>
#include <string_view>

#include "param/value.hpp"

// A `data:` address stands for a file wherever one is named: data:image/png;name=spark.png;base64,...

namespace fxreel {

bool is_data_address(std::string_view name);
bool holds_data_address(const Value& name);

/// "image/png".
std::string_view media_type_of(std::string_view address);
/// Its `name` parameter, or empty.
std::string_view label_of(std::string_view address);
/// `label` holds no `;`.
std::string with_label(std::string_view address, std::string_view label);

/// What state hashes and messages call a file: its name with slashes, or an address's label.
std::string shown_file_name(const std::string& name);

}  // namespace fxreel
