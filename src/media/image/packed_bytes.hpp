#pragma once

#include <optional>
#include <string>
#include <string_view>

// Binary data as text formats hold it. These throw an input `Failure` whose message is the bare reason.

namespace fxreel {

/// White space is skipped.
std::string from_base64(std::string_view digits);

/// The file that an address from `data_url` holds. Nothing for any other text.
std::optional<std::string> from_data_url(std::string_view text);

/// Inflates a gzip, zlib or Zstandard stream, told apart by its first bytes.
std::string unpacked(std::string_view bytes, std::size_t most_bytes);
bool looks_packed(std::string_view bytes);

}  // namespace fxreel
