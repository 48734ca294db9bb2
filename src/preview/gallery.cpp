#include "preview/gallery.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/job_context.hpp"
#include "base/request_field.hpp"
#include "base/text.hpp"
#include "preview/contact_sheet.hpp"
#include "preview/gallery_page.hpp"
#include "scene/document.hpp"

namespace fxreel {
namespace {

void read_labels(GalleryEntry& entry) {
  Assets assets;
  Diagnostics ignored;
  const std::optional<Document> document = open_document(entry.source, "", assets, ignored);
  if (!document) return;
  entry.description = document->root.text_at("description");
  entry.tags = document->tags();
}

std::string stem_of(const GalleryEntry& entry, const Variation& variation) {
  Hasher hasher;
  hasher.add(entry.identity);
  for (const std::string& word : screen_words(variation.request)) hasher.add(word);
  for (const std::string& setting : variation.settings) hasher.add(setting);
  return fmt::format("pictures/{}-{}", slug_of(entry.name), to_string(hasher.finish()).substr(0, 10));
}

/// Cells are there to be compared, so those with one frame share a view that suits them all.
void share_views(std::vector<GalleryCell>& cells) {
  const std::vector<GalleryCell> alone = cells;
  for (GalleryCell& cell : cells) {
    Rect view = Rect::nothing();
    for (const GalleryCell& other : alone) {
      if (!other.broken() && other.highlight.visible && other.frame == cell.frame)
        view.include(other.highlight.view.value_or(other.frame));
    }
    cell.highlight.view = view.empty() || view == cell.frame ? std::nullopt : std::optional(view);
  }
}

/// The gallery's other files have hashes in their names, or are of kinds that no scene reads.
void check_spares_images(const std::filesystem::path& folder, const std::set<std::filesystem::path>& read) {
  const std::filesystem::path own = canonical_name(folder / "file").parent_path();
  for (const std::filesystem::path& file : read) {
    const std::string name = file.filename().string();
    if (file.parent_path() == own && name.starts_with("contact-sheet") && name.ends_with(".png")) {
      throw Failure(Fault::usage, fmt::format("{} {}: this could overwrite {}, which a scene reads",
                                              field::output, folder.string(), name));
    }
  }
}

}  // namespace

std::vector<std::string> error_lines(const Failure& failure, const std::string& source) {
  const auto* invalid = dynamic_cast<const InvalidInput*>(&failure);
  if (invalid == nullptr) return {fmt::format("{}: error: {}", source, failure.what())};
  std::vector<std::string> lines;
  for (const Diagnostic& diagnostic : invalid->diagnostics().sorted()) {
    // An option's own name would not say which of many scenes it does not suit.
    const Source* writer = diagnostic.where.source.get();
    const bool from_option = writer != nullptr && writer->fault == Fault::usage;
    lines.push_back((from_option ? source + ": " : "") + to_string(diagnostic));
  }
  return lines;
}

Gallery::Gallery(const GalleryOptions& options, std::set<std::filesystem::path>& read)
    : options_(options), read_(read), cache_(options.folder) {
  GalleryFinds finds = find_entries(options.paths, options.folder);
  read.insert(finds.watched.begin(), finds.watched.end());
  entries_ = std::move(finds.entries);
  skipped_ = std::move(finds.skipped);

  std::vector<Diagnostics> misuses(options.matrix.variations.size());
  for (GalleryEntry& entry : entries_) {
    if (entry.errors.empty()) plan(entry, misuses);
  }
  Diagnostics suiting_none;
  for (std::size_t i = 0; i < misuses.size(); ++i) {
    const auto takes_it = [i](const GalleryEntry& entry) {
      return !entry.cells.empty() && !entry.cells[i].broken();
    };
    if (std::ranges::none_of(entries_, takes_it)) suiting_none.add(misuses[i]);
  }
  // A save may have caused it, and the open page must then show it in place of the old pictures.
  if (!options.live || read.empty()) suiting_none.throw_if_failed();
  check_spares_images(options.folder, read);
}

bool Gallery::found_any() const {
  return std::ranges::any_of(entries_, [](const GalleryEntry& entry) { return !entry.cells.empty(); });
}

void Gallery::plan(GalleryEntry& entry, std::vector<Diagnostics>& misuses) {
  read_labels(entry);
  for (const Variation& variation : options_.matrix.variations) {
    throw_if_stopped();
    GalleryCell& cell = entry.cells.emplace_back(GalleryCell{.stem = stem_of(entry, variation)});
    try {
      const CellScene scene = load_cell(entry, variation, options_, read_);
      cell.scene_key = scene.key;
      cell.settings = scene.loaded.scene->settings;
      cell.screen = scene.loaded.screen.size;
      cell.frame = scene.loaded.stage.window;
      entry.warnings.add(scene.loaded.warnings);
    } catch (const InvalidInput& invalid) {
      cell.errors = error_lines(invalid, entry.source);
      Diagnostics& misuse = misuses[entry.cells.size() - 1];
      if (invalid.fault() == Fault::usage && misuse.error_count() == 0) misuse = invalid.diagnostics();
    } catch (const Failure& failure) {
      cell.errors = error_lines(failure, entry.source);
    }
  }
}

void Gallery::for_each_cell(GalleryEntry& entry, const CellWork& work) {
  const auto snapshots = std::make_shared<SnapshotStore>();  // cells that differ only in looks share them
  for (std::size_t i = 0; i < entry.cells.size(); ++i) {
    throw_if_stopped();
    GalleryCell& cell = entry.cells[i];
    // Loaded again, since the textures of all scenes together might not fit in memory.
    std::optional<CellScene> scene;
    const auto load = [&]() -> const LoadedScene& {
      Variation variation = options_.matrix.variations[i];
      variation.request.snapshots = snapshots;
      if (!scene) scene = load_cell(entry, variation, options_, read_);
      if (scene->key != cell.scene_key)
        throw Failure(Fault::input, "it was changed while it was being drawn");
      return scene->loaded;
    };
    try {
      if (!cell.broken()) work(cell, load);
    } catch (const Failure& failure) {
      if (failure.fault() == Fault::host || failure.fault() == Fault::output) throw;
      cell.errors = error_lines(failure, entry.source);
    }
  }
}

void Gallery::frame(GalleryEntry& entry, const RendererSource& renderer) {
  for_each_cell(entry, [&](GalleryCell& cell, const auto& load) {
    cell.highlight = cache_.highlight(cell.survey_key(),
                                      [&] { return find_highlight(load(), options_.framing, renderer()); });
    if (options_.time) cell.highlight.frame = cell.settings.fps.nearest_frame(*options_.time);
    cell.highlight.frame = std::min(cell.highlight.frame, cell.settings.frame_count() - 1);
  });
  share_views(entry.cells);
  const auto shows_nothing = [](const GalleryCell& cell) {
    return !cell.broken() && !cell.highlight.visible;
  };
  if (const auto blank = std::ranges::count_if(entry.cells, shows_nothing); blank > 0) {
    const std::string where =
        entry.cells.size() > 1 ? " in " + counted(static_cast<std::size_t>(blank), "cell") : "";
    entry.warnings.add(Diagnostic{Severity::warning,
                                  {std::make_shared<const Source>(Source{entry.source})},
                                  "",
                                  fmt::format("nothing can be seen{} at any time that was tried", where)});
  }
}

bool Gallery::draw_stills(GalleryEntry& entry, const RendererSource& renderer) {
  bool drew = false;
  for_each_cell(entry, [&](GalleryCell& cell, const auto& load) {
    const auto pictures = [&] { return CellPictures(load(), cell.highlight, options_, renderer()); };
    const bool still = cache_.provide(cell.still_file(), cell.key(), [&](const std::filesystem::path& path) {
      pictures().write_still(path);
    });
    const bool cutout =
        cache_.provide(cell.cutout_file(), cell.key(),
                       [&](const std::filesystem::path& path) { pictures().write_cutout(path); });
    cell.has_loop = options_.with_loops && cache_.has(cell.loop_file(), cell.key());
    if (still || cutout) drew |= drawn_.insert(cell.stem).second;
  });
  return drew;
}

bool Gallery::draw_loops(GalleryEntry& entry, const RendererSource& renderer) {
  bool drew = false;
  for_each_cell(entry, [&](GalleryCell& cell, const auto& load) {
    const bool loop = cache_.provide(cell.loop_file(), cell.key(), [&](const std::filesystem::path& path) {
      CellPictures(load(), cell.highlight, options_, renderer()).write_loop(path);
    });
    cell.has_loop = true;
    if (loop) drawn_.insert(cell.stem);
    drew |= loop;
  });
  return drew;
}

void Gallery::draw_all(const RendererSource& renderer, const Observer& observer) {
  for (GalleryEntry& entry : entries_) {
    frame(entry, renderer);
    if (draw_stills(entry, renderer)) observer(entry, PreviewKind::still);
  }
  if (!drawn_.empty()) write_gallery_page(entries_, {}, options_);
  for (GalleryEntry& entry : entries_) {
    if (options_.with_loops && draw_loops(entry, renderer)) observer(entry, PreviewKind::loop);
  }
  contact_sheets_ = provide_contact_sheets(entries_, options_, cache_, renderer);
  write_gallery_page(entries_, contact_sheets_, options_);
}

void Gallery::update(const std::optional<DriverInfo>& driver, const RendererSource& renderer,
                     const Observer& observer) {
  if (driver) cache_.set_driver(driver->fingerprint());
  for (GalleryEntry& entry : entries_) {
    for (GalleryCell& cell : entry.cells) cell.driver = cache_.driver();
  }
  try {
    draw_all(renderer, observer);
  } catch (const Stopped&) {
    cache_.save();  // so that the next run goes on from here
    throw;
  }
  // What breaks while it is being edited will soon be mended, and may need its pictures again.
  const auto is_broken = [](const GalleryEntry& entry) { return !entry.all_errors().empty(); };
  if (!options_.live || std::ranges::none_of(entries_, is_broken)) cache_.remove_unused();
  cache_.save();
}

}  // namespace fxreel
