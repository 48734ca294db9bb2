#include "studio/workspace.hpp"

#include "job/common.hpp"
#include "scene/candidates.hpp"
#include "scene/document.hpp"
#include "scene/preset_folders.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {

namespace {

Value library_entry(const std::string& name, const Value& document, bool is_preset) {
  const Document words{document};
  const std::vector<std::string> tags = words.tags();
  return Value::Object{{"name", name},
                       {"isPreset", is_preset},
                       {"description", document.text_at("description")},
                       {"tags", Value::List(tags.begin(), tags.end())}};
}

}  // namespace

Workspace::Workspace(const std::filesystem::path& folder)
    : folder_(canonical_name(folder / "file").parent_path()) {}

std::filesystem::path Workspace::path_of(const std::string& name) const {
  const std::filesystem::path path = canonical_name(folder_ / name);
  const std::filesystem::path way = path.lexically_relative(folder_);
  // One that is still a link leads nowhere yet, and writing would follow it.
  std::error_code ignored;
  if (name.find('\0') != std::string::npos || way.empty() || *way.begin() == ".." || way == "." ||
      std::filesystem::is_symlink(path, ignored))
    refuse_request("{} is not a file within {}", name, folder_.string());
  return path;
}

std::string Workspace::scene_named(const std::string& name) const {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path_of(name), ignored)) return path_of(name).string();
  if (std::ranges::count(preset_names(), name) == 0)
    refuse_request("there is no file or preset called {}", name);
  return name;
}

Value::List Workspace::library() const {
  Value::List entries;
  std::vector<std::filesystem::path> files = FolderSearch({}).below(folder_).files;
  std::erase_if(files, [this](const std::filesystem::path& file) {
    return *canonical_name(file).lexically_relative(folder_).begin() == "..";
  });
  for (const Candidate& candidate : candidates_among(files)) {
    if (candidate.reason) continue;
    const Value document =
        candidate.file.extension() == ".json" ? peek_at(candidate.file).value_or(Value()) : Value();
    entries.push_back(library_entry(candidate.file.lexically_relative(folder_).string(), document, false));
  }
  for (const std::string& name : preset_names()) {
    const std::optional<std::filesystem::path> own = user_preset_file(name);
    entries.push_back(
        library_entry(name, own ? peek_at(*own).value_or(Value()) : built_in_preset(name).root, true));
  }
  return entries;
}

Value::List Workspace::asset_names() const {
  constexpr std::size_t most = 5'000;
  Value::List names;
  for (const std::filesystem::path& file : FolderSearch({}).below(folder_).files) {
    if (names.size() < most) names.emplace_back(file.lexically_relative(folder_).string());
  }
  return names;
}

}  // namespace fxreel
