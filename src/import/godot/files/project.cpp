#include "import/godot/files/project.hpp"

#include <fmt/format.h>

#include "assets/assets.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel::godot {
namespace {

namespace fs = std::filesystem;

bool is_a_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::shared_ptr<const Source> source_at(const fs::path& file) {
  return std::make_shared<const Source>(Source{file.string(), file.parent_path()});
}

void take_settings(const Section& section, ProjectSettings& settings) {
  const Object& keys = section.body;
  if (keys.integer("config_version", 5) < 5) settings.viewport = {1024, 600};
  if (section.tag == "application") {
    for (const Variant& feature : keys.list("config/features")) {
      const std::string name = id_in(feature);
      if (name.starts_with("4.") && name.size() <= 4)
        settings.minor_version = static_cast<int>(parse_integer(name.substr(2)).value_or(0));
    }
  }
  if (section.tag == "display") {
    Vec2& size = settings.viewport;
    size = {keys.number("window/size/viewport_width", keys.number("window/size/width", size.x)),
            keys.number("window/size/viewport_height", keys.number("window/size/height", size.y))};
  }
  if (section.tag == "rendering") {
    for (const char* key : {"environment/default_clear_color", "environment/defaults/default_clear_color"}) {
      if (keys.has(key)) settings.clear_color = keys.color(key);
    }
    const int filter = keys.integer("textures/canvas_textures/default_texture_filter", 1);
    settings.filters_nearest = filter == 0 || filter == 3;
  }
}

std::string first_message_of(const InvalidInput& invalid) {
  return invalid.diagnostics().sorted().front().message;
}

}  // namespace

std::string why_unread(std::string_view noun, std::string_view written, const fs::path& file,
                       const Failure& failure) {
  return is_a_file(file) ? fmt::format("cannot read the {} {}: {}", noun, written, failure.what())
                         : fmt::format("the {} {} is missing", noun, written);
}

Document::Document(std::string_view bytes, std::shared_ptr<const Source> source, Project& project)
    : project_(project), where_{std::move(source), 1, 1} {
  std::vector<Section> sections = parse_resource_file(bytes, where_.source, this);
  generation_ = sections.front().body.generation;
  const std::string own_type = sections.front().heading.text("type");
  for (Section& section : sections) {
    const Object& heading = section.heading;
    const std::string id = heading.has("id") ? id_in(*heading.find("id")) : "";
    section.body.type = section.tag == "resource" ? own_type : heading.text("type");
    if (section.tag == "node") {
      nodes_.push_back(std::move(section));
    } else if (section.tag == "sub_resource") {
      internals_[id] = std::make_shared<const Object>(std::move(section.body));
    } else if (section.tag == "resource") {
      resource_ = std::make_shared<const Object>(std::move(section.body));
    } else if (section.tag == "ext_resource") {
      const std::string uid = heading.text("uid");
      externals_[id] = {section.body.type, heading.text("path", uid), uid, heading.where, {}};
    }
  }
}

Document::External* Document::external(const Variant::Link& link, const Location& where) {
  if (link.kind == Variant::Link::Kind::path)
    externals_.emplace(link.id, External{"", link.id, "", where, {}});
  const auto found = externals_.find(link.id);
  return link.kind == Variant::Link::Kind::internal || found == externals_.end() ? nullptr : &found->second;
}

fs::path Document::file_of(const External& entry) {
  return project_.paths().find(entry.path, entry.uid, where_.source->folder);
}

Document* Document::scene(const Variant& instance) {
  const auto* link = instance.as<Variant::Link>();
  const External* entry = link != nullptr ? external(*link, instance.where) : nullptr;
  if (entry == nullptr) refuse_at(instance.where, "instance: expected the id of an [ext_resource]");
  const fs::path file = file_of(*entry);
  const std::string ending = lower_case(file.extension().string());
  if (ending == ".tscn" || ending == ".scn" || ending == ".escn" || !is_a_file(file))
    return project_.document(file, entry->path, entry->where);
  project_.context().warn(entry->where, "3D nodes are not drawn");  // the engine imports models as scenes
  return nullptr;
}

Object::Shared Document::load(const Variant::Link& link, const Location& where) {
  if (Object::Shared known = peek(link)) return known;
  External* entry = external(link, where);
  if (entry == nullptr) {
    project_.context().warn(where, fmt::format("this file has no resource with the id {}", summary(link.id)));
    return nullptr;
  }
  if (entry->loaded) return *entry->loaded;
  const fs::path file = file_of(*entry);
  const std::string ending = lower_case(file.extension().string());
  if (ending == ".tres" || ending == ".res" || ending == ".material") {
    const Document* document = project_.document(file, entry->path, entry->where);
    return entry->loaded.emplace(document != nullptr ? document->resource() : nullptr);
  }
  auto object = std::make_shared<Object>(project_.import_settings(file));
  object->type = entry->type;
  object->where = entry->where;
  object->generation = generation_;
  object->set("resource_path", {entry->path, entry->where});
  const fs::path& folder = where_.source->folder;
  const fs::path name = canonical_name(file.parent_path() / ".")
                            .lexically_proximate(canonical_name(folder.empty() ? "." : folder)) /
                        file.filename();
  object->file = located(name.lexically_normal().string(), entry->where);
  return entry->loaded.emplace(std::move(object));
}

Object::Shared Document::peek(const Variant::Link& link) const {
  if (link.kind == Variant::Link::Kind::internal) {
    const auto found = internals_.find(link.id);
    return found == internals_.end() ? nullptr : found->second;
  }
  const auto found = externals_.find(link.id);
  return found == externals_.end() ? nullptr : found->second.loaded.value_or(nullptr);
}

std::string Document::written_path(const Variant::Link& link) const {
  if (link.kind == Variant::Link::Kind::path) return link.id;
  const auto found = externals_.find(link.id);
  return link.kind == Variant::Link::Kind::internal || found == externals_.end() ? "" : found->second.path;
}

bool Document::exists(const Variant::Link& link) {
  const External* entry = external(link, where_);
  return entry == nullptr || is_a_file(file_of(*entry));
}

Project::Project(const fs::path& folder, const ImportContext& context) : context_(context), paths_(folder) {
  const std::optional<fs::path>& file = paths_.settings_file();
  if (!file) return;
  for (const Section& section : settings_in(*file)) take_settings(section, settings_);
}

std::vector<Section> Project::settings_in(const fs::path& file) const {
  const std::shared_ptr<const Source> source = source_at(file);
  try {
    return parse_sections(context_.files.bytes(file)->bytes, source, nullptr);
  } catch (const InvalidInput& invalid) {
    context_.warn(invalid.diagnostics().sorted().front().where,
                  first_message_of(invalid) + "; these settings are ignored");
  } catch (const Failure& failure) {
    context_.warn({source}, fmt::format("cannot read these settings: {}", failure.what()));
  }
  return {};
}

Object Project::import_settings(const fs::path& file) {
  const fs::path beside = file.string() + ".import";
  if (!is_a_file(beside)) return {};
  for (Section& section : settings_in(beside)) {
    if (section.tag == "params") return std::move(section.body);
  }
  return {};
}

Document& Project::open(std::string_view bytes, const std::shared_ptr<const Source>& source) {
  auto document = std::make_unique<Document>(bytes, source, *this);
  return *(documents_[canonical_name(source->name)] = std::move(document));
}

Document* Project::document(const fs::path& file, std::string_view written, const Location& where) {
  const auto [known, is_new] = documents_.try_emplace(canonical_name(file));
  if (!is_new) return known->second.get();
  std::shared_ptr<const FileBytes> content;
  try {
    content = context_.files.bytes(file);
  } catch (const Failure& failure) {
    context_.warn(where, why_unread("file", written, file, failure));
    return nullptr;
  }
  if (is_binary_resource(content->bytes)) {
    context_.warn(where, fmt::format("{} is left out, since it is in Godot's binary format; save it as a "
                                     ".tscn or .tres",
                                     written));
    return nullptr;
  }
  if (content->bytes.size() > limits::scene_file_bytes)
    refuse_at(where, fmt::format("{} is larger than {} MiB", written, limits::scene_file_bytes >> 20U));
  return &open(content->bytes, source_at(file));
}

}  // namespace fxreel::godot
