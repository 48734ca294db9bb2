#include "shading/shader_use.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "param/data_address.hpp"
#include "shader/shader_file.hpp"
#include "shading/input_parameters.hpp"
#include "world/loop_fit.hpp"

namespace fxreel {
namespace {

constexpr std::string_view built_in_folder = "presets/shaders/";

std::vector<std::string> built_in_shader_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(built_in_folder))
      names.push_back(std::filesystem::path(file.path).stem().string());
  }
  return names;
}

/// Its lines count from its own start, and its includes are found from the file that holds it.
ShaderText embedded_text(const Value& address, InputFiles& files) {
  Source source{shown_file_name(*address.text())};
  if (const Source* holder = address.where.source.get())
    source = {fmt::format("{}::{}", holder->name, source.name), holder->folder, holder->fault};
  return ShaderText::of(files.bytes(*address.text())->bytes,
                        std::make_shared<const Source>(std::move(source)));
}

/// With an address's label in its place.
Value without_address(Value image) {
  Value& name = image.find("file") != nullptr ? *image.find("file") : image;
  if (holds_data_address(name)) name = shown_file_name(*name.text());
  return image;
}

/// A file or, if there is none of that name, a built-in shader.
std::optional<ShaderText> text_named_by(const Value& name, Reader& reader) {
  std::optional<ShaderText> text;
  reader.file(name, [&](InputFiles& files, const std::filesystem::path& path) {
    if (holds_data_address(name)) {
      text = embedded_text(name, files);
      return;
    }
    const std::string built_in = fmt::format("{}{}.glsl", built_in_folder, *name.text());
    std::error_code ignored;
    const bool is_file = !(name.where.source && name.where.source->is_built_in()) &&
                         std::filesystem::is_regular_file(path, ignored);
    if (is_file || std::ranges::count(built_in_shader_names(), *name.text()) == 0) {
      if (const std::string hint = suggestion(*name.text(), built_in_shader_names());
          !is_file && !hint.empty() && !path.has_extension())
        throw Failure(Fault::input, "there is no such file or built-in shader" + hint);
      text = ShaderText::read(path, files);
      return;
    }
    files.note_built_in(built_in);
    text = ShaderText::of(embedded_file(built_in), std::make_shared<const Source>(Source{built_in}));
  });
  return text;
}

/// Null after an error.
std::shared_ptr<const UserShader> shader_named_in(const Value& written, Reader& reader) {
  const std::size_t errors_before = reader.error_count();
  const auto text_at = [&reader](const Value& object, std::string_view key) {
    const Reader::Step step(reader, key);
    const Value* name = object.find(key);
    return name != nullptr && name->text() != nullptr ? text_named_by(*name, reader) : std::nullopt;
  };
  const std::optional<ShaderText> main = text_at(written, "file");
  ShaderParts parts{text_at(written, "common")};
  if (const Value* buffers = written.find("buffers"); buffers != nullptr && buffers->object() != nullptr) {
    const Reader::Step step(reader, "buffers");
    for (const Member& buffer : *buffers->object()) {
      if (std::optional<ShaderText> text = text_at(*buffers, buffer.key))
        parts.buffers.emplace(buffer.key, std::move(*text));
    }
  }
  if (!main || reader.error_count() > errors_before) return nullptr;
  std::shared_ptr<const UserShader> shader;
  reader.file(*written.find("file"), [&](InputFiles& files, const std::filesystem::path& /*path*/) {
    try {
      shader = std::make_shared<const UserShader>(load_shader(*main, parts, files));
    } catch (const InvalidInput& invalid) {
      reader.report(invalid.diagnostics());
    }
  });
  return shader;
}

/// From "2026-12-31 18:30:00", of which the time may be left out.
std::optional<Seconds> seconds_since_1970(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return std::string_view(" T:/").find(letter) != std::string_view::npos; }, '-');
  const std::vector<std::string_view> words = split(text, '-');
  constexpr std::array most{9999, 12, 31, 23, 59, 59};
  std::array<unsigned, most.size()> parts{};
  if (words.size() < 3 || words.size() > parts.size() || words.front().size() != 4) return std::nullopt;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<std::int64_t> number = parse_integer(words[i]);
    if (!number || *number > most.at(i)) return std::nullopt;
    parts.at(i) = static_cast<unsigned>(*number);
  }
  const std::chrono::year_month_day day{std::chrono::year(static_cast<int>(parts[0])),
                                        std::chrono::month(parts[1]), std::chrono::day(parts[2])};
  if (!day.ok()) return std::nullopt;
  return std::chrono::duration<double>(std::chrono::sys_days(day).time_since_epoch()).count() +
         (parts[3] * 60 + parts[4]) * 60 + parts[5];
}

template <class Source>
bool shows(const ShaderInputs::Bound& bound) {
  const auto* input = std::get_if<ImageInput>(&bound.value);
  return input != nullptr && std::holds_alternative<Source>(input->source);
}

/// The inputs that take the pictures of an effect or a transition, in order, if nothing else is set.
std::vector<std::size_t> subjects_of(const UserShader& shader, const Value* written) {
  std::vector<std::size_t> subjects;
  const bool names_them = std::ranges::any_of(shader.inputs, &ShaderInput::is_subject);
  for (std::size_t i = 0; i < shader.inputs.size(); ++i) {
    const ShaderInput& input = shader.inputs[i];
    const bool is_free = input.is_used && input.picture.is_null() &&
                         (written == nullptr || written->find(input.name) == nullptr);
    if (names_them ? input.is_subject : input.kind == InputKind::image && is_free) subjects.push_back(i);
  }
  std::stable_partition(subjects.begin(), subjects.end(),
                        [&shader](std::size_t i) { return shader.inputs[i].name != "endImage"; });
  return subjects;
}

/// The scene's sound, or one of the two sample pictures.
Value stand_in_for(const ShaderInput& input, bool is_second) {
  if (input.kind != InputKind::image) return true;
  return is_second ? "sample_2" : "sample";
}

}  // namespace

std::vector<double> ShaderInputs::numbers_at(std::size_t index, Seconds time, Seconds event_length) const {
  const auto* numbers = std::get_if<NumberInput>(&all[index].value);
  return numbers != nullptr ? numbers->at(time, event_length) : shader->inputs[index].initial;
}

void Codec<ShaderInputs>::read(const Value& value, ShaderInputs& /*out*/, const Rules& /*rules*/,
                               Reader& reader) {
  if (value.object() == nullptr) reader.mismatch(value, "an object");
}

Value Codec<ShaderInputs>::write(const ShaderInputs& in, Seconds time) {
  Value::Object members;
  for (std::size_t i = 0; i < in.all.size(); ++i) {
    const ShaderInput& input = in.shader->inputs[i];
    if (in.all[i].written.is_null()) continue;
    if (input.is_image()) {
      members.emplace_back(input.name, in.all[i].written);
    } else if (const std::vector<double> numbers = in.numbers_at(i, time, in.tick);
               numbers != input.initial || i == in.shader->progress()) {
      members.emplace_back(input.name, written_as(input.kind, numbers));
    }
  }
  std::ranges::sort(members, {}, &Member::key);
  return members;
}

void Codec<ShaderInputs>::find_keyframes(ShaderInputs& in, const std::string& key, KeyframedList& found) {
  for (std::size_t i = 0; i < in.all.size(); ++i) {
    if (auto* numbers = std::get_if<NumberInput>(&in.all[i].value))
      numbers->find_keyframes(key + "." + in.shader->inputs[i].name, found);
  }
}

Shape Codec<ShaderInputs>::shape(const Rules& rules) {
  return Codec<std::map<std::string, Value>>::shape(rules);
}

void ShaderUse::describe(Table& table) {
  table
      .add("file", file,
           "A shader for gl-transitions, ISF, Shadertoy, Godot or a plain `main`, or a built-in one.")
      .required();
  table
      .add("inputs", inputs,
           "By the names that it gives them: values, keyframes, or for an image a file or `{\"layer\": "
           "NAME}`.")
      .otherwise("its own");
  table.add("common", common, "A file that stands before each pass of a Shadertoy shader.").otherwise("none");
  table.add("buffers", buffers, "The files of a Shadertoy shader's buffers, as `{\"A\": FILE}`.")
      .otherwise("none");
  table.add("alpha", alpha, "How the alpha that it gives is meant.").otherwise("its convention's");
  table.add("speed", speed, "How fast its clock runs.").within(-1000, 1000);
  table.add("time", time, "What its clock reads, in place of a `speed`.")
      .unit(Unit::seconds)
      .otherwise("the time since its start");
  table.add("period", period, "After how long on its clock it repeats itself, so that it can loop.")
      .unit(Unit::seconds)
      .within(0.001, limits::seconds)
      .otherwise("none");
  table
      .add("tick_rate", tick_rate,
           "How often its frame counter counts and its feedback runs, whatever the fps.")
      .unit(Unit::per_second)
      .within(1, limits::fps);
  table.add("date", date, "What its calendar reads when its clock reads 0.");
  table
      .add("time_limit", time_limit,
           "How long one pass may take for each million pixels, and for fewer, before it is stopped.")
      .unit(Unit::seconds)
      .within(0.1, limits::seconds)
      .unhashed();
  table.then(std::bind_front(&ShaderUse::load, this));
}

void ShaderUse::load(const Value& written, Reader& reader) {
  reader.shader_links().has_shaders = true;
  Findings findings(reader, written);
  const std::optional<Seconds> start = seconds_since_1970(date);
  if (!start)
    findings.error("date", fmt::format(R"(expected a date such as "2026-12-31 18:30:00", found "{}")", date));
  date_seconds = start.value_or(0);
  file = shown_file_name(file);
  inputs = {.shader = shader_named_in(written, reader), .tick = 1 / tick_rate};
  if (!inputs.shader) return;
  if (role == ShaderRole::material && !shader().buffers.empty())
    findings.error("file", "a shader with buffers cannot be a material; use it as a layer or an effect");
  {
    const Reader::Step step(reader, "inputs");
    bind_inputs(written.find("inputs"), reader);
  }
  if (has_feedback() && reads_screen())
    findings.error("inputs", R"(a shader with feedback cannot read the "screen"; use it as an effect)");
}

void ShaderUse::bind_inputs(const Value* written, Reader& reader) {
  const std::vector<ShaderInput>& declared = shader().inputs;
  inputs.all.resize(declared.size());
  reader.shader_links().inputs[reader.path()] = parameters_of(shader());
  std::vector<std::string> names;
  for (const ShaderInput& input : declared) {
    if (!input.is_fixed) names.push_back(input.name);
  }
  for (const Member& member :
       written != nullptr && written->object() != nullptr ? *written->object() : Value::Object()) {
    const Reader::Step step(reader, member.key);
    if (std::ranges::count(names, member.key) == 0) {
      reader.error(member.where,
                   fmt::format("{} has no such input{}", file,
                               names.empty() ? ", nor any other" : suggestion_or_choices(member.key, names)));
      continue;
    }
    const std::size_t index = *shader().input_called(member.key);
    ShaderInputs::Bound& bound = inputs.all[index];
    bound.written = without_address(member.value);
    if (declared[index].is_image()) {
      bound.value = ImageInput::read(member.value, declared[index], shader(), reader);
      if (!declared[index].is_used) reader.warning(member.where, file + " never reads this image");
      if (role == ShaderRole::layer && shows<ImageInput::Subject>(bound))
        reader.error(
            member.value.where,
            R"(only an effect or a transition has a "source"; what is behind a layer is the "screen")");
    } else {
      bound.value = NumberInput(declared[index], member.value, reader);
    }
  }
  bind_unset_images(subjects_of(shader(), written), reader);
}

void ShaderUse::bind_unset_images(const std::vector<std::size_t>& subjects, Reader& reader) {
  const std::vector<ShaderInput>& declared = shader().inputs;
  const std::size_t given = role == ShaderRole::transition ? 2 : role == ShaderRole::layer ? 0 : 1;
  for (std::size_t i = 0, samples = 0; i < declared.size(); ++i) {
    const ShaderInput& input = declared[i];
    if (!input.is_used && input.is_image()) inputs.all[i].value = {};
    if (!input.is_used || !input.is_image() || image(i) != nullptr) continue;
    const auto number = static_cast<std::size_t>(std::ranges::find(subjects, i) - subjects.begin());
    const Reader::Step step(reader, input.name);
    if (number < std::min(given, subjects.size())) {
      inputs.all[i].value = ImageInput{ImageInput::Subject{number}, input.sampling, input.wrap};
    } else if (!input.picture.is_null()) {
      inputs.all[i].value = ImageInput::read(input.picture, input, shader(), reader);
    } else {
      const bool is_second = (number < subjects.size() ? number : subjects.size() + samples++) % 2 == 1;
      inputs.all[i].value = ImageInput::read(stand_in_for(input, is_second), input, shader(), reader);
    }
  }
}

std::size_t ShaderUse::subject_count() const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < inputs.all.size(); ++i) {
    if (const auto* subject =
            image(i) != nullptr ? std::get_if<ImageInput::Subject>(&image(i)->source) : nullptr)
      count = std::max(count, subject->number + 1);
  }
  return count;
}

bool ShaderUse::lasts(std::size_t buffer) const {
  if (!shader().buffers[buffer].is_persistent) return false;
  for (const ShaderPass& pass : shader().passes) {
    for (const std::size_t input : pass.images) {
      const auto* read = std::get_if<ImageInput::Buffer>(&image(input)->source);
      if (read != nullptr && read->index == buffer) return true;
    }
    if (pass.target == buffer) break;
  }
  return false;
}

bool ShaderUse::has_feedback() const {
  for (std::size_t i = 0; i < shader().buffers.size(); ++i) {
    if (lasts(i)) return true;
  }
  return false;
}

bool ShaderUse::reads_screen() const { return std::ranges::any_of(inputs.all, shows<ImageInput::Screen>); }

void ShaderUse::fit_to_loop(LoopFit& fit) {
  if (has_feedback()) return fit.refuse("its shader builds on its own earlier pictures");
  if (time || speed == 0) return;
  if (std::ranges::any_of(inputs.all, shows<MediaFile>))
    return fit.refuse("its shader plays a file; give it a video layer instead");
  if (!shader().reads_time()) return;
  if (!period) return fit.refuse(R"(its shader reads the time; if it repeats itself, give its "period")");
  const double fitted = LoopFit::whole(speed * fit.period() / *period) * *period / fit.period();
  fit.report_rounding("speed", speed, fitted, Unit::none);
  speed = fitted;
}

Value::Object ShaderUse::inspect(Seconds key_time) const {
  Value::Object values;
  Value::Object kinds;
  for (std::size_t i = 0; i < inputs.all.size(); ++i) {
    const ShaderInput& input = shader().inputs[i];
    const Value& written = inputs.all[i].written;
    if (input.is_fixed || (!input.is_used && written.is_null() && (input.is_image() || input.is_in_points)))
      continue;
    const bool has_progress = role == ShaderRole::effect || role == ShaderRole::transition;
    if (has_progress && i == shader().progress() && written.is_null()) continue;  // it is given that
    const bool is_given = shows<ImageInput::Subject>(inputs.all[i]);
    values.emplace_back(input.name, !input.is_image()
                                        ? written_as(input.kind, inputs.numbers_at(i, key_time, inputs.tick))
                                    : is_given          ? "source"
                                    : written.is_null() ? input.picture
                                                        : written);
    kinds.emplace_back(input.name, words_for(input));
  }
  return {{"convention", name_of(shader().convention)},
          {"passes", shader().passes.size()},
          {"feedback", has_feedback()},
          {"inputs", std::move(values)},
          {"takes", std::move(kinds)}};
}

void Codec<ShaderUse>::read(const Value& value, ShaderUse& out, const Rules& rules, Reader& reader) {
  Value object = value.text() != nullptr ? Value::Object{{"file", value, value.where}} : value;
  object.where = value.where;
  RecordCodec::read(object, out, rules, reader);
}

Shape Codec<ShaderUse>::shape(const Rules& rules) {
  return Shape::either({Shape::of(Shape::Kind::text, "a shader's file"), RecordCodec::shape(rules)});
}

Value::Object with_material(Value::Object facts, const std::optional<ShaderUse>& material, Seconds key_time) {
  if (material) facts.emplace_back("shader", material->inspect(key_time));
  return facts;
}

}  // namespace fxreel
