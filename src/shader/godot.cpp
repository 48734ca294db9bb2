#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "shader/conventions.hpp"
#include "shader/linking.hpp"

namespace fxreel {

// Godot's shading language is GLSL, but for its statements of modes, its hints, and both stages being in one
// file.
namespace {

bool has_any(std::span<const Token> tokens, std::string_view words) {
  return std::ranges::any_of(split(words, ' '),
                             [&](std::string_view word) { return find_token(tokens, word) != nullptr; });
}

/// By words that only one version has, or else by its project. They differ in what `COLOR` starts as.
bool is_godot_3(const ShaderFile& file) {
  if (has_any(file.tokens,
              "source_color hint_screen_texture filter_nearest filter_linear repeat_enable repeat_disable "
              "hint_default_white hint_default_black group_uniforms MODEL_MATRIX"))
    return false;
  if (has_any(
          file.tokens,
          "hint_color hint_albedo hint_white hint_black hint_black_albedo WORLD_MATRIX MODULATE NORMALMAP"))
    return true;
  if (lower_case(file.text.path().extension().string()) == ".shader") return true;
  return is_in_godot_3_project(*file.text.source, file.files)
      .value_or(has_any(file.tokens, "SCREEN_TEXTURE"));
}

/// What an image shows until it is set.
void choose_picture(std::span<const Token> hints, ShaderInput& input) {
  if (lower_case(input.name).find("noise") != std::string::npos) input.picture = "noise";
  if (has_any(hints, "hint_default_white hint_white")) input.picture = "#ffffff";
  if (has_any(hints, "hint_default_black hint_black hint_black_albedo")) input.picture = "#000000";
  if (has_any(hints, "hint_default_transparent")) input.picture = "#00000000";
  if (has_any(hints, "hint_normal") || input.name == "NORMAL_TEXTURE") input.picture = "#8080ff";
  if (has_any(hints, "hint_screen_texture") || input.name == "SCREEN_TEXTURE") input.picture = "screen";
}

void apply_hints(std::span<const Token> hints, ShaderInput& input) {
  if (const Token* range = find_token(hints, "hint_range")) {
    const std::span<const Token> rest(range, hints.data() + hints.size());
    if (const std::vector<double> ends = numbers_in(rest); ends.size() >= 2 && !has_any(rest, "PI TAU * /"))
      set_bounds(input, std::span(ends).first(1), std::span(ends).subspan(1, 1));
  }
  for (const Token& hint : hints) {
    if (hint.text.starts_with('"'))
      input.choices.push_back({unquoted(hint), static_cast<double>(input.choices.size())});
    if (hint.text.starts_with("filter_"))
      input.sampling = hint.text.find("mipmap") != std::string::npos ? Sampling::mipmap
                       : hint == "filter_nearest"                    ? Sampling::nearest
                                                                     : Sampling::linear;
  }
  if (has_any(hints, "repeat_enable repeat_disable"))
    input.wrap = has_any(hints, "repeat_enable") ? Wrap::repeat : Wrap::clamp;
  if (!input.is_image()) {
    if (has_any(hints, "source_color hint_color") && input.initial.size() >= 3 && input.initial.size() <= 4)
      input.kind = InputKind::color;
    return;
  }
  choose_picture(hints, input);
}

class GodotReader {
 public:
  explicit GodotReader(Tokens tokens) : tokens_(std::move(tokens)) {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      std::string& text = tokens_[i].text;
      if (text == "," && i + 1 < tokens_.size() && tokens_[i + 1] == ")") text.clear();

      if (text == "main") text = "main_";
    }
    for (const Declaration& declaration : declarations_in(tokens_)) read(declaration);
  }

  bool has_function(const std::string& name) const { return functions_.contains(name); }
  bool mentions(std::string_view words) const { return has_any(tokens_, words); }
  bool has_mode(std::string_view words) const { return has_any(modes_, words); }
  bool writes(std::string_view word, const std::string& function) const {
    return has_function(function) && has_any(body_of(function), word);
  }

  /// Whether the first statement with `COLOR` needs what that was before.
  bool builds_on_color() const {
    const std::span<const Token> body =
        has_function("fragment") ? body_of("fragment") : std::span<const Token>();
    const auto first = std::ranges::find(body, "COLOR", &Token::text);
    if (first == body.end()) return true;
    const std::span<const Token> rest(std::next(first),
                                      std::ranges::find(first, body.end(), ";", &Token::text));
    const std::size_t sign = !rest.empty() && rest.front() == "." ? 2 : 0;
    return sign >= rest.size() || rest[sign] != "=" || has_any(rest, "COLOR");
  }

  void describe(const std::string& name, ShaderInput& input) const {
    apply_hints(hints_.contains(name) ? hints_.at(name) : Tokens(), input);
    if (!unset_types_.contains(name)) return;
    if (input.kind == InputKind::color && input.initial.size() == 4) input.initial.back() = 1;
    const std::string& type = unset_types_.at(name);
    const std::size_t side =
        type.size() == 4 && type.starts_with("mat") ? static_cast<std::size_t>(type.back() - '0') : 0;
    for (std::size_t i = 0; i < side; ++i) input.initial[i * side + i] = 1;
  }

  /// Without the functions that it never reaches, which may use what only the other stage has.
  Tokens code_for(const std::string& entry) const {
    Tokens code = tokens_;
    std::set<std::string> reached;
    std::vector<std::string> wanted{entry};
    while (!wanted.empty()) {
      const std::string name = std::move(wanted.back());
      wanted.pop_back();
      if (!has_function(name) || !reached.insert(name).second) continue;
      for (const Span& span : functions_.at(name)) {
        for (std::size_t i = span.first + 2; i < span.first + span.count; ++i) {
          if (tokens_[i] == "(") wanted.push_back(tokens_[i - 1].text);
        }
      }
    }
    for (const Declaration& declaration : declarations_in(code)) {
      if (declaration.is_function && !reached.contains(declaration.names.back()->text))
        blank(declaration.tokens);
      // One that only the fragment stage writes is for lights.
      if (declaration.tokens.front() == "varying" && !declaration.names.empty() &&
          !writes(declaration.names.front()->text, "vertex"))
        blank(declaration.tokens.first(
            declaration.tokens[1] == "flat" || declaration.tokens[1] == "smooth" ? 2 : 1));
    }
    return code;
  }

 private:
  struct Span {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  std::span<const Token> body_of(const std::string& function) const {
    const Span span = functions_.at(function).front();
    return std::span(tokens_).subspan(span.first, span.count);
  }

  void read(const Declaration& declaration) {
    std::span<Token> words = declaration.tokens;
    if (words.front() == "shader_type" && words[1] != "canvas_item")
      refuse_shader(words[1].where, R"(expected "canvas_item")");
    if (words.front() == "render_mode") modes_.insert(modes_.end(), words.begin(), words.end());
    if (has_any(words.first(1), "shader_type render_mode group_uniforms")) return blank(words);
    if (declaration.is_function) {
      functions_[declaration.names.back()->text].push_back(
          {static_cast<std::size_t>(words.data() - tokens_.data()), words.size()});
      return;
    }
    if (has_any(words.first(1), "global instance")) blank(words.first(1));
    if (!has_any(words, "uniform") || declaration.names.empty()) return;
    const std::string& name = declaration.names.front()->text;
    const auto end =
        std::ranges::find_if(words, [](const Token& word) { return word == "=" || word == ";"; });
    const std::span<Token> hints(std::ranges::find(words.begin(), end, ":", &Token::text), end);
    if (end != words.end() && *end == ";") unset_types_[name] = std::prev(declaration.names.front())->text;
    hints_[name].assign(hints.begin(), hints.end());
    blank(hints);
  }

  Tokens tokens_;
  Tokens modes_;
  std::map<std::string, Tokens> hints_;
  std::map<std::string, std::string> unset_types_;  // of the uniforms that have no initialiser
  std::map<std::string, std::vector<Span>> functions_;
};

void take_modes(const GodotReader& reader, UserShader& shader) {
  if (reader.has_mode("blend_add")) shader.blend = BlendMode::add;
  if (reader.has_mode("blend_sub")) shader.blend = BlendMode::subtract;
  if (reader.has_mode("blend_mul")) shader.blend = BlendMode::multiply;
  if (reader.has_mode("blend_mul blend_disabled")) shader.alpha = AlphaMeaning::ignored;
  if (reader.has_mode("blend_premul_alpha")) shader.alpha = AlphaMeaning::premultiplied;
  shader.moves_vertices = reader.writes("VERTEX", "vertex");
}

}  // namespace

void read_godot(ShaderFile file, UserShader& shader) {
  const bool is_3 = is_godot_3(file);
  shader.convention = is_3 ? Convention::godot_3 : Convention::godot_4;
  const Location entry = file.place_of("shader_type");
  for (Token& token : file.tokens) {
    std::string& text = token.text;
    if (text.size() > 1 && text.find_first_not_of("0123456789") == text.size() - 1 && text.back() == 'f')
      text.back() = '.';
  }
  const GodotReader reader(preprocessed(std::move(file.tokens), entry));
  take_modes(reader, shader);
  const bool starts_textured = !is_3 || !reader.mentions("COLOR");

  const auto compile = [&](ShaderStage stage) {
    std::string head;
    const auto define = [&head](std::string_view name, bool wanted) {
      if (wanted) head += fmt::format("#define FX_{}\n", name);
    };
    define("VERTEX", stage == ShaderStage::vertex);
    define("GODOT_3", is_3);
    define("HAS_VERTEX", reader.has_function("vertex"));
    define("HAS_FRAGMENT", reader.has_function("fragment"));
    define("STARTS_TEXTURED", starts_textured);
    define("FROM_WORLD", reader.has_mode("world_vertex_coords"));
    define("TO_WORLD", reader.has_mode("world_vertex_coords skip_vertex_transform"));
    Tokens code = reader.code_for(stage == ShaderStage::vertex ? "vertex" : "fragment");
    return compile_stage(stage, inside_prelude("godot", tokens_at(head, entry), std::move(code), entry),
                         entry);
  };
  // One that paints its own picture is for a plain rectangle, whose texture is white.
  const bool is_for_a_sprite =
      reader.mentions("TEXTURE TEXTURE_PIXEL_SIZE") || (starts_textured && reader.builds_on_color());
  const UniformRules rules{
      .built_in = {{"TIME", {Quantity::time}},
                   {"TEXTURE_PIXEL_SIZE", {ImageSize{"TEXTURE", ImageSize::Form::texel}}},
                   {"SCREEN_PIXEL_SIZE", {Quantity::screen_pixel}},
                   {"fx_box", {Quantity::box}},
                   {"fx_pose", {Quantity::pose}},
                   {"fx_origin", {Quantity::origin}}},
      .describe =
          [&](const std::string& name, ShaderInput& input) {
            reader.describe(name, input);
            input.is_subject = name == "TEXTURE";
            if (input.is_subject) input.picture = is_for_a_sprite ? "sample_sprite" : "#ffffff";
            if (is_3 && input.picture == Value("screen") && reader.mentions("textureLod"))
              input.sampling = Sampling::mipmap;
          },
      .missing_varying = "; vertex() must"};
  std::optional<CompiledStage> vertex;
  if (reader.has_function("vertex")) vertex = compile(ShaderStage::vertex);
  link_pass(vertex, compile(ShaderStage::fragment), rules, {}, shader);
}

}  // namespace fxreel
