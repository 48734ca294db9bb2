// What holds for every type of layer, found by walking its table of parameters.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "json/json.hpp"
#include "layers/layer_types.hpp"
#include "scene/binding.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "view/picture_of.hpp"

namespace fxreel::test {
namespace {

using Kind = Shape::Kind;

/// A value of the shape whose every number is this one, if the shape is made of numbers.
std::optional<Value> filled_with(const Shape& shape, double number) {
  if (shape.kind == Kind::number || shape.kind == Kind::integer) return number;
  if (shape.kind == Kind::list) {
    const std::optional<Value> item = filled_with(shape.parts.front(), number);
    if (item) return Value::List(std::max<std::size_t>(shape.items.min, 1), *item);
  }
  if (shape.kind == Kind::either && shape.name.empty()) {
    for (const Shape& part : shape.parts) {
      if (auto value = filled_with(part, number)) return value;
    }
  }
  return std::nullopt;
}

void find_layers(const Value* list, std::vector<Value>& found) {
  if (list == nullptr) return;
  for (const Value& layer : *list->list()) {
    found.push_back(layer);
    find_layers(layer.find("children"), found);
  }
}

bool is_finite(const Group& nodes) {
  for (const Node& node : nodes) {
    if (!std::isfinite(node.bounds.min.x + node.bounds.min.y) && !node.bounds.empty()) return false;
    if (const auto* group = std::get_if<Group>(&node.content); group != nullptr && !is_finite(*group))
      return false;
    const auto* shaded = std::get_if<Shaded>(&node.content);
    const auto* primitives = shaded != nullptr ? &shaded->draw : std::get_if<Primitives>(&node.content);
    const auto* triangles = primitives != nullptr ? std::get_if<0>(&primitives->geometry) : nullptr;
    for (const Vertex& v : triangles != nullptr ? (*triangles)->vertices : std::vector<Vertex>()) {
      if (!std::isfinite(v.x + v.y + v.w + v.u + v.v + v.s + v.t)) return false;
    }
  }
  return true;
}

class EveryLayerType : public testing::TestWithParam<std::string> {
 protected:
  static const LayerType& type() { return *find_layer_type(GetParam()); }

  static std::vector<Parameter> parameters() {
    std::vector<Parameter> all = table_of(*type().make()).parameters();
    for (const Parameter& common : common_layer_parameters()) all.push_back(common);
    return all;
  }

  /// A scene with one layer that has its required keys and this one.
  std::string scene_with(const std::string& key, const Value& value) const {
    Value layer = Value::Object{{"type", type().name}, {"name", "it"}};
    for (const Parameter& parameter : parameters()) {
      if (parameter.required)
        layer.set(parameter.key,
                  filled_with(parameter.shape, 1).value_or(parameter.key == "d" ? "M0 0L9 9h9z" : file_));
    }
    layer.set(key, value);
    return scene(to_json_line(layer), R"("canvas": [64, 48])");
  }

 private:
  Scratch scratch_;
  Value file_ = GetParam() == "shader"  ? project_path("scenes/art/plasma.glsl")
                : GetParam() == "video" ? project_path("scenes/art/clip.mp4")
                                        : scratch_.write("image.png", Image({3, 2}, red));
};

TEST_P(EveryLayerType, HasAnExampleScene) {
  std::vector<Value> layers;
  find_layers(json_value(contents_of(project_path("scenes/layers/" + GetParam() + ".json"))).find("layers"),
              layers);
  EXPECT_TRUE(
      std::ranges::any_of(layers, [](const Value& layer) { return layer.text_at("type") == type().name; }));
}

TEST_P(EveryLayerType, DeclaresEachKeyOnceWithASentence) {
  std::set<std::string> keys;
  for (const Parameter& parameter : parameters()) {
    EXPECT_TRUE(keys.insert(parameter.key).second) << parameter.key;
    EXPECT_THAT(parameter.sentence, testing::EndsWith(".")) << parameter.key;
    EXPECT_TRUE(parameter.required || !parameter.default_value.is_null() || !parameter.default_words.empty())
        << parameter.key;
  }
}

TEST_P(EveryLayerType, WritingOutADefaultIsValidAndKeepsTheHash) {
  const Hash plain = Sample(load(scene_with("name", "it")), 0.25).hash();
  for (const Parameter& parameter : parameters()) {
    if (parameter.default_value.is_null()) continue;
    EXPECT_EQ(Sample(load(scene_with(parameter.key, parameter.default_value)), 0.25).hash(), plain)
        << parameter.key;
  }
}

TEST_P(EveryLayerType, RefusesValuesJustOutsideTheirRange) {
  for (const Parameter& parameter : parameters()) {
    for (const double outside : {parameter.rules.bounds.min - 1, parameter.rules.bounds.max + 1}) {
      const std::optional<Value> value = filled_with(parameter.shape, outside);
      if (!value) continue;
      EXPECT_THAT(messages_for(scene_with(parameter.key, *value)),
                  testing::Contains(testing::ContainsRegex(
                      fmt::format(R"(layers\[0\]\.{}.*out of range)", parameter.key))));
    }
  }
}

TEST_P(EveryLayerType, TheEndsOfEachRangeGiveFiniteResults) {
  for (const Parameter& parameter : parameters()) {
    for (const double end : {parameter.rules.bounds.min, parameter.rules.bounds.max}) {
      const std::optional<Value> value = filled_with(parameter.shape, end);
      if (!value) continue;
      const std::string text = scene_with(parameter.key, *value);
      SCOPED_TRACE(text);
      const std::vector<std::string> messages = messages_for(text);
      if (std::ranges::any_of(
              messages, [](const std::string& line) { return line.find("error") != std::string::npos; })) {
        EXPECT_THAT(messages, testing::Each(testing::Not(testing::HasSubstr("out of range"))));
        continue;  // refused by a check across keys
      }
      const LoadedScene loaded = load(text);
      const Layer& layer = *loaded.scene->layers.front().behaviour;
      if (layer.traits().most_particles + layer.most_emitted(*loaded.scene, LayerId{}) > 100'000)
        continue;  // too slow for a test
      const Sample sample(loaded, 0.25);
      for (const Particle& particle : sample.particles("it")) {
        ASSERT_TRUE(std::isfinite(length(particle.position) + length(particle.velocity) + particle.size +
                                  particle.color.a));
      }
      EXPECT_TRUE(is_finite(picture_of(sample.world(), 0.25, {64, 48}).nodes));
      EXPECT_EQ(render(loaded, 15).size(), (PixelSize{64, 48}));
    }
  }
}

std::vector<std::string> type_names() {
  std::vector<std::string> names;
  for (const LayerType& type : layer_types()) names.emplace_back(type.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Layers, EveryLayerType, testing::ValuesIn(type_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace fxreel::test
