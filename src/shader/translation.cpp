#include "shader/translation.hpp"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <spirv_glsl.hpp>

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/processes.hpp"
#include "base/text.hpp"
#include "shader/tokens.hpp"

namespace fxreel {

template <class Archive>
void serialize(Archive& archive, StageVariable& v) {
  archive(v.name, v.symbol, v.role, v.scalar, v.type, v.rows, v.columns, v.elements, v.is_array, v.is_flat,
          v.is_used, v.initial);
}

template <class Archive>
void serialize(Archive& archive, CompilerMessage& message) {
  archive(message.line, message.word, message.text);
}

template <class Archive>
void serialize(Archive& archive, Translation& translation) {
  archive(translation.code, translation.variables, translation.has_loops, translation.errors);
}

namespace {

constexpr const char* desktop_version = "#version 460 compatibility\n#line 1\n";
constexpr const char* gles_version = "#version 300 es\n";

/// Lines read "ERROR: 0:12: 'word' : text", or from the linker "ERROR: Linking fragment stage: text".
std::vector<CompilerMessage> errors_in(std::string_view log) {
  std::vector<CompilerMessage> errors;
  for (std::string_view line : split(log, '\n')) {
    const auto take_through = [&line](std::string_view mark) {
      const std::string_view before = line.substr(0, line.find(mark));
      line.remove_prefix(std::min(line.size(), before.size() + mark.size()));
      return before;
    };
    if (line.starts_with("    ") && !errors.empty()) errors.back().word = trimmed(take_through("("));
    if (take_through(": ") != "ERROR" || line.ends_with("No code generated.") ||
        line.find("compilation terminated") != std::string_view::npos)
      continue;
    CompilerMessage& error = errors.emplace_back();
    if (line.starts_with("0:")) {
      take_through(":");
      error.line = static_cast<int>(parse_integer(take_through(": '")).value_or(0));
      error.word = take_through("' : ");
    } else {
      take_through(": ");
    }
    error.text = trimmed(line);
  }
  return errors;
}

/// One stage as glslang has read it.
class ParsedStage {
 public:
  ParsedStage(ShaderStage stage, const std::string& source)
      : language_(stage == ShaderStage::vertex ? EShLangVertex : EShLangFragment), shader_(language_) {
    const char* text = source.c_str();
    shader_.setStrings(&text, 1);
    program_.addShader(&shader_);
    constexpr auto messages = static_cast<EShMessages>(EShMsgSuppressWarnings | EShMsgEnhanced);
    if (shader_.parse(GetDefaultResources(), 100, false, messages) && program_.link(messages)) return;
    errors = errors_in(std::string(shader_.getInfoLog()) + program_.getInfoLog());
    if (errors.empty()) errors.push_back({.text = "the compiler refused it without a reason"});
  }

  /// glslang's rules for SPIR-V would refuse older GLSL, so it is told of no target, and writes no version.
  std::vector<std::uint32_t> spirv() {
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program_.getIntermediate(language_), words);
    words.at(1) = glslang::EShTargetSpv_1_0;
    return words;
  }

  std::vector<CompilerMessage> errors;

 private:
  EShLanguage language_;
  glslang::TShader shader_;
  glslang::TProgram program_;
};

class GlesWriter final : public spirv_cross::CompilerGLSL {
 public:
  /// The plain way is for what the usual one fails on: some loops with much in their heads, and arrays of
  /// arrays.
  enum class Way { usual, plain };

  GlesWriter(std::vector<std::uint32_t> spirv, Way way) : CompilerGLSL(std::move(spirv)) {
    options.version = 300;
    options.es = true;
    options.fragment.default_float_precision = Options::Highp;
    options.force_zero_initialized_variables = true;  // as WebGL does
    if (way == Way::usual) return;
    options.flatten_multidimensional_arrays = true;
    ir.for_each_typed_id<spirv_cross::SPIRBlock>(
        [](std::uint32_t /*id*/, spirv_cross::SPIRBlock& block) { block.disable_block_optimization = true; });
  }

  /// Hides the variables of the interface, and gives every other name a prefix that no keyword or name of
  /// ours has.
  std::vector<StageVariable> take_interface() {
    std::vector<StageVariable> variables;
    const auto used = get_active_interface_variables();
    for (std::uint32_t id = 0; id < get_current_id_bound(); ++id) {
      const std::string name = get_name(id);
      if (name.empty() || name.starts_with("gl_") || id == ir.default_entry_point) continue;
      std::optional<StageVariable> variable = interface_variable(id);
      if (!variable) {
        set_name(id, "s_" + name.substr(std::min(name.find_first_not_of('_'), name.size())));
        continue;
      }
      variable->name = name;
      variable->is_used = used.contains(id);
      const bool is_ours = name.starts_with("fx_") && variable->role != StageVariable::Role::uniform;
      variable->symbol = is_ours ? name : fmt::format("fx_{}", to_string(Hasher().add(name).finish()));
      set_name(id, variable->symbol);
      set_remapped_variable_state(id, true);
      variables.push_back(std::move(*variable));
    }
    return variables;
  }

 private:
  std::optional<StageVariable> interface_variable(std::uint32_t id) {
    using spirv_cross::SPIRType;
    auto* found = maybe_get<spirv_cross::SPIRVariable>(id);
    if (found == nullptr || found->storage == spv::StorageClassPrivate ||
        found->storage == spv::StorageClassFunction)
      return std::nullopt;
    const SPIRType& type = get_variable_data_type(*found);
    StageVariable variable{.type = type_to_glsl(type),
                           .rows = type.vecsize,
                           .columns = type.columns,
                           .elements = type.array.empty() ? 1 : type.array.front(),
                           .is_array = !type.array.empty(),
                           .is_flat = has_decoration(id, spv::DecorationFlat)};
    if (found->storage == spv::StorageClassInput) variable.role = StageVariable::Role::input;
    if (found->storage == spv::StorageClassOutput) variable.role = StageVariable::Role::output;
    switch (type.array.size() > 1 ? SPIRType::Unknown : type.basetype) {
      case SPIRType::Float: break;
      case SPIRType::Int:
      case SPIRType::UInt: variable.scalar = StageVariable::Scalar::integer; break;
      case SPIRType::Boolean: variable.scalar = StageVariable::Scalar::flag; break;
      default:
        variable.scalar = variable.type == "sampler2D" && !variable.is_array ? StageVariable::Scalar::image
                                                                             : StageVariable::Scalar::other;
    }
    if (variable.scalar != StageVariable::Scalar::other) add_numbers(found->initializer, variable.initial);
    found->initializer = 0;
    return variable;
  }

  void add_numbers(std::uint32_t id, std::vector<double>& numbers) {
    const auto* constant = maybe_get<spirv_cross::SPIRConstant>(id);
    if (constant == nullptr) return;
    for (const std::uint32_t element : constant->subconstants) add_numbers(element, numbers);
    if (!constant->subconstants.empty()) return;
    const auto scalar = get_type(constant->constant_type).basetype;
    for (std::uint32_t column = 0; column < constant->columns(); ++column) {
      for (std::uint32_t row = 0; row < constant->vector_size(); ++row) {
        // A float's shortest digits are those that were typed: 0.1, not 0.10000000149.
        const std::string digits =
            scalar == spirv_cross::SPIRType::Float ? fmt::to_string(constant->scalar_f32(column, row))
            : scalar == spirv_cross::SPIRType::Int ? fmt::to_string(constant->scalar_i32(column, row))
                                                   : fmt::to_string(constant->scalar(column, row));
        numbers.push_back(parse_number(digits).value_or(0));
      }
    }
  }
};

/// SPIRV-Cross gives each brace a line of its own, after the head of its loop.
void adopt_code(std::string_view code, Translation& translation) {
  bool opens_loop = false;
  for (const std::string_view line : split(code, '\n')) {
    const std::string_view words = trimmed(line);
    if (words.starts_with("#") || words.starts_with("precision ")) continue;
    translation.code += fmt::format("{}{}\n", words == "void main()" ? "void fx_main()" : line,
                                    opens_loop && words == "{" ? " ++fx_turns;" : "");
    opens_loop = words.starts_with("for (") || words.starts_with("while (") || words == "do";
    translation.has_loops = translation.has_loops || opens_loop;
  }
}

/// So that what GLES 3.0 lacks is found without a driver.
std::vector<CompilerMessage> errors_in_gles(ShaderStage stage, const Translation& translation) {
  std::string source = fmt::format("{}precision highp float;\nint fx_turns;\n", gles_version);
  for (const StageVariable& variable : translation.variables) {
    if (!variable.is_used || variable.scalar == StageVariable::Scalar::other) continue;
    source += fmt::format("{} {} {}{};\n", variable.role == StageVariable::Role::uniform ? "uniform" : "",
                          variable.type, variable.symbol,
                          variable.is_array ? fmt::format("[{}]", variable.elements) : "");
  }
  std::vector<CompilerMessage> errors =
      ParsedStage(stage, source + translation.code + "void main() { fx_main(); }\n").errors;
  if (errors.empty()) return {};
  return {{0, errors.front().word, "GLES 3.0 cannot do this: " + errors.front().text}};
}

/// SPIR-V has them in the order of their first use.
void sort_as_in_source(std::vector<StageVariable>& variables, const std::string& source) {
  std::map<std::string, std::size_t> places;
  for (Token& token : tokens_at(source, {})) places.try_emplace(std::move(token.text), places.size());
  std::ranges::stable_sort(variables, {},
                           [&places](const StageVariable& variable) { return places[variable.name]; });
}

Translation written_for_gles(ShaderStage stage, ParsedStage& parsed, GlesWriter::Way way) {
  Translation translation;
  try {
    GlesWriter writer(parsed.spirv(), way);
    translation.variables = writer.take_interface();
    adopt_code(writer.compile(), translation);
  } catch (const spirv_cross::CompilerError& error) {
    return {.errors = {{.text = fmt::format("GLES 3.0 cannot do this: {}", error.what())}}};
  }
  const auto is_foreign = [](const StageVariable& variable) {
    return variable.is_used && variable.scalar == StageVariable::Scalar::other;
  };
  if (const auto foreign = std::ranges::find_if(translation.variables, is_foreign);
      foreign != translation.variables.end())
    return {
        .errors = {{0, foreign->name,
                    "an input must be a number, a vector or a matrix, an array of those, or one sampler2D"}}};
  translation.errors = errors_in_gles(stage, translation);
  return translation;
}

Translation translate_here(ShaderStage stage, const std::string& source) {
  ParsedStage parsed(stage, desktop_version + source);
  if (!parsed.errors.empty()) return {.errors = parsed.errors};
  Translation translation = written_for_gles(stage, parsed, GlesWriter::Way::usual);
  if (!translation.errors.empty()) {
    ParsedStage again(stage, desktop_version + source);  // glslang can work only on what it has read last
    translation = written_for_gles(stage, again, GlesWriter::Way::plain);
  }
  sort_as_in_source(translation.variables, source);
  return translation;
}

Translation preprocess_here(ShaderStage /*stage*/, const std::string& source) {
  const std::string whole = desktop_version + source;
  const char* text = whole.c_str();
  glslang::TShader shader(EShLangFragment);
  shader.setStrings(&text, 1);
  glslang::TShader::ForbidIncluder no_files;
  Translation result;
  if (!shader.preprocess(GetDefaultResources(), 100, ENoProfile, false, false, EShMsgSuppressWarnings,
                         &result.code, no_files))
    return {.errors = errors_in(shader.getInfoLog())};
  result.code.erase(0, result.code.find('\n', result.code.find("#line")) + 1);
  return result;
}

/// glslang reads its built-in functions once for each version, and each fork inherits them.
void start_glslang() {
  static std::once_flag once;
  std::call_once(once, [] {
    glslang::InitializeProcess();
    for (const std::string version : {desktop_version, gles_version})
      ParsedStage(ShaderStage::vertex, version + "void main() {}");
  });
}

Translation forked(Translation (*work)(ShaderStage, const std::string&), ShaderStage stage,
                   const std::string& source) {
  // A scene is loaded for each of its devices, variants and sweeps, and the result depends on the text alone.
  constexpr std::size_t most_remembered = 64;
  static std::mutex mutex;
  static std::map<Hash, Translation> remembered;
  const Hash key = Hasher()
                       .add_memory(std::span<decltype(work) const>(&work, 1))
                       .add(static_cast<double>(stage))
                       .add(source)
                       .finish();
  if (const std::scoped_lock lock(mutex); remembered.contains(key)) return remembered.at(key);

  start_glslang();
  std::optional<std::string> bytes = run_forked([&] { return to_bytes(work(stage, source)); },
                                                limits::shader_compile_seconds, limits::shader_compile_bytes);
  if (!bytes) {
    return {.errors = {
                {.text = fmt::format("the compiler failed on this shader, or passed its limit of {} s and {} "
                                     "MB; look for macros that grow without end",
                                     limits::shader_compile_seconds, limits::shader_compile_bytes >> 20U)}}};
  }
  const std::scoped_lock lock(mutex);
  if (remembered.size() == most_remembered) remembered.clear();
  return remembered[key] = from_bytes<Translation>(std::move(*bytes));
}

}  // namespace

Translation translate(ShaderStage stage, const std::string& source) {
  return forked(translate_here, stage, source);
}

Translation preprocess(const std::string& source) {
  return forked(preprocess_here, ShaderStage::fragment, source);
}

}  // namespace fxreel
