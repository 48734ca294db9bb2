#include "import/engines/nearby_files.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "param/reader.hpp"

namespace fxreel {

namespace {

/// From `base`, in order of their names.
template <class Walk>
std::vector<std::filesystem::path> files_listed_in(const std::filesystem::path& place,
                                                   const std::filesystem::path& base) {
  constexpr std::size_t most_entries = 50'000;
  std::vector<std::filesystem::path> found;
  std::error_code error;
  std::size_t seen = 0;
  for (Walk walk(place, std::filesystem::directory_options::skip_permission_denied, error);
       !error && walk != Walk() && seen < most_entries; walk.increment(error), ++seen) {
    std::error_code ignored;
    if (walk->is_regular_file(ignored)) found.push_back(walk->path().lexically_relative(base));
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::filesystem::path real_folder_of(const Source& source) {
  std::error_code ignored;
  return std::filesystem::canonical(source.folder.empty() ? "." : source.folder, ignored);
}

}  // namespace

std::string last_part_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::optional<Value> NearbyFiles::close_by(std::string_view path, const Location& where) {
  constexpr std::size_t most_parts = 6;
  const std::string slashed = replace_all(std::string(path), "\\", "/");
  const std::vector<std::string_view> parts = split(slashed, '/');
  std::vector<std::string> tails;
  for (auto part = parts.rbegin(); part != parts.rend() && !part->empty() && tails.size() < most_parts;
       ++part)
    tails.push_back(std::string(*part) + (tails.empty() ? "" : "/" + tails.back()));
  if (tails.empty()) return std::nullopt;
  tails.push_back("images/" + tails.front());

  for (const char* folder : {"", "../"}) {
    for (const std::string& tail : tails) {
      Value name = located(folder + tail, where);
      std::error_code ignored;
      if (std::filesystem::is_regular_file(path_named_by(name), ignored)) return name;
    }
  }
  try {
    Value beside = located(tails.front(), where);
    files_.bytes(path_named_by(beside));  // asked for even so, so that a watch sees it arrive
    return beside;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

std::optional<Value> NearbyFiles::among_assets(std::string_view path, const Location& where) {
  const std::string wanted = lower_case(last_part_of(path));
  for (const std::filesystem::path& file : assets()) {
    if (lower_case(file.filename().string()) == wanted) return located(file.string(), where);
  }
  return std::nullopt;
}

std::vector<Value> NearbyFiles::ending_in(std::span<const std::string_view> endings, const Location& where) {
  const std::filesystem::path folder = real_folder_of(*source_);
  std::vector<Value> found;
  std::set<std::filesystem::path> seen;
  const auto take_from = [&](const std::vector<std::filesystem::path>& listing) {
    for (const std::filesystem::path& file : listing) {
      if (std::ranges::count(endings, lower_case(file.extension().string())) > 0 && seen.insert(file).second)
        found.push_back(located(file.string(), where));
    }
  };
  for (const std::filesystem::path& place :
       {folder, folder / "images", folder.parent_path(), folder.parent_path() / "images"})
    take_from(files_listed_in<std::filesystem::directory_iterator>(place, folder));
  take_from(assets());
  return found;
}

const std::vector<std::filesystem::path>& NearbyFiles::assets() {
  if (assets_) return *assets_;
  const std::filesystem::path folder = real_folder_of(*source_);
  for (std::filesystem::path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (lower_case(above.filename().string()) == "assets")
      return assets_.emplace(files_listed_in<std::filesystem::recursive_directory_iterator>(above, folder));
  }
  return assets_.emplace();
}

}  // namespace fxreel
