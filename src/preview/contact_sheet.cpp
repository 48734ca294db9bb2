#include "preview/contact_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "json/json.hpp"
#include "preview/cell_pictures.hpp"
#include "preview/gallery_page.hpp"
#include "preview/sheet_labels.hpp"

// A sheet is a scene of its own. Lengths here are pixels, and y runs down until a layer is made.

namespace fxreel {
namespace {

constexpr PixelSize tile_box{270, 180};
constexpr int tile_gap = 18;
constexpr int sheet_margin = 30;
constexpr int title_height = 48;
constexpr int heading_height = 36;
constexpr int tile_row_height = tile_box.height + 60;  // with its two labels
constexpr int tallest_sheet = 5000;
constexpr std::size_t widest_grid = 10;    // tiles
constexpr std::size_t widest_matrix = 16;  // longer rows wrap

constexpr std::string_view strong_ink = "#e9edf3";
constexpr std::string_view soft_ink = "#8f9aab";

struct SheetTile {
  const GalleryCell* cell = nullptr;  // null if it is broken
  std::string label;
  std::string note;
  std::string fault;  // why it is broken
};

struct SheetRow {
  std::string heading;  // above it, if any
  std::vector<SheetTile> tiles;

  int height() const { return tile_row_height + (heading.empty() ? 0 : heading_height); }
};

const GalleryCell* shown_cell(const GalleryEntry& entry, std::size_t index) {
  return index < entry.cells.size() && !entry.cells[index].broken() ? &entry.cells[index] : nullptr;
}

/// The cause in its first error, without the place before it or the advice after it.
std::string fault_of(const GalleryEntry& entry, std::size_t index) {
  constexpr std::string_view lead = "error: ";
  for (const std::string& line : index < entry.cells.size() ? entry.cells[index].errors : entry.errors) {
    if (const std::size_t at = line.find(lead); at != std::string::npos)
      return line.substr(at + lead.size(), line.find("; ", at + lead.size()) - at - lead.size());
  }
  return "";
}

void add_rows(const std::string& heading, const std::vector<SheetTile>& tiles, std::size_t columns,
              std::vector<SheetRow>& rows) {
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (i % columns == 0) rows.push_back({i == 0 ? heading : "", {}});
    rows.back().tiles.push_back(tiles[i]);
  }
}

std::size_t columns_for(std::size_t tiles) {
  constexpr std::size_t one_row = 5;
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(tiles))));
  return tiles <= one_row ? one_row : std::min(columns, widest_grid);
}

std::string tag_line(const GalleryEntry& entry) {
  constexpr std::size_t most_letters = 35;
  std::string line;
  std::size_t left_out = 0;
  for (const std::string& tag : entry.tags) {
    if (line.size() + tag.size() < most_letters) {
      line += (line.empty() ? "" : ", ") + tag;
    } else {
      ++left_out;
    }
  }
  return left_out == 0 ? line : fmt::format("{} +{}", line, left_out);
}

std::vector<SheetRow> grid_rows(std::span<const GalleryEntry> entries) {
  std::vector<SheetTile> tiles;
  for (const GalleryEntry& entry : entries) {
    const bool has_folder = !entry.folder.empty() && entry.folder != ".";
    tiles.push_back(
        {shown_cell(entry, 0), entry.name, has_folder ? entry.folder : tag_line(entry), fault_of(entry, 0)});
  }
  std::vector<SheetRow> rows;
  add_rows("", tiles, columns_for(tiles.size()), rows);
  return rows;
}

std::vector<SheetRow> matrix_rows(std::span<const GalleryEntry> entries, const Matrix& matrix) {
  const std::size_t across = matrix.axes.front().values.size();
  const auto label = [&matrix](std::size_t cell, std::size_t axis) {
    if (axis >= matrix.axes.size()) return std::string();
    return fmt::format("{} = {}", matrix.axes[axis].key, matrix.variations[cell].values[axis]);
  };
  std::vector<SheetRow> rows;
  for (const GalleryEntry& entry : entries) {
    std::string heading = entries.size() > 1 ? entry.source : "";  // else the title says it
    for (std::size_t first = 0; first < matrix.variations.size(); first += across) {
      std::vector<SheetTile> tiles;
      for (std::size_t i = first; i < first + across; ++i)
        tiles.push_back({shown_cell(entry, i), label(i, 0), label(i, 1), fault_of(entry, i)});
      add_rows(std::exchange(heading, ""), tiles, across > widest_matrix ? widest_grid : across, rows);
    }
  }
  return rows;
}

class SheetScene {
 public:
  SheetScene(const std::string& title, std::span<const SheetRow> rows) {
    std::size_t columns = 1;
    size_.height = sheet_margin + title_height + sheet_margin / 2;
    for (const SheetRow& row : rows) {
      columns = std::max(columns, row.tiles.size());
      size_.height += row.height();
    }
    size_.width = 2 * sheet_margin + static_cast<int>(columns) * (tile_box.width + tile_gap) - tile_gap;
    add_text(title, {sheet_margin, sheet_margin + 14}, 22, strong_ink, size_.width - 2 * sheet_margin);
    int top = sheet_margin + title_height;
    for (const SheetRow& row : rows) {
      add_row(row, top);
      top += row.height();
    }
  }

  Value scene() const {
    return Value::Object{
        {"canvas", Value::List{size_.width, size_.height}}, {"background", "#161a21"}, {"layers", layers_}};
  }
  Hash key() const { return Hasher(stills_).add(program_key()).add(to_json_line(scene())).finish(); }

 private:
  void add_row(const SheetRow& row, int top) {
    add_text(row.heading, {sheet_margin, top + 14}, 17, strong_ink, size_.width - 2 * sheet_margin);
    PixelSize corner{sheet_margin, top + row.height() - tile_row_height};
    for (const SheetTile& tile : row.tiles) {
      if (tile.cell != nullptr) {
        add_picture(*tile.cell, corner);
      } else {
        add_fault(tile.fault, corner);
      }
      const int below = corner.height + tile_box.height;
      add_text(tile.label, {corner.width, below + 16}, 15, strong_ink, tile_box.width);
      add_text(tile.note, {corner.width, below + 35}, 12, soft_ink, tile_box.width);
      corner.width += tile_box.width + tile_gap;
    }
  }

  void add_fault(const std::string& fault, PixelSize corner) {
    constexpr int room = tile_box.width - 24;
    constexpr int most_lines = 4;
    const int middle = corner.width + tile_box.width / 2;
    add_box("rect", corner, tile_box).set("color", "#3a1c20");
    add_text("broken", {middle, corner.height + 52}, 17, "#ff8b82", room, "center");
    if (trimmed(fault).empty()) return;
    add_text(fault, {middle, corner.height + 72}, 12, "#d9b3b0", most_lines * room, "top");
    layers_.back().set("width", room);
    layers_.back().set("align", "center");
  }

  void add_picture(const GalleryCell& cell, PixelSize corner) {
    const PixelSize size = fitted_in(cell.screen, tile_box);
    const PixelSize inset{corner.width + (tile_box.width - size.width) / 2,
                          corner.height + (tile_box.height - size.height) / 2};
    add_box("rect", corner, tile_box).set("color", "#222833");
    add_box("rect", inset, size)
        .set("color", to_short_hex(backdrop_of(cell.settings, cell.highlight.too_dark)));
    add_box("image", inset, size).set("file", cell.still_file());
    stills_.add(cell.key());
  }

  Value& add_box(std::string_view type, PixelSize corner, PixelSize size) {
    return layers_.emplace_back(Value::Object{{"type", type},
                                              {"anchor", "top_left"},
                                              {"position", position_of(corner)},
                                              {"size", Value::List{size.width, size.height}}});
  }

  void add_text(const std::string& text, PixelSize place, int size, std::string_view color, int room,
                std::string_view anchor = "left") {
    constexpr double letter_width = 0.56;  // of the size, on average
    if (trimmed(text).empty()) return;
    layers_.emplace_back(
        Value::Object{{"type", "text"},
                      {"text", label_text(text, static_cast<std::size_t>(room / letter_width / size))},
                      {"size", size},
                      {"color", color},
                      {"anchor", anchor},
                      {"position", position_of(place)}});
  }

  Value position_of(PixelSize place) const { return Value::List{place.width, size_.height - place.height}; }

  PixelSize size_;
  Value::List layers_;
  Hasher stills_;
};

/// How many of the rows go on the next sheet.
std::size_t rows_that_fit(std::span<const SheetRow> rows) {
  int height = 0;
  std::size_t count = 0;
  while (count < rows.size() && (height += rows[count].height()) <= tallest_sheet) ++count;
  return count;
}

}  // namespace

std::vector<std::string> provide_contact_sheets(std::span<const GalleryEntry> entries,
                                                const GalleryOptions& options, PreviewCache& cache,
                                                const std::function<Renderer&()>& renderer) {
  const std::vector<SheetRow> rows =
      options.matrix.axes.empty() ? grid_rows(entries) : matrix_rows(entries, options.matrix);
  const auto has_picture = [](const SheetRow& row) {
    return std::ranges::any_of(row.tiles, [](const SheetTile& tile) { return tile.cell != nullptr; });
  };
  std::vector<std::string> files;
  if (std::ranges::none_of(rows, has_picture)) return files;
  for (std::span<const SheetRow> rest = rows; !rest.empty(); rest = rest.subspan(rows_that_fit(rest))) {
    const SheetScene sheet(gallery_title(options), rest.first(rows_that_fit(rest)));
    files.push_back(files.empty() ? "contact-sheet.png"
                                  : fmt::format("contact-sheet-{}.png", files.size() + 1));
    cache.provide(files.back(), sheet.key(), [&](const std::filesystem::path& path) {
      write_png_of(load_labelled_scene(sheet.scene(), options.folder), 0, Quality::standard, renderer(),
                   path);
    });
  }
  return files;
}

}  // namespace fxreel
