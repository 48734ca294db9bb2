#pragma once

#include <filesystem>
#include <optional>

#include "frames/fingerprint.hpp"
#include "param/value.hpp"
#include "request/requests.hpp"

// All that is known of version 1 of frame records, which are read and never written.

namespace fxreel {

/// One that lies in an extended attribute of its frame.
std::optional<std::string> record_in_attribute(const std::filesystem::path& frame);

/// The same record as version 2 has it.
Value upgraded_record(Value record);

/// The terms of a request's fingerprint. They keep version 1's names, so that frames of both versions can lie
/// in one folder and count as one render.
FingerprintTerms fingerprint_terms(const RenderRequest& request);

}  // namespace fxreel
