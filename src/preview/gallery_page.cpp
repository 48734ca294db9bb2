#include "preview/gallery_page.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "preview/cell_commands.hpp"
#include "preview/cell_names.hpp"
#include "preview/preview_cache.hpp"
#include "render/view.hpp"
#include "report/markup.hpp"
#include "report/page.hpp"
#include "scene/preset_folders.hpp"

namespace fxreel {
namespace {

constexpr int gallery_data_version = 1;
constexpr PageFile gallery_page_file{"index.html", "<title>fxreel preview</title>", "gallery"};
/// An open page loads it again and again. A page that was opened as a file may not fetch.
constexpr PageFile live_script_file{"live.js", "follow(\"", "gallery's script"};

Value text_list(std::span<const std::string> texts) { return Value::List(texts.begin(), texts.end()); }

Value cell_data(const GalleryEntry& entry, std::size_t index, const CellNames& names,
                const GalleryOptions& options) {
  const GalleryCell& cell = entry.cells[index];
  const Variation& variation = options.matrix.variations[index];
  Value::Object data{
      {"id", cell.still_file()}, {"values", text_list(variation.values)}, {"errors", text_list(cell.errors)}};
  if (cell.broken()) return data;
  const Highlight& highlight = cell.highlight;
  const PixelSize size = output_size({cell.screen, {}}, options.quality);
  const CellCommands commands(entry, cell, variation, options);
  data.insert(data.end(), {{"still", cell.still_file()},
                           {"cutout", cell.cutout_file()},
                           {"loop", cell.has_loop ? Value(cell.loop_file()) : Value()},
                           {"key", to_string(cell.key())},
                           {"width", size.width},
                           {"height", size.height},
                           {"time", commands.time()},
                           {"view", highlight.view ? Value(view_text(*highlight.view)) : Value()},
                           {"backdrop", to_short_hex(backdrop_of(cell.settings, highlight.too_dark))},
                           {"command", commands.render_still(names.still)},
                           {"save_command", commands.save_as_preset(names.preset)}});
  return data;
}

Value entry_data(const GalleryEntry& entry, std::span<const CellNames> names, const GalleryOptions& options) {
  Value::List cells;
  for (std::size_t i = 0; i < entry.cells.size(); ++i)
    cells.push_back(cell_data(entry, i, names[i], options));
  Value::List warnings;
  for (const Diagnostic& warning : entry.warnings.sorted()) warnings.emplace_back(to_string(warning));
  return Value::Object{{"name", entry.name},
                       {"source", entry.source},
                       {"folder", entry.folder},
                       {"description", entry.description},
                       {"tags", text_list(entry.tags)},
                       {"errors", text_list(entry.all_errors())},
                       {"warnings", warnings},
                       {"cells", cells}};
}

}  // namespace

std::string gallery_title(const GalleryOptions& options) {
  constexpr std::size_t most_named = 3;
  if (options.paths.empty()) return preset_folders().empty() ? "Built-in presets" : "Presets";
  if (options.paths == std::vector<std::string>{"."}) return canonical_name(".").filename().string();
  if (options.paths.size() <= most_named) return listed(options.paths, "and");
  return fmt::format("{} and {} more", options.paths.front(), options.paths.size() - 1);
}

Value gallery_data(std::span<const GalleryEntry> entries, std::span<const std::string> contact_sheets,
                   const GalleryOptions& options) {
  Value::List axes;
  for (const SweepAxis& axis : options.matrix.axes)
    axes.emplace_back(Value::Object{{"key", axis.key}, {"values", text_list(axis.values)}});
  Value::List items;
  const std::vector<std::vector<CellNames>> names = name_cells(entries, options.matrix);
  for (std::size_t i = 0; i < entries.size(); ++i) items.push_back(entry_data(entries[i], names[i], options));
  return Value::Object{{"version", gallery_data_version},
                       {"title", gallery_title(options)},
                       {"contact_sheets", text_list(contact_sheets)},
                       {"axes", axes},
                       {"entries", items}};
}

void check_spares_page(const GalleryOptions& options) {
  gallery_page_file.check_free_in(options.folder);
  if (options.live) live_script_file.check_free_in(options.folder);
}

void write_gallery_page(std::span<const GalleryEntry> entries, std::span<const std::string> contact_sheets,
                        const GalleryOptions& options) {
  Value data = gallery_data(entries, contact_sheets, options);
  const std::string stamp = to_string(Hasher().add(json_for_script(data)).finish());
  if (options.live) data.set("stamp", stamp);
  update_file(options.folder / gallery_page_file.name,
              standalone_page("src/preview/page/gallery.html", data));
  if (options.live)
    update_file(options.folder / live_script_file.name, fmt::format("follow(\"{}\");\n", stamp));
}

void tell_open_page(const std::filesystem::path& folder, std::span<const std::string> errors) {
  std::error_code ignored;
  if (!std::filesystem::exists(folder / live_script_file.name, ignored) ||
      live_script_file.is_taken_in(folder))
    return;
  update_file(folder / live_script_file.name,
              fmt::format("follow(\"\", {});\n", json_for_script(text_list(errors))));
}

}  // namespace fxreel
