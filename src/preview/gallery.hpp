#pragma once

#include <functional>

#include "preview/cell_pictures.hpp"
#include "preview/preview_cache.hpp"

namespace fxreel {

enum class PreviewKind { still, loop };
constexpr std::string_view names_of(PreviewKind) { return "still loop"; }

/// A failure as the gallery shows it, a line for each error. `source` is what it is about.
std::vector<std::string> error_lines(const Failure& failure, const std::string& source);

/// One run of `preview`: it brings a folder's pictures, contact sheets and page up to date.
class Gallery {
 public:
  /// Asked only when something must be drawn.
  using RendererSource = std::function<Renderer&()>;
  /// Told when an entry's stills or loops have been drawn anew.
  using Observer = std::function<void(const GalleryEntry&, PreviewKind)>;

  /// Finds and loads every scene, and writes nothing. What is wrong with a scene is kept in its entry, but
  /// an option that suits no scene is thrown, unless the gallery is live. Adds the files and folders that
  /// it reads to `read`.
  Gallery(const GalleryOptions& options, std::set<std::filesystem::path>& read);

  /// All stills come first, and the page with them, since they are quick. What another driver drew is drawn
  /// again; on a host that has none, it is kept.
  void update(const std::optional<DriverInfo>& driver, const RendererSource& renderer,
              const Observer& observer);

  /// False if no path led to any scene, not even a broken one.
  bool found_any() const;
  const std::vector<GalleryEntry>& entries() const { return entries_; }
  const std::vector<std::string>& skipped() const { return skipped_; }
  const std::vector<std::string>& contact_sheets() const { return contact_sheets_; }
  /// The cells of which any picture was drawn in this run.
  std::size_t drawn_count() const { return drawn_.size(); }

 private:
  /// Work on one cell, which loads its scene when that is first asked for.
  using CellWork = std::function<void(GalleryCell&, const std::function<const LoadedScene&()>&)>;

  void plan(GalleryEntry& entry, std::vector<Diagnostics>& misuses);
  void for_each_cell(GalleryEntry& entry, const CellWork& work);
  void frame(GalleryEntry& entry, const RendererSource& renderer);
  /// These return whether they drew anything.
  bool draw_stills(GalleryEntry& entry, const RendererSource& renderer);
  bool draw_loops(GalleryEntry& entry, const RendererSource& renderer);
  void draw_all(const RendererSource& renderer, const Observer& observer);

  const GalleryOptions& options_;
  std::set<std::filesystem::path>& read_;
  PreviewCache cache_;
  std::vector<GalleryEntry> entries_;
  std::vector<std::string> skipped_;
  std::vector<std::string> contact_sheets_;
  std::set<std::string> drawn_;
};

}  // namespace fxreel
