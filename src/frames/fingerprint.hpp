#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "assets/assets.hpp"

namespace fxreel {

/// What shapes the frames besides the files, by name.
using FingerprintTerms = std::map<std::string, std::vector<std::string>>;

/// Of the files that a scene was made from, and the options. It does not depend on where the scene's folder
/// lies, so that workers may mount it in different places. Frames store it, so no release may change it.
std::string job_fingerprint(const std::filesystem::path& scene, const FileHashes& files,
                            const FingerprintTerms& options);

/// Whether different files go by one name in the fingerprint, which then misses it when they change places.
bool has_namesakes(const std::filesystem::path& scene, const FileHashes& files);

}  // namespace fxreel
