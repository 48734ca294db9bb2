#include "atlas/atlas_output.hpp"

#include "base/failure.hpp"
#include "base/parallel.hpp"
#include "base/request_field.hpp"
#include "json/json.hpp"
#include "media/encode/png_writer.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {

namespace {

/// The names of the files beside it that an earlier sheet's JSON owns.
std::set<std::string> files_of_sheet(const std::filesystem::path& json) {
  const Value data = peek_at(json).value_or(Value());
  const Value* meta = data.find("meta");
  if (meta == nullptr || data.find("frames") == nullptr || meta->text_at("app") != "fxreel") return {};
  std::set<std::string> names{json.filename().string()};
  const Value* others = meta->find("files");
  for (const Value& name : others != nullptr && others->list() != nullptr ? *others->list() : Value::List()) {
    if (name.text() != nullptr && name.text()->starts_with(json.stem().string()) &&
        name.text()->find('/') == std::string::npos)
      names.insert(*name.text());
  }
  return names;
}

}  // namespace

AtlasOutput::AtlasOutput(std::filesystem::path path, std::vector<Engine> engines,
                         std::span<const double> scales)
    : path_(std::move(path)), engines_(std::move(engines)), earlier_{path_.filename().string()} {
  const std::string stem = path_.stem().string();
  for (const double scale : scales)
    names_.push_back(
        {names_.empty() ? stem : fmt::format("{}@{}x", stem, scale), path_.extension().string(), scale});

  earlier_.merge(files_of_sheet(path_.parent_path() / (stem + ".json")));
  for (const AtlasNames& names : names_) {
    claim(names.page(0, ".json"));
    claim(names.image(0));
    for (const Engine engine : engines_) {
      if (engine >= Engine::godot3)
        claim(names.page(0, engine == Engine::cocos    ? ".plist"
                            : engine == Engine::libgdx ? ".atlas"
                                                       : ".tres"));
    }
  }
}

void AtlasOutput::claim(const std::string& name) const {
  const std::filesystem::path path = path_.parent_path() / name;
  if (std::error_code ignored; earlier_.contains(name) || !std::filesystem::exists(path, ignored)) return;
  throw Failure(Fault::usage,
                fmt::format("{} {}: its frame data would overwrite {}; choose another name or folder",
                            field::output, path_.string(), path.string()));
}

void AtlasOutput::write(const AtlasFile& file) {
  claim(file.name);
  files_.emplace_back(file.name, std::make_unique<AtomicFile>(path_.parent_path() / file.name))
      .second->write(file.bytes);
}

void AtlasOutput::add(const Atlas& atlas) {
  const AtlasNames& names = names_.at(added_++);
  std::vector<std::string> images(atlas.pages.size());
  in_parallel(images.size(),
              [&](std::size_t i) { images[i] = encode_png(atlas.pages[i], atlas.transparency); });
  std::vector<Value> data = texture_packer_data(atlas, names);
  for (std::size_t i = 0; i < images.size(); ++i) {
    write({names.image(i), std::move(images[i])});
    if (first_data_.is_null()) {
      first_data_ = std::move(data[i]);
    } else {
      write({names.page(i, ".json"), to_json(data[i])});
    }
  }

  for (const Engine engine : engines_) {
    if (engine == Engine::libgdx) write(libgdx_atlas(atlas, names));
    if (engine == Engine::cocos)
      std::ranges::for_each(cocos_plists(atlas, names), [this](const AtlasFile& file) { write(file); });
    if (engine != Engine::godot3 && engine != Engine::godot4) continue;
    write(godot_sprite_frames(atlas, names, engine));
    for (std::size_t i = 0; i < images.size() && atlas.premultiplied; ++i) {
      const AtlasFile settings = godot_import_settings(names.image(i));
      // From here on the file is the editor's.
      if (std::error_code ignored; !std::filesystem::exists(path_.parent_path() / settings.name, ignored))
        write_file(path_.parent_path() / settings.name, settings.bytes);
    }
  }
}

std::vector<std::filesystem::path> AtlasOutput::commit() {
  Value::List others;
  for (const auto& file : std::span(files_).subspan(1)) others.emplace_back(file.first);
  if (!others.empty()) first_data_.find("meta")->set("files", std::move(others));
  write({names_.front().page(0, ".json"), to_json(first_data_)});

  throw_if_stopped();
  std::vector<std::filesystem::path> paths;
  for (const auto& [name, file] : files_) {
    file->commit();
    earlier_.erase(name);
    paths.push_back(path_.parent_path() / name);
  }
  std::error_code ignored;
  for (const std::string& name : earlier_) std::filesystem::remove(path_.parent_path() / name, ignored);
  return paths;
}

}  // namespace fxreel
