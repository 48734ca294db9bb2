#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "param/input_files.hpp"

namespace fxreel {

enum class ImageUse;

/// By canonical path.
using FileHashes = std::map<std::filesystem::path, Hash>;

/// What other tools' files say: by canonical path, then by node or emitter, then by property.
using SourceProperties =
    std::map<std::filesystem::path, std::map<std::string, std::map<std::string, std::string>>>;

/// Every input file passes through here, so this knows all that a render depends on.
/// Its functions throw an input `Failure` whose message is the bare reason.
class Assets final : public InputFiles {
 public:
  /// A scene or a preset.
  std::string document(const std::filesystem::path& path);
  /// Has `document` give these bytes, whatever the file holds.
  void stand_in_for(const std::filesystem::path& path, std::string bytes);
  std::shared_ptr<const Texture> texture(const std::filesystem::path& path) override;
  std::shared_ptr<const Texture> data_texture(const std::filesystem::path& path) override;
  /// With straight alpha, for comparing rather than drawing.
  Image image(const std::filesystem::path& path);
  std::shared_ptr<const FileBytes> bytes(const std::filesystem::path& path) override;
  FileVersion streamed(const std::filesystem::path& path) override;
  void note(Correction correction) override { corrections_.emplace(correction.name); }

  /// The hash of each file read so far.
  const FileHashes& files() const { return files_; }
  void note_built_in(std::string_view path) override;
  void note_property(const std::filesystem::path& file, const std::string& owner, const std::string& property,
                     const std::string& text) override;
  /// Those that were noted since the last call.
  SourceProperties take_properties() { return std::exchange(properties_, {}); }
  /// The files that were asked for since the last call, such as by one of several scenes. Built-in ones are
  /// among these, and have the only relative paths.
  FileHashes take_recent();
  /// One hash of what each path led to since the last call, in the order that they were first asked for. It
  /// changes when two files or links change places, and not when all are moved. Frames store it.
  Hash take_arrangement();
  /// Those that were noted since the last call.
  Corrections take_corrections() { return std::exchange(corrections_, {}); }
  /// The canonical path of every file that was asked for, even in vain.
  const std::set<std::filesystem::path>& wanted() const { return wanted_; }
  /// Whether a file among those read was read only as a scene or a preset. A shader may be its own scene too.
  bool is_document(const std::filesystem::path& name) const {
    return documents_.contains(name) && !contents_.contains(name);
  }

 private:
  /// With all that a later scene which uses it must be told again.
  struct KeptTexture {
    std::shared_ptr<const Texture> texture;
    std::vector<Correction> corrections;
    std::vector<std::filesystem::path> links;  // the files that an SVG asked for
  };

  std::shared_ptr<const Texture> texture(const std::filesystem::path& path, ImageUse use);
  /// Notes that a file is wanted, and gives its canonical path.
  std::filesystem::path ask_for(const std::filesystem::path& path);
  std::string read(const std::filesystem::path& path, std::size_t most_bytes);

  FileHashes files_;
  FileHashes recent_built_ins_;
  Corrections corrections_;
  SourceProperties properties_;
  std::set<std::filesystem::path> recent_;
  std::set<std::filesystem::path> wanted_;
  std::set<std::filesystem::path> documents_;
  std::map<std::filesystem::path, std::string> stand_ins_;
  std::set<std::filesystem::path> spellings_;       // absolute, but with their links
  std::vector<std::filesystem::path> arrangement_;  // the canonical path of each
  std::map<std::filesystem::path, FileVersion> versions_;
  std::map<std::filesystem::path, std::shared_ptr<const FileBytes>> contents_;
  std::map<std::pair<std::filesystem::path, ImageUse>, KeptTexture> textures_;
};

/// The one name that all names of a file share, whether or not it exists.
std::filesystem::path canonical_name(const std::filesystem::path& path);

}  // namespace fxreel
