#include <fmt/format.h>

#include <list>

#include "base/file_names.hpp"
#include "base/files.hpp"
#include "base/missing_file.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "import/importer.hpp"
#include "job/output_names.hpp"
#include "json/json.hpp"
#include "layers/emitter_motion.hpp"
#include "scene/import_seal.hpp"
#include "scene/imported_files.hpp"
#include "scene/importing.hpp"
#include "scene/self_framing.hpp"

namespace fxreel {
namespace {

constexpr Option import_input{"FILE", "", Option::Count::required,
                              "A Godot .tscn or .tres, a libGDX .p, a pixi .json, a Particle Designer .plist "
                              "or .pex, a Tiled .tmx, .tmj or .json, or a shader"};
constexpr Option import_output{"-o,--output", "SCENE.json", Option::Count::required,
                               "The scene to write; its images go beside it"};
constexpr Option import_force{"--force", "", Option::Count::flag,
                              "Replaces the scene even if it has been edited since it was imported"};
constexpr Option import_y_axis{"--y-axis", "WAY", Option::Count::optional,
                               "up or down: the way that y runs in a .pex or .plist (default: a guess)"};

/// Throws unless the result would load.
Value converted_scene(const std::string& input, const Value& own, Assets& assets, Diagnostics& diagnostics) {
  std::string bytes;
  try {
    bytes = assets.document(input);
  } catch (const Failure& failure) {
    throw Failure(Fault::input,
                  fmt::format("cannot read {}: {}{}", input, failure.what(), hint_for_missing(input)));
  }
  std::optional<ParsedFile> file = parse_importable(bytes, source_of_file(input), parse_json, diagnostics);
  diagnostics.throw_if_failed();
  if (is_scene(*file))
    throw Failure(
        Fault::input,
        fmt::format("{} is no engine's effect, Tiled map or shader; a scene needs no import", input));
  if (const Importer* importer = importer_of(*file);
      importer != nullptr && !importer->makes_emitter && !own.is_null())
    throw Failure(
        Fault::usage,
        fmt::format("--y-axis is for Particle Designer files; {} says which way y runs", importer->subject));
  std::optional<OpenedScene> scene = scene_of(std::move(*file), own, assets, diagnostics);
  diagnostics.throw_if_failed();
  load_scene({.name = input}, assets);
  Document document{std::move(scene->root), "", scene->wants_frame};
  frame_if_wanted(document, assets);
  return std::move(document.root);
}

void check_nothing_is_lost(const FileToWrite& scene) {
  std::error_code ignored;
  if (!std::filesystem::exists(scene.path, ignored) || is_as_imported(scene.path, scene.bytes)) return;
  throw Failure(Fault::output, fmt::format("{} exists, and is not as import left it; --force replaces it",
                                           scene.path.string()));
}

Value import_report(const std::vector<FileToWrite>& files, const Diagnostics& diagnostics) {
  Value::List paths;
  for (const FileToWrite& file : files) paths.emplace_back(file.path.string());
  Value::List warnings;
  for (const Diagnostic& entry : diagnostics.sorted()) warnings.emplace_back(to_string(entry));
  return Value::Object{{"scene", paths.back()}, {"files", paths}, {"warnings", warnings}};
}

Outcome run_import(const Arguments& arguments) {
  const std::filesystem::path output = *arguments.one(import_output);
  if (lower_case(output.extension().string()) != ".json")
    refuse_value(import_output, "a name that ends in .json", output.string());
  refuse_placeholders(field::output, output.string());
  check_writable(output);
  Value own;
  if (arguments.has(import_y_axis))
    own.set("y_axis", name_of(choice_of(arguments, import_y_axis, YAxis::up)));

  Assets assets;
  Diagnostics diagnostics;
  Value scene = converted_scene(file_named(*arguments.one(import_input)).string(), own, assets, diagnostics);
  if (assets.files().contains(canonical_name(output)))
    throw Failure(
        Fault::usage,
        fmt::format("{} is an input of this import; choose another name for the scene", output.string()));
  print_diagnostics(diagnostics);

  const std::vector<FileToWrite> files = files_for_imported(std::move(scene), output, assets);
  if (files.back().bytes.size() > limits::scene_file_bytes) {
    throw Failure(
        Fault::input,
        fmt::format("the scene would have {} bytes, and the limit is {}; use the file itself as the scene",
                    files.back().bytes.size(), limits::scene_file_bytes));
  }
  if (!arguments.has(import_force)) check_nothing_is_lost(files.back());
  std::list<AtomicFile> pending;  // all are written before any takes its name
  for (const FileToWrite& file : files) pending.emplace_back(file.path).write(file.bytes);
  for (AtomicFile& file : pending) file.commit();

  if (arguments.has(option::json)) {
    print_result(to_json(import_report(files, diagnostics)));
  } else if (!arguments.has(option::quiet)) {
    for (const FileToWrite& file : files) print_result(file.path.string() + '\n');
  }
  return Outcome::done;
}

}  // namespace

Command import_command() {
  return {"import",
          "Turn an engine's effect, a Tiled map or a shader into a scene",
          {"explosion.tscn -o explosion.json", "fire.plist -o fire.json", "sun.pex --y-axis down -o sun.json",
           "level.tmx -o scenes/level.json"},
          {import_input, import_output, import_force, import_y_axis, option::json, option::quiet},
          run_import};
}

}  // namespace fxreel
