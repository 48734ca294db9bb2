#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "preview/highlight.hpp"

namespace fxreel {

/// What earlier runs left in a gallery's folder, by the keys of all that it was made from. A cache that is
/// damaged or of another version counts as empty.
class PreviewCache {
 public:
  explicit PreviewCache(std::filesystem::path folder);

  /// The fingerprint of the GL driver that the last run had.
  const std::string& driver() const { return driver_; }
  void set_driver(std::string fingerprint) { driver_ = std::move(fingerprint); }

  /// The one that is kept for a key, or else a new one.
  Highlight highlight(Hash key, const std::function<Highlight()>& find);
  /// Whether a file of the folder was made for this key, and has not been changed since.
  bool has(const std::string& file, Hash key);
  /// Has the file made unless it is there. Returns whether it was made.
  bool provide(const std::string& file, Hash key,
               const std::function<void(const std::filesystem::path&)>& make);

  /// Forgets all that this run has not asked for, and removes those files unless they have been changed.
  void remove_unused();
  void save() const;

 private:
  struct KeptHighlight {
    Highlight highlight;
    bool used = false;
  };
  struct KeptFile {
    std::string key;
    std::string content;  // its hash
    bool used = false;
  };

  void read(const Value& data);
  std::string content_of(const std::string& file) const;

  std::filesystem::path folder_;
  std::string driver_;
  std::map<std::string, KeptHighlight> highlights_;
  std::map<std::string, KeptFile> files_;
};

/// Leaves a file alone that has these bytes already, so that nothing that watches it is woken.
void update_file(const std::filesystem::path& path, std::string_view bytes);

/// Changes with every build, since any may draw differently or have other presets.
Hash program_key();

}  // namespace fxreel
