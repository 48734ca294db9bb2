#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "cli/console.hpp"
#include "cli/output_pattern.hpp"
#include "cli/progress.hpp"
#include "cli/shared_options.hpp"
#include "cli/target_options.hpp"
#include "cli/watching.hpp"
#include "json/json.hpp"
#include "preview/gallery.hpp"
#include "preview/gallery_page.hpp"
#include "report/markup.hpp"

namespace fxreel {
namespace {

constexpr Option previewed_option{
    "PATH", "", Option::Count::any,
    "Folders, scenes, importable files or presets' names (default: all presets)"};
constexpr Option gallery_option{"-o,--output", "DIR", Option::Count::required, "The gallery's folder"};
constexpr Option sweep_option{"--sweep", "KEY=A,B,C", Option::Count::any,
                              "A cell for each value of a key, as for --set; twice gives a matrix"};
constexpr Option whole_frame_option{"--whole-frame", "", Option::Count::flag,
                                    "Shows each scene's own frame, however little of it is used"};
constexpr Option no_loops_option{"--no-loops", "", Option::Count::flag, "Draws only the stills"};

std::vector<std::string> words_typed_for(const Arguments& arguments, std::initializer_list<Option> options) {
  std::vector<std::string> words;
  for (const Option& option : options) {
    for (const std::string& value : arguments.all(option)) {
      words.emplace_back(option.names);
      if (option.count != Option::Count::flag) words.push_back(value);
    }
  }
  return words;
}

GalleryOptions gallery_options_of(const Arguments& arguments, const RenderOptions& drawing) {
  std::vector<SweepAxis> sweeps;
  for (const std::string& text : arguments.all(sweep_option)) {
    auto [key, list] = key_and_value(sweep_option, text);
    sweeps.push_back(SweepAxis::parse(std::move(key), list));
  }
  const std::span<const std::string> paths = arguments.all(previewed_option);
  const std::vector<SceneRequest> screens = scene_requests(arguments, "");
  const bool whole_frame = arguments.has(whole_frame_option) || !screen_words(screens.front()).empty();
  const std::string folder = arguments.one(gallery_option).value_or("");
  if (folder.empty()) refuse_value(gallery_option, "a folder", folder);
  refuse_placeholders(gallery_option, folder);
  return {
      .paths = {paths.begin(), paths.end()},
      .folder = folder,
      .matrix = Matrix::of(screens, sweeps),
      .scene_words = words_typed_for(arguments, {option::variant, option::set, option::fps, option::seed}),
      .render_words =
          words_typed_for(arguments, {option::target_file, option::loop, option::quality, option::plain}),
      .time = time_of(arguments),
      .framing = whole_frame ? Framing::whole_frame : Framing::automatic,
      .quality = drawing.quality,
      .with_loops = !arguments.has(no_loops_option),
      .loops_at_scene_rate = arguments.has(option::fps),
      .live = arguments.has(option::watch)};
}

class PreviewSession {
 public:
  explicit PreviewSession(const Arguments& arguments)
      : arguments_(arguments),
        drawing_(arguments),
        options_(gallery_options_of(arguments, drawing_)),
        quiet_(arguments.has(option::quiet)),
        json_(arguments.has(option::json)) {
    check_spares_page(options_);
  }

  Outcome update(std::set<std::filesystem::path>& read) {
    const auto start = std::chrono::steady_clock::now();
    std::optional<Gallery> gallery;
    try {
      if (const std::optional<std::string> targets = arguments_.one(option::target_file)) {
        read.insert(canonical_name(*targets));
        options_ = gallery_options_of(arguments_, drawing_);  // it may have been saved since
      }
      gallery.emplace(options_, read);
      for (const std::string& line : gallery->skipped()) note("skipped " + line);
      if (is_to_be_written(*gallery)) draw(*gallery);
    } catch (const Failure& failure) {
      if (options_.live && failure.fault() != Fault::output)
        tell_open_page(options_.folder, error_lines(failure, "fxreel"));
      throw;
    }
    return report(*gallery, seconds_since(start));
  }

 private:
  void note(const std::string& line) const {
    if (!quiet_) print_message(printable(line));
  }

  /// False if no path led to a scene: a mistyped one must not empty the gallery that is there.
  bool is_to_be_written(const Gallery& gallery) const { return gallery.found_any() || options_.live; }

  void draw(Gallery& gallery) {
    const auto announced_renderer = [this]() -> Renderer& {
      const DriverInfo& used = renderer().driver();
      if (!std::exchange(announced_, true))
        note(fmt::format("drawing with {} on {}", used.renderer, used.platform));
      return renderer();
    };
    gallery.update(driver(), announced_renderer, [&](const GalleryEntry& entry, PreviewKind kind) {
      note(fmt::format("{:<5} {}/{}  {}", name_of(kind), &entry - gallery.entries().data() + 1,
                       gallery.entries().size(), entry.source));
    });
  }

  Renderer& renderer() {
    if (!renderer_) renderer_ = drawing_.make_renderer();
    return *renderer_;
  }

  /// A host without one can still check a gallery that is up to date.
  std::optional<DriverInfo> driver() {
    try {
      return renderer().driver();
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::host) throw;
      return std::nullopt;
    }
  }

  /// Errors come last, where they are seen.
  static std::size_t print_problems(const std::vector<GalleryEntry>& entries) {
    for (const GalleryEntry& entry : entries) {
      for (const Diagnostic& warning : entry.warnings.sorted()) print_message(printable(to_string(warning)));
    }
    std::size_t broken = 0;
    for (const GalleryEntry& entry : entries) {
      const std::vector<std::string> errors = entry.all_errors();
      if (errors.empty()) continue;
      ++broken;
      print_message("broken: " + printable(entry.source));
      for (const std::string& error : errors) print_message("  " + printable(error));
    }
    return broken;
  }

  Outcome report(const Gallery& gallery, Seconds elapsed) const {
    const std::size_t broken = print_problems(gallery.entries());
    std::size_t shown = 0;
    for (const GalleryEntry& entry : gallery.entries())
      shown += static_cast<std::size_t>(std::ranges::count(entry.cells, false, &GalleryCell::broken));
    const std::size_t drawn = std::min(gallery.drawn_count(), shown);
    const std::string page = (options_.folder / "index.html").string();
    if (json_) {
      Value data = gallery_data(gallery.entries(), gallery.contact_sheets(), options_);
      data.set("page", page);
      data.set("counts", Value::Object{{"drawn", drawn}, {"unchanged", shown - drawn}, {"broken", broken}});
      print_result(to_json(data));
    } else if (!quiet_ && is_to_be_written(gallery)) {
      print_result(fmt::format("{}: {} drawn, {} unchanged, {} broken, in {:.2f} s\n", printable(page), drawn,
                               shown - drawn, broken, elapsed));
    }
    flush_results();
    if (shown == 0) throw Failure(Fault::input, "nothing could be previewed");
    return broken == 0 ? Outcome::done : Outcome::check_failed;
  }

  const Arguments& arguments_;
  RenderOptions drawing_;
  GalleryOptions options_;
  bool quiet_;
  bool json_;
  std::unique_ptr<Renderer> renderer_;
  bool announced_ = false;  // whether the driver has been named
};

Outcome run_preview(const Arguments& arguments) {
  PreviewSession session(arguments);
  return run_watched(arguments,
                     [&session](std::set<std::filesystem::path>& read) { return session.update(read); });
}

}  // namespace

Command preview_command() {
  return {"preview",
          "Make a gallery of effects: thumbnails, loops, a contact sheet and a page",
          {"-o library", "effects -o gallery --watch",
           "snow -o sweep --sweep far.count=200,900 --sweep seed=1,2,3",
           "scene.json -o devices --device iphone-16:portrait --device ipad --device 1080p"},
          with_scene_options({previewed_option, gallery_option, sweep_option, option::time,
                              whole_frame_option, no_loops_option, option::watch}),
          run_preview};
}

}  // namespace fxreel
