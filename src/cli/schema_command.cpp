#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "json/json.hpp"
#include "scene/reference.hpp"
#include "scene/schema.hpp"

namespace fxreel {
namespace {

constexpr Option markdown_option{"--markdown", "", Option::Count::flag, "Prints the reference page instead"};

Outcome run_schema(const Arguments& arguments) {
  const bool markdown = arguments.has(markdown_option);
  if (markdown && arguments.has(option::json))
    throw Failure(Fault::usage, "give --markdown or --json, not both");
  print_result(markdown ? scene_reference() : to_json(scene_schema()));
  return Outcome::done;
}

}  // namespace

Command schema_command() {
  return {"schema",
          "Print the JSON Schema of scenes, for editors",
          {"> scene.schema.json", "--markdown"},
          {markdown_option, option::json},
          run_schema};
}

}  // namespace fxreel
