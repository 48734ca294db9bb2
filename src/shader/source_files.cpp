#include "shader/source_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "base/missing_file.hpp"
#include "base/utf8.hpp"

namespace fxreel {
namespace {

class Includer {
 public:
  explicit Includer(InputFiles& files) : files_(files) {}

  void add(const ShaderText& file) {
    const Tokens own = tokens_of(file.text, file.source);
    open_.push_back(identity_of(file.path()));
    for (std::span<const Token> rest(own); !rest.empty();) {
      const std::span<const Token> next = rest.front().opens_directive() ? directive_at(rest) : rest.first(1);
      rest = rest.subspan(next.size());
      if (next.size() == 3 && next[1] == "pragma" && next[2] == "once") {
        once_.insert(open_.back());
      } else if (next.size() > 2 && next[1] == "include") {
        include(next.subspan(2));
      } else {
        tokens.insert(tokens.end(), next.begin(), next.end());
      }
    }
    open_.pop_back();
  }

  Tokens tokens;

 private:
  static std::filesystem::path identity_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(path, ignored);
  }

  static std::filesystem::path path_of(std::span<const Token> words) {
    std::string name;
    for (const Token& word : words) {
      if (word != "<" && word != ">") name += unquoted(word);
    }
    return included_path(*words.front().where.source, name);
  }

  void include(std::span<const Token> name) {
    const Location& where = name.front().where;
    const std::filesystem::path path = path_of(name);
    // A file that is open already would be stopped by its guard.
    if (once_.contains(identity_of(path)) || std::ranges::count(open_, identity_of(path)) > 0) return;
    if (open_.size() > limits::shader_include_depth || tokens.size() + overhead_ > limits::shader_tokens) {
      refuse_shader(
          where, fmt::format("includes may go {} deep, and bring {} words and signs; this passes that limit",
                             limits::shader_include_depth, limits::shader_tokens));
    }
    overhead_ += tokens_a_file;
    std::optional<ShaderText> file;
    try {
      file = ShaderText::read(path, files_);
    } catch (const Failure& failure) {
      Tokens error = tokens_at("#error", where);
      error.back().comment =
          fmt::format("cannot read {}: {}{}", path.string(), failure.what(), hint_for_missing(path));
      tokens.insert(tokens.end(), error.begin(), error.end());
      return;
    }
    overhead_ += file->text.size() / bytes_a_token;
    add(*file);
  }

  // So that empty files and comments count too.
  static constexpr std::size_t tokens_a_file = 16;
  static constexpr std::size_t bytes_a_token = 64;

  InputFiles& files_;
  std::vector<std::filesystem::path> open_;
  std::set<std::filesystem::path> once_;
  std::size_t overhead_ = 0;  // in tokens
};

}  // namespace

ShaderText ShaderText::of(std::string_view bytes, std::shared_ptr<const Source> source) {
  if (bytes.size() > limits::shader_file_bytes)
    throw Failure(Fault::input, fmt::format("it has {} bytes, and the limit for a shader is {}", bytes.size(),
                                            limits::shader_file_bytes));
  std::optional<std::string> text = as_utf8(bytes);
  if (!text || text->find('\0') != std::string::npos)
    throw Failure(Fault::input, "it is not text; a shader is saved as UTF-8");
  return {std::move(*text), std::move(source)};
}

ShaderText ShaderText::read(const std::filesystem::path& path, InputFiles& files) {
  return of(files.bytes(path)->bytes,
            std::make_shared<const Source>(Source{path.string(), path.parent_path()}));
}

Tokens with_includes(const ShaderText& file, InputFiles& files) {
  Includer includer(files);
  includer.add(file);
  return std::move(includer.tokens);
}

std::filesystem::path included_path(const Source& source, std::string_view name) {
  constexpr std::string_view in_project = "res://";
  if (!name.starts_with(in_project)) return source.finder.find(source.folder, name);
  const std::optional<std::filesystem::path> project = godot_project_of(source.folder);
  return source.finder.find(project ? project->parent_path() : source.folder, name.substr(in_project.size()));
}

std::optional<std::filesystem::path> godot_project_of(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (std::filesystem::path above = std::filesystem::absolute(folder / ".", ignored).lexically_normal();
       above.has_relative_path(); above = above.parent_path()) {
    if (std::filesystem::is_regular_file(above / "project.godot", ignored)) return above / "project.godot";
  }
  return std::nullopt;
}

std::optional<bool> is_in_godot_3_project(const Source& source, InputFiles& files) {
  const std::optional<std::filesystem::path> project = godot_project_of(source.folder);
  if (!project) return std::nullopt;
  try {
    return files.bytes(*project)->bytes.find("config_version=5") == std::string::npos;
  } catch (const Failure& failure) {
    refuse_shader({std::make_shared<const Source>(source)},
                  fmt::format("cannot read {}: {}", project->string(), failure.what()));
  }
}

}  // namespace fxreel
