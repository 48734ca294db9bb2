#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "json/json.hpp"
#include "param/reader.hpp"
#include "shader/conventions.hpp"
#include "shader/linking.hpp"

namespace fxreel {
namespace {

/// Published files have their keys in either case.
const Value* member_of(const Value& object, std::string_view key) {
  if (object.object() == nullptr) return nullptr;
  const auto found = std::ranges::find_if(
      *object.object(), [key](const Member& member) { return lower_case(member.key) == key; });
  return found != object.object()->end() && !found->value.is_null() ? &found->value : nullptr;
}

std::string text_of(const Value& object, std::string_view key) {
  const Value* value = member_of(object, key);
  if (value != nullptr && value->number() != nullptr) return fmt::format("{}", *value->number());
  return value != nullptr && value->text() != nullptr ? *value->text() : "";
}

std::span<const Value> items_of(const Value& object, std::string_view key) {
  const Value* value = member_of(object, key);
  if (value == nullptr) return {};
  return value->list() != nullptr ? std::span(*value->list()) : std::span(value, 1);
}

std::vector<double> numbers_of(const Value& object, std::string_view key) {
  std::vector<double> numbers;
  for (const Value& item : items_of(object, key)) {
    if (item.flag() != nullptr) numbers.push_back(*item.flag() ? 1 : 0);
    if (const std::optional<double> number = as_number(item)) numbers.push_back(*number);
  }
  return numbers;
}

bool flag_of(const Value& object, std::string_view key) {
  const std::vector<double> numbers = numbers_of(object, key);
  return numbers.empty() ? lower_case(text_of(object, key)) == "true" : numbers.front() > 0;
}

/// Version 1 has lists of names or of objects where version 2 has an object.
Value::Object named_entries(const Value& header, std::string_view key) {
  const Value* entries = member_of(header, key);
  if (entries != nullptr && entries->object() != nullptr) return *entries->object();
  Value::Object members;
  for (const Value& item : items_of(header, key))
    members.emplace_back(item.text() != nullptr ? *item.text() : text_of(item, "name"), item, item.where);
  return members;
}

struct IsfType {
  std::string_view name;
  std::string_view glsl;
  InputKind kind;
  std::size_t numbers;
};

constexpr std::array<IsfType, 9> isf_types{{{"float", "float", InputKind::number, 1},
                                            {"long", "int", InputKind::integer, 1},
                                            {"bool", "bool", InputKind::flag, 1},
                                            {"event", "bool", InputKind::event, 1},
                                            {"point2D", "vec2", InputKind::number, 2},
                                            {"color", "vec4", InputKind::color, 4},
                                            {"image", "sampler2D", InputKind::image, 0},
                                            {"audio", "sampler2D", InputKind::wave, 0},
                                            {"audioFFT", "sampler2D", InputKind::spectrum, 0}}};

class IsfReader {
 public:
  explicit IsfReader(UserShader& shader) : shader_(shader) {}

  void add_input(const Value& entry) {
    const IsfType& type = type_of(entry);
    ShaderInput input{
        .name = text_of(entry, "name"), .kind = type.kind, .initial = std::vector<double>(type.numbers)};
    const std::vector<double> least = numbers_of(entry, "min");
    const std::vector<double> most = numbers_of(entry, "max");
    const std::vector<double> values = numbers_of(entry, "values");
    const std::span<const Value> labels = items_of(entry, "labels");
    for (std::size_t i = 0; type.kind == InputKind::integer && i < values.size(); ++i)
      input.choices.push_back(
          {i < labels.size() && labels[i].text() != nullptr ? *labels[i].text() : "", values[i]});
    if (type.kind == InputKind::color) input.initial.back() = 1;
    if (!values.empty()) set_initial(input, std::span(values).first(1));
    if (type.numbers == 1 && !least.empty() && least.front() > 0) set_initial(input, least);
    set_initial(input, numbers_of(entry, "default"));
    set_bounds(input, least, most);
    if (input.kind > InputKind::image && !most.empty())
      input.samples = static_cast<int>(std::clamp(most.front(), 1.0, 2048.0));
    input.is_subject = input.kind == InputKind::image &&
                       (input.name == "inputImage" || input.name == "startImage" || input.name == "endImage");
    declare(std::move(input), type.glsl, entry.where);
  }

  void add_import(const Member& entry) {
    const Value* path = member_of(entry.value, "path");
    if (path == nullptr || path->text() == nullptr)
      refuse_shader(entry.where, R"(an imported image needs a "PATH")");
    declare({.name = entry.key, .kind = InputKind::image, .picture = *path}, "sampler2D", entry.where);
  }

  /// A buffer may be described more than once.
  std::size_t add_buffer(const std::string& name, const Value& keys) {
    auto buffer = std::ranges::find(shader_.buffers, name, &ShaderBuffer::name);
    if (buffer == shader_.buffers.end()) {
      buffer = shader_.buffers.insert(buffer, {name});
      declare({.name = name,
               .kind = InputKind::image,
               .is_fixed = true,
               .picture = Value::Object{{"buffer", name}}},
              "sampler2D", keys.where);
    }
    buffer->holds_floats = buffer->holds_floats || flag_of(keys, "float");
    buffer->is_persistent = buffer->is_persistent || flag_of(keys, "persistent");
    if (member_of(keys, "width") != nullptr) buffer->width = formula_of(keys, "width");
    if (member_of(keys, "height") != nullptr) buffer->height = formula_of(keys, "height");
    return static_cast<std::size_t>(buffer - shader_.buffers.begin());
  }

  /// The header's declarations go first, but for those that the code repeats.
  CompiledStage compile(ShaderStage stage, Tokens code, const Location& entry) const {
    Tokens head = tokens_at(stage == ShaderStage::vertex ? "#define FX_VERTEX" : "", entry);
    for (const Declaration& declaration : declarations_in(code)) {
      if (declaration.tokens.front() == "uniform" && declaration.names.size() == 1 &&
          shader_.input_called(declaration.names.front()->text))
        blank(declaration.tokens);
    }
    head.insert(head.end(), declarations_.begin(), declarations_.end());
    return compile_stage(stage, inside_prelude("isf", std::move(head), std::move(code), entry), entry);
  }

  UniformRules rules{.built_in = {{"RENDERSIZE", {Quantity::resolution}},
                                  {"TIME", {Quantity::time}},
                                  {"TIMEDELTA", {Quantity::time_delta}},
                                  {"DATE", {Quantity::date}},
                                  {"FRAMEINDEX", {Quantity::frame}}},
                     .missing_varying = "; its .vs file belongs beside it"};

 private:
  static const IsfType& type_of(const Value& entry) {
    const std::string written = text_of(entry, "type");
    std::vector<std::string> names;
    for (const IsfType& type : isf_types) {
      if (lower_case(type.name) == lower_case(written)) return type;
      names.emplace_back(type.name);
    }
    refuse_shader(entry.where, fmt::format(R"(an input's "TYPE" cannot be "{}"{})", written,
                                           suggestion_or_choices(written, names)));
  }

  void declare(ShaderInput input, std::string_view type, const Location& where) {
    const std::string& name = input.name;
    if (const Tokens words = tokens_at(name, where); words.size() != 1 || !words.front().is_word())
      refuse_shader(where, fmt::format(R"("{}" is no name that GLSL allows)", name));
    if (shader_.input_called(name))
      refuse_shader(where, fmt::format(R"(the name "{}" is taken already)", name));
    std::string text = fmt::format("uniform {} {};\n", type, name);
    if (input.is_image()) {
      // The format's first players gave these away, and files rely on them.
      text += fmt::format(
          "#define _{0}_imgRect vec4(0, 0, textureSize({0}, 0))\n#define _{0}_imgSize vec2(textureSize({0}, "
          "0))\n#define _{0}_flip false\n",
          name);
    }
    std::ranges::move(tokens_at(text, where), std::back_inserter(declarations_));
    shader_.inputs.push_back(std::move(input));
  }

  SizeFormula formula_of(const Value& keys, std::string_view key) const {
    SizeFormula formula{text_of(keys, key)};
    std::map<std::string, double> variables{{"WIDTH", 1}, {"HEIGHT", 1}};
    for (const ShaderInput& input : shader_.inputs) {
      if (input.initial.size() == 1) variables[input.name] = input.initial.front();
    }
    try {
      formula.evaluate(variables);
    } catch (const Failure& failure) {
      refuse_shader(member_of(keys, key)->where,
                    fmt::format("this size cannot be worked out: {}", failure.what()));
    }
    return formula;
  }

  UserShader& shader_;
  Tokens declarations_;
};

/// Or meant as one: prose in braces is not.
bool is_json_object(std::string_view text) {
  return text.starts_with('{') &&
         (text.find('"') != std::string_view::npos || trimmed(text.substr(1)) == "}");
}

Value header_of(const ShaderText& file) {
  // What stands before it turns to spaces, so that its lines and columns stay.
  const std::string_view json = *isf_header_in(file.text);
  std::string text = file.text.substr(0, static_cast<std::size_t>(json.data() - file.text.data()));
  std::ranges::replace_if(
      text, [](char letter) { return letter != '\n' && letter != '\r'; }, ' ');
  Diagnostics diagnostics;
  std::optional<Value> header = parse_json(text + valid_utf8(json), file.source, diagnostics);
  if (!header) throw InvalidInput(diagnostics);  // a repeated key is let through, as by other players
  return std::move(*header);
}

std::optional<ShaderText> vertex_file_of(const ShaderFile& file) {
  const Source& source = *file.text.source;
  if (source.is_built_in()) return std::nullopt;
  const std::filesystem::path path =
      source.finder.find(source.folder, file.text.path().stem().string() + ".vs");
  try {
    return ShaderText::read(path, file.files);  // even in vain, so that a watch sees it come
  } catch (const Failure& failure) {
    if (std::error_code ignored; !exists(path, ignored)) return std::nullopt;
    refuse_shader({file.text.source}, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }
}

}  // namespace

std::optional<std::string_view> isf_header_in(std::string_view text) {
  for (text = trimmed(text); text.starts_with("//") || text.starts_with("/*"); text = trimmed(text)) {
    const bool is_block = text.starts_with("/*");
    const std::size_t end = is_block ? text.find("*/", 2) : text.find_first_of("\r\n");
    if (end == std::string_view::npos) break;
    if (const std::string_view inside = trimmed(text.substr(2, end - 2)); is_block && is_json_object(inside))
      return inside;
    text.remove_prefix(end + (is_block ? 2 : 1));
  }
  return std::nullopt;
}

void read_isf(ShaderFile file, UserShader& shader) {
  const Value header = header_of(file.text);
  shader.description = text_of(header, "description");
  for (const Value& category : items_of(header, "categories")) {
    if (category.text() != nullptr) shader.tags.push_back(lower_case(*category.text()));
  }
  const std::span<const Value> inputs = items_of(header, "inputs");
  const std::span<const Value> passes = items_of(header, "passes");
  const Value::Object imports = named_entries(header, "imported");
  const Value::Object persistent = named_entries(header, "persistent_buffers");
  if (std::max(passes.size(), persistent.size()) > limits::shader_passes ||
      inputs.size() + imports.size() > limits::shader_inputs)
    refuse_shader(header.where,
                  fmt::format("a shader may have {} passes and {} inputs, and this passes that limit",
                              limits::shader_passes, limits::shader_inputs));

  IsfReader reader(shader);
  for (const Value& input : inputs) reader.add_input(input);
  for (const Member& image : imports) reader.add_import(image);
  for (const Member& buffer : persistent)
    shader.buffers[reader.add_buffer(buffer.key, buffer.value)].is_persistent = true;
  std::vector<std::optional<std::size_t>> targets(std::max<std::size_t>(passes.size(), 1));
  for (std::size_t i = 0; i < passes.size(); ++i) {
    if (const std::string name = text_of(passes[i], "target"); !name.empty())
      targets[i] = reader.add_buffer(name, passes[i]);
  }

  const Location entry = file.place_of("main");
  std::optional<CompiledStage> vertex;
  if (const std::optional<ShaderText> text = vertex_file_of(file)) {
    Tokens code = with_includes(*text, file.files);
    shader.moves_vertices = find_token(code, "gl_Position") != nullptr;
    vertex = reader.compile(ShaderStage::vertex, std::move(code), {text->source, 1, 1});
  }
  const CompiledStage fragment = reader.compile(ShaderStage::fragment, std::move(file.tokens), entry);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    reader.rules.constants["PASSINDEX"] = static_cast<double>(i);
    if (targets[i] || i + 1 == targets.size()) link_pass(vertex, fragment, reader.rules, targets[i], shader);
  }
}

}  // namespace fxreel
