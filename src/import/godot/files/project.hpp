#pragma once

#include "import/formats/parsed_file.hpp"
#include "import/godot/files/project_paths.hpp"
#include "import/godot/files/sections.hpp"

namespace fxreel::godot {

/// What `project.godot` says about how scenes look.
struct ProjectSettings {
  std::optional<Color> clear_color;
  bool filters_nearest = false;
  int minor_version = 0;  // 0 if it does not say
  Vec2 viewport{1152, 648};
};

class Project;

/// A scene or a resource file.
class Document final : public LinkResolver {
 public:
  /// Throws `InvalidInput`.
  Document(std::string_view bytes, std::shared_ptr<const Source> source, Project& project);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Location& where() const { return where_; }
  /// Empty for a resource.
  std::span<const Section> nodes() const { return nodes_; }
  /// Null for a scene.
  const Object::Shared& resource() const { return resource_; }
  /// The scene that a node's `instance` names. Null after a warning.
  Document* scene(const Variant& instance);

  Object::Shared load(const Variant::Link& link, const Location& where) override;
  Object::Shared peek(const Variant::Link& link) const override;
  std::string written_path(const Variant::Link& link) const override;
  bool exists(const Variant::Link& link) override;

 private:
  struct External {
    std::string type;
    std::string path;
    std::string uid;
    Location where;
    std::optional<Object::Shared> loaded;
  };

  /// Null if the file does not declare it.
  External* external(const Variant::Link& link, const Location& where);
  std::filesystem::path file_of(const External& entry);

  Project& project_;
  Location where_;
  Generation generation_ = Generation::four;
  std::vector<Section> nodes_;
  Object::Shared resource_;
  std::map<std::string, Object::Shared> internals_;
  std::map<std::string, External> externals_;
};

/// The files around a scene. Each is read when it is first needed. Objects must not outlive this.
class Project {
 public:
  Project(const std::filesystem::path& folder, const ImportContext& context);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  const ImportContext& context() const { return context_; }
  const ProjectSettings& settings() const { return settings_; }
  ProjectPaths& paths() { return paths_; }

  /// Takes in the file that is being imported.
  Document& open(std::string_view bytes, const std::shared_ptr<const Source>& source);
  /// Null, after a warning at `where`, if it is missing or binary. A damaged one throws `InvalidInput`.
  Document* document(const std::filesystem::path& file, std::string_view written, const Location& where);
  /// The `[params]` of the `.import` beside a file. Empty if there is none.
  Object import_settings(const std::filesystem::path& file);

 private:
  /// Empty, after a warning, if it cannot be read.
  std::vector<Section> settings_in(const std::filesystem::path& file) const;

  const ImportContext& context_;
  ProjectPaths paths_;
  ProjectSettings settings_;
  std::map<std::filesystem::path, std::unique_ptr<Document>> documents_;  // by canonical path
};

/// "the image res://a.png is missing", or else why it cannot be read.
std::string why_unread(std::string_view noun, std::string_view written, const std::filesystem::path& file,
                       const Failure& failure);

}  // namespace fxreel::godot
