// The generated parts of the manual, and the project's own checks.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "json/json.hpp"
#include "scene/reference.hpp"
#include "scene/schema.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {
namespace {

TEST(Manual, IsUpToDate) {
  EXPECT_TRUE(contents_of(project_path("docs/reference.md")) == scene_reference())
      << "run scripts/update-docs";
  EXPECT_TRUE(contents_of(project_path("docs/scene.schema.json")) == to_json(scene_schema()))
      << "run scripts/update-docs";
}

TEST(Manual, ItsScenesLoadWithoutAMessage) {
  constexpr std::string_view opening = "```json\n{";
  int scenes = 0;
  for (const auto& file : std::filesystem::directory_iterator(project_path("docs"))) {
    const std::string page = file.path().extension() == ".md" ? contents_of(file.path()) : "";
    for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1)) {
      const std::size_t start = page.find('{', at);
      const std::string text = page.substr(start, page.find("```", start) - start);
      if (text.find("\"type\"") == std::string::npos || text.find("\"hash\"") != std::string::npos) continue;
      // The manual cannot have the reader's own art, footage and music.
      EXPECT_THAT(messages_for(text), testing::Each(testing::ContainsRegex(R"(\.\w+: No such file)")))
          << file.path();
      ++scenes;
    }
  }
  EXPECT_GT(scenes, 0);
}

/// By an outside validator, which also checks the schema itself.
Finished validate_by_schema(const std::vector<Value>& scenes) {
  const Scratch scratch;
  std::string command = "fxreel schema >schema.json && jsonschema schema.json";
  for (std::size_t i = 0; i < scenes.size(); ++i)
    command += " -i " + scratch.write(std::to_string(i), to_json(scenes[i]));
  return run(scratch, command);
}

TEST(Schema, AcceptsEveryExampleAndPreset) {
  std::vector<Value> scenes;
  for (const std::string folder : {"scenes", "presets"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(project_path(folder))) {
      if (file.path().extension() != ".json") continue;
      const Value document = json_value(contents_of(file.path()));
      if (document.find("frames") != nullptr) continue;  // a sprite atlas
      scenes.push_back(document.find("type") == nullptr && document.find("preset") == nullptr
                           ? document
                           : Value::Object{{"layers", Value::List{document}}});
    }
  }
  const Finished finished = validate_by_schema(scenes);
  EXPECT_EQ(finished.code, 0) << finished.err;
}

TEST(Schema, RefusesWhatFxreelDoes) {
  for (
      const std::string_view layer :
      {R"({"type": "points", "radius": 3})", R"({"type": "image"})", R"({"type": "blob"})",
       R"({"type": "group", "children": [{"type": "rect", "opacity": {"keys": [{"t": 0, "value": 2}]}}]})"}) {
    EXPECT_EQ(validate_by_schema({json_value(scene(layer))}).code, 1) << layer;
  }
}

TEST(Floors, TheCheckCatchesAnIncludeFromTheSameFloorOrAbove) {
  const Scratch scratch;
  scratch.write("src/gl/a.cpp",
                "#include \"base/x.hpp\"\n#include \"gl/a.hpp\"\n#include \"media/image/x.hpp\"\n#include "
                "<cli/x.hpp>\n");
  const Finished finished = run(scratch, fmt::format("'{}' src", project_path("scripts/check-floors")));
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.out, testing::MatchesRegex("src/gl/a.cpp:3: [^\n]*\nsrc/gl/a.cpp:4: [^\n]*\n"));
}

}  // namespace
}  // namespace fxreel::test
