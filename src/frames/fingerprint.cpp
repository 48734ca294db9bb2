#include "frames/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <sstream>

#include "base/embedded.hpp"

namespace fxreel {
namespace {

/// Every fingerprint starts from the name and the built-in files of the first release. fingerprint_base.txt
/// holds their hashes, and must never change.
struct FingerprintBase {
  FingerprintBase() {
    start.add("0.1.0");
    std::istringstream lines{std::string(embedded_file("src/frames/fingerprint_base.txt"))};
    std::uint64_t bits = 0;
    for (std::string path; lines >> std::hex >> bits >> path;) {
      start.add(Hash{bits});
      built_ins[path] = Hasher().add(Hash{bits}).finish();
    }
  }

  bool covers(const std::filesystem::path& path, Hash hash) const {
    const auto known = built_ins.find(path);
    return known != built_ins.end() && known->second == hash;
  }

  Hasher start;
  FileHashes built_ins;
};

std::string name_from(const std::filesystem::path& scene_file, const std::filesystem::path& path) {
  if (path == scene_file) return "";
  if (path.is_relative()) return "built-in " + path.string();
  // A file from elsewhere, such as a system font, is a different way off from each mount point.
  const std::filesystem::path way = path.lexically_relative(scene_file.parent_path());
  return way.string().starts_with("..") ? path.filename() : way;
}

}  // namespace

std::string job_fingerprint(const std::filesystem::path& scene, const FileHashes& files,
                            const FingerprintTerms& options) {
  static const FingerprintBase base;
  const std::filesystem::path scene_file = canonical_name(scene);
  // A built-in preset is known by its name, and a file by its bytes.
  std::vector<std::string> facts{files.contains(scene_file) ? "" : scene.string()};
  for (const auto& [path, hash] : files) {
    if (!base.covers(path, hash))
      facts.push_back(fmt::format("{} {}", name_from(scene_file, path), to_string(hash)));
  }
  std::ranges::sort(facts);
  Hasher hasher = base.start;
  for (const std::string& fact : facts) hasher.add(fact);
  for (const auto& [option, values] : options) {
    for (const std::string& value : values) hasher.add(option).add(value);
  }
  return to_string(hasher.finish());
}

bool has_namesakes(const std::filesystem::path& scene, const FileHashes& files) {
  const std::filesystem::path scene_file = canonical_name(scene);
  std::map<std::string, Hash> by_name;
  for (const auto& [path, hash] : files) {
    if (by_name.try_emplace(name_from(scene_file, path), hash).first->second != hash) return true;
  }
  return false;
}

}  // namespace fxreel
