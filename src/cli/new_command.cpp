#include <fmt/format.h>

#include "base/file_names.hpp"
#include "base/files.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "job/output_names.hpp"
#include "scene/scene_copy.hpp"

namespace fxreel {
namespace {

constexpr Option origin_option{"PRESET", "", Option::Count::optional,
                               "A preset, a scene or an importable file (default: a short example)"};
constexpr Option new_file_option{"-o,--output", "FILE", Option::Count::optional,
                                 "The scene to write (default: standard output)"};
constexpr Option force_option{"--force", "", Option::Count::flag, "Replaces FILE if it exists"};

std::string new_scene_text(const Arguments& arguments, const std::filesystem::path& folder) {
  const std::optional<std::string> origin = arguments.one(origin_option);
  const SceneRequest request = scene_requests(arguments, origin.value_or("")).front();
  std::error_code ignored;
  if (!origin) {
    if (!request.overrides.empty() || !request.variants.empty())
      throw Failure(Fault::usage, "--set, --seed, --fps and --variant need a preset or a scene to change");
    return starter_scene();
  }
  if (lower_case(*origin).ends_with(".json") && !arguments.has(new_file_option) &&
      !std::filesystem::exists(file_named(*origin), ignored)) {
    throw Failure(Fault::usage,
                  fmt::format("there is no {0} to start from; to write it, use -o {0}", *origin));
  }
  return copy_of_scene(request, folder);
}

Outcome run_new(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.one(new_file_option);
  if (file) refuse_placeholders(field::output, *file);
  std::error_code ignored;
  if (file && std::filesystem::is_directory(*file, ignored)) {
    throw Failure(Fault::output, fmt::format("{} is a folder; name a file, such as {}", *file,
                                             (std::filesystem::path(*file) / "scene.json").string()));
  }
  if (file && std::filesystem::exists(*file, ignored) && !arguments.has(force_option))
    throw Failure(Fault::output,
                  fmt::format("{} exists already; choose another name, or add --force to replace it", *file));
  const std::string text = new_scene_text(arguments, std::filesystem::path(file.value_or("")).parent_path());
  if (!file) {
    print_result(text);
    return Outcome::done;
  }
  write_file(*file, text);
  if (!lower_case(*file).ends_with(".json"))
    print_message(fmt::format(
        "{}: warning: a search of its folder will pass it over, as its name does not end with .json", *file));
  if (!arguments.has(option::quiet)) print_result(fmt::format("{}: written\n", *file));
  return Outcome::done;
}

}  // namespace

Command new_command() {
  return {"new",
          "Start a scene, or save a preset with changes as one of your own",
          {"-o scene.json", "snow -o scene.json", "snow -o my-presets/blizzard.json --set far.count=4000"},
          {origin_option, new_file_option, force_option, option::set, option::seed, option::fps,
           option::variant, option::quiet},
          run_new};
}

}  // namespace fxreel
