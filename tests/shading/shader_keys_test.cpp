#include "json/json.hpp"
#include "support/looped_scenes.hpp"
#include "support/shader_fixture.hpp"

namespace fxreel::test {
namespace {

using testing::HasSubstr;

class ShaderKeys : public ShaderFixture {
 protected:
  std::string with_inputs(std::string_view inputs) const {
    return layer(isf(R"("INPUTS": [{"NAME": "speed", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [1, 0, 0, 1]}, {"NAME": "on", "TYPE": "bool"}, {"NAME": "hit", "TYPE": "event"},
        {"NAME": "at", "TYPE": "point2D", "MIN": [0, 0], "MAX": [1, 100]}, {"NAME": "art", "TYPE": "image"}, {"NAME": "heard", "TYPE": "audio"},
        {"NAME": "mode", "TYPE": "long", "VALUES": [2, 5], "LABELS": ["Soft", "Hard"]}])",
                     "gl_FragColor = IMG_THIS_PIXEL(art);"),
                 fmt::format(R"("inputs": {{{}}})", inputs));
  }

  std::string value_at(std::string_view name, std::string_view written, Seconds time) const {
    const Sample sample(loaded(with_inputs(fmt::format(R"("{}": {})", name, written))), time);
    return to_json_line(*Value(sample.world().layer(sample.id_of("it")).inspect(sample.moment("it")))
                             .find("inputs")
                             ->find(name));
  }

  static std::string from_to(std::string_view first, std::string_view last) {
    return fmt::format(R"({{"keys": [{{"t": 0, "value": {}}}, {{"t": 1, "value": {}}}]}})", first, last);
  }
};

TEST_F(ShaderKeys, InputsAreCheckedByNameTypeAndRange) {
  EXPECT_THAT(errors_of(with_inputs(R"("sped": 1)")),
              testing::AllOf(HasSubstr("scene.json:1:"), HasSubstr("layers[0].inputs.sped"),
                             HasSubstr(R"(did you mean "speed"?)")));
  EXPECT_THAT(errors_of(with_inputs(R"("speed": 3)")), HasSubstr("out of range"));
  EXPECT_THAT(errors_of(with_inputs(R"("speed": "fast")")), HasSubstr("expected a number from 0 to 2"));
  EXPECT_THAT(errors_of(with_inputs(R"("speed": )" + from_to("0", "3"))),
              HasSubstr("inputs.speed.keys[1].value"));
  EXPECT_THAT(errors_of(with_inputs(R"("at": [50, 1])")), HasSubstr("out of range"));
  EXPECT_EQ(errors_of(with_inputs(R"("at": [1, 50])")), "");
  EXPECT_THAT(errors_of(with_inputs(R"("at": [1, 2, 3])")), HasSubstr("expected a list of 2 numbers"));
  EXPECT_THAT(errors_of(with_inputs(R"("tint": 1)")), HasSubstr("expected a colour"));
  EXPECT_THAT(errors_of(with_inputs(R"("mode": 3)")), HasSubstr(R"(expected 2 ("Soft") or 5 ("Hard"))"));
  EXPECT_THAT(errors_of(with_inputs(R"("art": "gone.png")")), HasSubstr("cannot read gone.png"));
  EXPECT_THAT(errors_of(with_inputs(R"("art": {"layer": "gone"})")), HasSubstr("no layer is called"));
  EXPECT_THAT(errors_of(with_inputs(R"("art": {"layer": "it"})")), HasSubstr("this is circular: it -> it"));
  EXPECT_THAT(errors_of(with_inputs(R"("heard": "gone")")), HasSubstr("no track or video"));
}

TEST_F(ShaderKeys, EveryKindOfInputTakesKeyframes) {
  EXPECT_EQ(value_at("speed", from_to("0", "2"), 0.25), "0.5");
  EXPECT_EQ(value_at("tint", from_to(R"("black")", "[1, 1, 0]"), 0.5), "[0.5, 0.5, 0, 1]");
  EXPECT_EQ(value_at("at", from_to("0", "[1, 100]"), 0.5), "[0.5, 50]");
  EXPECT_EQ(value_at("on", from_to("false", "true"), 0.9), "false");
  EXPECT_EQ(value_at("on", from_to("false", "true"), 1), "true");
  EXPECT_EQ(value_at("mode", from_to(R"("soft")", "5"), 0.9), "2");
  EXPECT_EQ(value_at("hit", "[0.5, 2]", 0.5), "true");
  EXPECT_EQ(value_at("hit", "[0.5, 2]", 0.52), "false");
}

TEST_F(ShaderKeys, AWiggleMovesEachNumberByItself) {
  const Value at = json_value(value_at("at", R"({"wiggle": 0.4, "value": [0.5, 0.5]})", 0.3));
  EXPECT_NE(at.list()->front(), at.list()->back());
}

TEST_F(ShaderKeys, TheHashHasInputsButNotTheirDefaults) {
  const auto hash_with = [this](std::string_view inputs) {
    return Sample(loaded(with_inputs(inputs)), 0).hash();
  };
  EXPECT_EQ(hash_with(R"("speed": 1, "tint": "red")"), hash_with(""));
  EXPECT_NE(hash_with(R"("speed": 1.5)"), hash_with(""));
  EXPECT_NE(hash_with(R"("art": "quarters.png")"), hash_with(""));
  EXPECT_EQ(Sample(loaded(with_inputs(""), "", {.set = {"it.inputs.speed=1.5"}}), 0).hash(),
            hash_with(R"("speed": 1.5)"));
}

TEST_F(ShaderKeys, InspectShowsInputsWhereverAShaderStands) {
  const auto keys = [this](int level) {
    return running(toy("vec4(level)", "uniform float level;"),
                   fmt::format(R"("inputs": {{"level": {}}})", level));
  };
  write_scene(
      fmt::format(R"({{"type": "hose", "name": "h", "shader": "it.glsl", "effects": [{{{}}}]}})", keys(2)),
      fmt::format(R"("effects": [{{{}}}], "shots": [{{"scene": {{}}, "transition": {{{}}}}}])", keys(3),
                  keys(4)));
  const std::string facts = run_ok(scratch, "fxreel inspect scene.json --set h.shader.inputs.level=1");
  for (const int level : {1, 2, 3, 4})
    EXPECT_THAT(facts, HasSubstr(fmt::format(R"("inputs": {{"level": {}}})", level)));
}

TEST_F(ShaderKeys, OneThatReadsTheTimeLoopsOnlyWithAPeriod) {
  const auto obstacles = [this](const std::string& code, std::string_view keys) {
    return warnings_of(looped_file(write_scene(layer(code, keys), R"("duration": 2)")));
  };
  EXPECT_THAT(obstacles(toy("vec4(uv, 0, 1)"), ""), testing::IsEmpty());
  EXPECT_THAT(obstacles(toy("vec4(iTime)"), ""), testing::ElementsAre(HasSubstr(R"(give its "period")")));
  EXPECT_THAT(obstacles(toy("vec4(iTime)"), R"("period": 0.9)"), testing::IsEmpty());
  EXPECT_THAT(changes_in(looped_file(scratch.path("scene.json"))),
              testing::Contains(testing::AllOf(HasSubstr("speed"), HasSubstr("0.9"))));
}

TEST_F(ShaderKeys, WhatCannotWorkTogetherIsRefused) {
  EXPECT_THAT(errors_of(layer(toy("vec4(1)"), R"("date": "2023-02-29")")), HasSubstr("expected a date"));
  EXPECT_THAT(errors_of(layer(isf("", ""), R"("common": "it.glsl")")),
              HasSubstr(R"(takes "common" and "buffers")"));
  EXPECT_THAT(errors_of("", R"("shots": [{"scene": {}, "transition": "shader"}])"),
              HasSubstr(R"(the key "file" is missing)"));
  scratch.write("passes.fs", isf(R"("PASSES": [{"TARGET": "a"}, {}])", ""));
  EXPECT_THAT(errors_of(R"({"type": "hose", "shader": "passes.fs"})"), HasSubstr("cannot be a material"));
  EXPECT_THAT(errors_of(R"({"type": "hose", "shader": "picture", "refraction": 2})"),
              HasSubstr("it does all the painting"));
}

}  // namespace

}  // namespace fxreel::test
