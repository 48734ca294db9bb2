#include "shading/input_parameters.hpp"

#include "param/animated.hpp"
#include "param/basic_codecs.hpp"

namespace fxreel {

namespace {

Parameter parameter_of(const ShaderInput& input) {
  Parameter parameter{.key = input.name};
  if (input.is_image()) {
    parameter.shape = Codec<ImageFile>::shape({});
    return parameter;
  }
  const Bounds bounds = input.bounds.front();
  const std::size_t count = input.initial.size();
  Shape shape =
      Shape::number(bounds, input.kind == InputKind::integer ? Shape::Kind::integer : Shape::Kind::number);
  parameter.default_value =
      count == 1 ? Value(input.initial.front()) : Value::List(input.initial.begin(), input.initial.end());
  if (count > 1)
    shape = input.kind == InputKind::color ? Codec<Color>::shape({})
                                           : Shape::list(shape, {count, count}, "numbers");
  if (count == 1 && (input.kind == InputKind::flag || input.kind == InputKind::event)) {
    shape = Codec<bool>::shape({});
    parameter.default_value = input.initial.front() != 0;
  }
  if (!input.choices.empty()) shape = Shape::choice({});
  for (const ShaderInput::Choice& choice : input.choices) {
    shape.choices.push_back(choice.label);
    if (choice.number == input.initial.front()) parameter.default_value = choice.label;
  }
  parameter.shape = Shape::either({shape, Shape::of(Shape::Kind::keyframes, "keyframes")}, shape.words);
  return parameter;
}

}  // namespace

std::vector<Parameter> parameters_of(const UserShader& shader) {
  std::vector<Parameter> parameters;
  for (const ShaderInput& input : shader.inputs) {
    if (!input.is_fixed && !input.is_subject) parameters.push_back(parameter_of(input));
  }
  return parameters;
}

}  // namespace fxreel
