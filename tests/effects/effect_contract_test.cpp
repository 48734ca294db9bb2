// What holds for every type of effect, found by walking its table of parameters.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "draw/shader_call.hpp"
#include "effects/effect_types.hpp"
#include "json/json.hpp"
#include "scene/binding.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "view/picture_of.hpp"

namespace fxreel::test {
namespace {

/// The parameter with every number in it set to one, if it is a number or a list of them.
std::optional<Value> all_at(const Shape& shape, double number) {
  switch (shape.kind) {
    case Shape::Kind::number:
    case Shape::Kind::integer: return number;
    case Shape::Kind::either: return shape.name.empty() ? all_at(shape.parts.front(), number) : std::nullopt;
    case Shape::Kind::list: {
      const std::optional<Value> item = all_at(shape.parts.front(), number);
      return item ? std::optional<Value>(Value::List(shape.items.min, *item)) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

bool has_finite_vertices(const Primitives& draw) {
  return std::ranges::all_of(std::get<0>(draw.geometry)->vertices, [](const Vertex& v) {
    return std::isfinite(v.x + v.y + v.w + v.u + v.v + v.s + v.t + v.color.r);
  });
}

bool has_finite_values(const ShaderCall::Uniform& uniform) {
  return std::ranges::all_of(uniform.values,
                             [](const Float4& v) { return std::isfinite(v[0] + v[1] + v[2] + v[3]); });
}

bool has_finite_meshes(const Node& node) {
  if (const auto* filtered = std::get_if<Filtered>(&node.content))
    return std::ranges::all_of(ShaderCall({shader::Filter{filtered->filter.steps}}).uniforms,
                               has_finite_values);
  if (const auto* group = std::get_if<Group>(&node.content))
    return std::ranges::all_of(*group, has_finite_meshes);
  if (const auto* offscreen = std::get_if<Offscreen>(&node.content))
    return std::ranges::all_of(offscreen->draws, has_finite_vertices);
  if (const auto* shaded = std::get_if<Shaded>(&node.content))
    return has_finite_vertices(shaded->draw) &&
           std::ranges::all_of(ShaderCall(shaded->draw.paint).uniforms, has_finite_values);
  return has_finite_vertices(std::get<Primitives>(node.content));
}

enum class Path { fast, live };

class EveryEffectType : public testing::TestWithParam<std::size_t> {
 protected:
  static const EffectType& type() { return effect_types()[GetParam()]; }

  static bool is_filter() { return type().make()->is_filter(); }
  /// The name of its page in the manual and of its folder of examples.
  static std::string_view family() { return type().make()->is_grid() ? "grids" : "finish"; }

  static std::vector<Parameter> parameters() {
    std::vector<Parameter> all = common_effect_parameters();
    std::ranges::copy(table_of(*type().make()).parameters(), std::back_inserter(all));
    return all;
  }

  static bool takes(std::string_view key) {
    return std::ranges::count(parameters(), key, &Parameter::key) == 1;
  }

  /// An image of odd size with this effect, on a grid that is quick to test. A child makes it live content.
  std::string scene_with(const Value::Object& keys, Path path = Path::fast) const {
    Value effect = Value::Object{{"type", type().name}};
    if (type().name == "palette") {
      effect.set("colors", Value::List{"red", "white"});
    } else if (type().name == "shader") {
      effect.set("file", "picture");
    } else if (takes("file")) {
      effect.set("file", type().name == "lut" ? project_path("scenes/art/moonlight.cube") : image_);
    }
    overlay(effect, keys);
    return scene(
        fmt::format(
            R"({{"type": "image", "file": "{}", "position": [32, 24], "effects": [{}], "children": [{}]}})",
            image_, to_json_line(effect),
            path == Path::live ? R"({"type": "rect", "size": [4, 4], "color": "red"})" : ""),
        R"("canvas": [64, 48], "duration": 1)");
  }

 private:
  static Image pattern() {
    Image image({50, 30});
    std::uint8_t level = 0;
    for (Pixel& pixel : image.pixels()) pixel = {level += 37, 200, 100, 255};
    return image;
  }

  Scratch scratch_;
  std::string image_ = scratch_.write("image.png", pattern());
};

TEST_P(EveryEffectType, HasAnExampleThatChangesThePicture) {
  const std::string file = project_path(fmt::format("scenes/{}/{}.json", family(), type().name));
  const LoadedScene example = load_file(file, {.screen = PixelSize{120, 80}});
  EXPECT_EQ(example.scene->effects.at(0).type.name, type().name);
  EXPECT_GT(
      difference(render(example, 54), render(load_file(file, {PixelSize{120, 80}, {"effects=[]"}}), 54)),
      type().name == "grain" ? 10 : 50);
}

TEST_P(EveryEffectType, DocumentsEachKeyOnce) {
  for (const Parameter& parameter : parameters()) {
    SCOPED_TRACE(parameter.key);
    EXPECT_TRUE(takes(parameter.key));
    EXPECT_TRUE(parameter.sentence.ends_with('.'));
    EXPECT_FALSE(parameter.default_value.is_null() && parameter.default_words.empty() && !parameter.required);
  }
  EXPECT_THAT(contents_of(project_path(fmt::format("docs/{}.md", family()))),
              testing::HasSubstr(fmt::format("`{}`", type().name)));
}

TEST_P(EveryEffectType, ItsDefaultsWrittenOutKeepTheHash) {
  Value::Object defaults{{"name", "it"}, {"after", type().after == Idle::hold ? "hold" : "remove"}};
  for (const Parameter& parameter : parameters()) {
    if (!parameter.default_value.is_null()) defaults.emplace_back(parameter.key, parameter.default_value);
  }
  EXPECT_EQ(Sample(load(scene_with(defaults)), 0.3).hash(), Sample(load(scene_with({})), 0.3).hash());
}

TEST_P(EveryEffectType, TheSeedChangesTheHashIfAndOnlyIfItChangesThePicture) {
  const LoadedScene first = load(scene_with({}));
  const LoadedScene second = load(scene_with({}), {.set = {"seed=1"}});
  EXPECT_EQ(Sample(first, 0.3).hash() == Sample(second, 0.3).hash(), render(first, 18) == render(second, 18));
}

TEST_P(EveryEffectType, KeepsToItsRangesAndIsFiniteAtTheirEnds) {
  for (const Parameter& parameter : parameters()) {
    const Bounds bounds = parameter.rules.bounds;
    if (!all_at(parameter.shape, 0)) continue;
    SCOPED_TRACE(parameter.key);
    for (const double outside : {bounds.min - 1, bounds.max + 1}) {
      EXPECT_THAT(messages_for(scene_with({{parameter.key, *all_at(parameter.shape, outside)}})),
                  testing::Contains(testing::HasSubstr("out of range")));
    }
    for (const double end : {bounds.min, bounds.max}) {
      if (parameter.key == "levels") break;  // they need as many colours
      // The finest grid has a test of its own, since it is slow.
      const Value value = parameter.key == "grid" ? Value::List{end, 1} : *all_at(parameter.shape, end);
      const Sample sample(
          load(scene_with({{parameter.key, value}}, end == bounds.min ? Path::fast : Path::live)), 0.3);
      EXPECT_TRUE(std::ranges::all_of(picture_of(sample.world(), 0.3, {64, 48}).nodes, has_finite_meshes))
          << end;
      if (is_filter()) {
        EXPECT_EQ(transparency_of(render(load(scene_with({{parameter.key, value}})), 18)),
                  Transparency::opaque);
      }
    }
  }
}

TEST_P(EveryEffectType, IsFiniteWhereAnEaseOvershoots) {
  const LoadedScene loaded = load(scene_with({{"ease", Value::List{0.3, -3, 0.7, 4}}, {"after", "hold"}}));
  for (const Seconds time : {0.0, 0.25, 0.75, 1.0})
    EXPECT_TRUE(std::ranges::all_of(picture_of(Sample(loaded, time).world(), time, {64, 48}).nodes,
                                    has_finite_meshes));
}

TEST_P(EveryEffectType, AtRestItEqualsTheUndistortedPictureOnBothPathsAtAnyScale) {
  // A trace of the effect sends the picture over the mesh, which none at all would spare it.
  const auto keys_for = [](double trace) {
    if (is_filter() && takes("envelope"))
      return Value::Object{{"envelope", "in"}, {"duration", 1e6}, {"start", trace == 0 ? 0.3 : 0}};
    if (takes("amplitude")) return Value::Object{{"amplitude", trace * 1e-6}};
    return trace == 0 ? Value::Object{{"ease", "hold"}} : Value::Object{{"duration", 1e6}};
  };
  for (const Path path : {Path::fast, Path::live}) {
    for (const PixelSize size :
         {PixelSize{64, 48}, PixelSize{192, 144}, PixelSize{101, 77}, PixelSize{32, 24}}) {
      SCOPED_TRACE(to_string(size) + (path == Path::fast ? " fast" : " live"));
      const Image plain = render(load(scene_with({{"start", 1}}, path), {size}), 18);
      EXPECT_EQ(difference(render(load(scene_with(keys_for(0), path), {size}), 18), plain), 0);
      if (type().name == "page_turn") continue;  // its curl grows with the root of its progress
      EXPECT_LE(difference(render(load(scene_with(keys_for(1), path), {size}), 18), plain), 3);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Effects, EveryEffectType, testing::Range<std::size_t>(0, effect_types().size()),
                         [](const auto& test) { return std::string(effect_types()[test.param].name); });

}  // namespace
}  // namespace fxreel::test
