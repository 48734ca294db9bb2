#include "preview/storyboard.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/request_field.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/data_url.hpp"
#include "preview/highlight.hpp"
#include "preview/sheet_labels.hpp"
#include "render/visiting_sink.hpp"
#include "scene/text_in_view.hpp"

namespace fxreel {

namespace {

// A storyboard is a scene of its own. Lengths here are pixels, and y runs down until a layer is made.
constexpr PixelSize panel_box{400, 400};
constexpr int panel_gap = 16;
constexpr int board_margin = 32;
constexpr int row_label_width = 130;
constexpr int panel_heading_height = 56;
constexpr std::size_t most_columns = 8;

struct Panel {
  std::string name;
  std::string transition;
  Seconds start = 0;
  Seconds end = 0;
  Seconds clear_from = 0;  // of its transitions
  Seconds clear_to = 0;
};

std::vector<Panel> panels_of(const Scene& scene) {
  constexpr int parts = 6;
  const Seconds duration = scene.settings.duration;
  std::vector<Panel> panels;
  for (int i = 0; i < parts && scene.shots.empty(); ++i) {
    const Seconds start = duration * i / parts;
    const Seconds end = duration * (i + 1) / parts;
    panels.push_back({"", "", start, end, start, end});
  }
  for (const SceneShot& shot : scene.shots) {
    if (shot.start >= duration) break;
    if (!panels.empty()) panels.back().clear_to = shot.start;
    const Seconds end = std::min(shot.end, duration);
    panels.push_back(
        {shot.name,
         shot.transition.duration > 0 ? replace_all(std::string(shot.transition.type), "_", " ") : "",
         shot.start, end, std::min(shot.start + shot.transition.duration, end), end});
  }
  return panels;
}

/// As a share of the time that it is clear of transitions. Of times that are much alike, the middle one wins.
double telling_share(const LoadedScene& loaded, const Panel& panel) {
  double best = 0.5;
  double most = 0;
  for (const double share : {0.5, 0.625, 0.375, 0.75, 0.25, 0.875, 0.125}) {
    const double text =
        share_of_text(loaded.scene, loaded.stage, {mix(panel.clear_from, panel.clear_to, share)});
    if (text > 1.05 * most) std::tie(best, most) = std::pair(share, text);
  }
  return best;
}

std::string clock_text(Seconds time) {
  const auto hundredths = std::llround(time * 100);
  return fmt::format("{}:{:05.2f}", hundredths / 6000, static_cast<double>(hundredths % 6000) / 100);
}

/// A row's pictures, as addresses that a scene can hold.
std::vector<std::string> pictures_of(LoadedScene loaded, std::span<const double> shares, Quality quality,
                                     Renderer& renderer) {
  const SceneSettings settings = loaded.scene->settings;
  const std::vector<Panel> panels = panels_of(*loaded.scene);
  loaded = with_output(loaded, backdrop_of(settings, false), settings.fps);
  loaded.screen.size = fitted_in(loaded.screen.size, panel_box);
  FrameSampler sampler(loaded, quality == Quality::final ? quality : Quality::standard);
  std::vector<std::string> pictures;
  VisitingSink sink([&pictures](FrameNumber, const Image& image) {
    pictures.push_back(data_url("image/png", encode_png(image, Transparency::opaque)));
  });
  for (std::size_t i = 0; i < std::min(panels.size(), shares.size()); ++i) {
    const FrameNumber frame =
        settings.fps.nearest_frame({mix(panels[i].clear_from, panels[i].clear_to, shares[i])});
    renderer.render(sampler, std::array{std::min(frame, settings.frame_count() - 1)}, sink);
  }
  return pictures;
}

class Board {
 public:
  void add_text(const std::string& text, PixelSize place, int size, std::string_view color, int room) {
    if (trimmed(text).empty()) return;
    add(Value::Object{{"type", "text"},
                      {"text", label_text(text, static_cast<std::size_t>(room / 0.56 / size))},
                      {"size", size},
                      {"color", color}},
        place);
  }

  void add_picture(const std::string& address, PixelSize place) {
    add(Value::Object{{"type", "image"}, {"file", address}}, place);
  }

  Value scene(PixelSize size) && {
    return Value::Object{{"canvas", Value::List{size.width, size.height}},
                         {"background", "#161a21"},
                         {"layers", std::move(layers_)}};
  }

 private:
  void add(Value layer, PixelSize place) {
    layer.set("pin", "top_left");
    layer.set("position", Value::List{place.width, -place.height});
    layers_.push_back(std::move(layer));
  }

  Value::List layers_;
};

}  // namespace

std::size_t write_storyboard(const std::string& title, std::span<const StoryboardRow> rows, Quality quality,
                             Renderer& renderer, const std::filesystem::path& path) {
  constexpr std::string_view strong = "#e9edf3";
  constexpr std::string_view soft = "#8f9aab";
  const std::vector<Panel> panels = panels_of(*rows.front().loaded.scene);
  std::vector<double> shares(panels.size());
  std::ranges::transform(panels, shares.begin(),
                         [&](const Panel& panel) { return telling_share(rows.front().loaded, panel); });

  // Where one band of shots has each row.
  std::vector<int> tops{panel_heading_height};
  int column = 0;
  for (const StoryboardRow& row : rows) {
    const PixelSize size = fitted_in(row.loaded.screen.size, panel_box);
    tops.push_back(tops.back() + size.height + panel_gap);
    column = std::max(column, size.width + panel_gap);
  }
  const std::size_t bands = (panels.size() + most_columns - 1) / most_columns;
  const std::size_t columns = (panels.size() + bands - 1) / bands;
  const auto corner_of = [&](std::size_t panel) {
    return PixelSize{board_margin + row_label_width + static_cast<int>(panel % columns) * column,
                     84 + static_cast<int>(panel / columns) * (tops.back() + panel_gap)};
  };
  const PixelSize size{corner_of(columns - 1).width + column + panel_gap, corner_of(bands * columns).height};
  if (size.height > limits::output_side) {
    throw Failure(
        Fault::usage,
        fmt::format("this storyboard would be {} pixels, and the limit is {} a side; choose fewer with {}",
                    to_string(size), limits::output_side, field::each_variant));
  }

  Board board;
  const SceneSettings& settings = rows.front().loaded.scene->settings;
  board.add_text(fmt::format("{}  ·  {}", title, clock_text(settings.duration)), {board_margin, board_margin},
                 24, strong, size.width);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const auto [left, top] = corner_of(i);
    const Panel& panel = panels[i];
    board.add_text(fmt::format("{}  {}", i + 1, panel.name), {left, top + 6}, 17, strong, column - panel_gap);
    board.add_text(fmt::format("{} – {}{}{}", clock_text(panel.start), clock_text(panel.end),
                               panel.transition.empty() ? "" : "  ·  ", panel.transition),
                   {left, top + 30}, 13, soft, column - panel_gap);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::string> pictures = pictures_of(rows[row].loaded, shares, quality, renderer);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      const PixelSize place{corner_of(i).width, corner_of(i).height + tops[row]};
      board.add_picture(pictures[i], place);
      int top = place.height;
      for (const std::string_view line :
           i % columns == 0 ? split(rows[row].label, '\n') : std::vector<std::string_view>()) {
        board.add_text(std::string(line), {board_margin, top}, top == place.height ? 17 : 13,
                       top == place.height ? strong : soft, row_label_width - 8);
        top += 24;
      }
    }
  }

  FrameSampler sampler(load_labelled_scene(std::move(board).scene(size), path.parent_path()),
                       Quality::standard);
  std::string png;
  VisitingSink sink(
      [&png](FrameNumber, const Image& image) { png = encode_png(image, Transparency::opaque); });
  renderer.render(sampler, std::array<FrameNumber, 1>{0}, sink);
  write_file(path, png);
  return panels.size();
}

}  // namespace fxreel
