#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "param/reader.hpp"
#include "shader/shader_file.hpp"
#include "shader/shadertoy_pass.hpp"

namespace fxreel {

// A Shadertoy shader in files. Its tabs are named by the scene, by their files' names, or by the `#iChannel0`
// lines of Visual Studio Code's Shader Toy.
namespace {

/// A file's name as "what it belongs to" and "which tab": "Lava - Buffer A" is "lava" and "A". The tab is
/// "image", "common", a letter, or empty.
std::pair<std::string, std::string> owner_and_tab(const std::filesystem::path& file) {
  std::string stem = lower_case(file.stem().string());
  std::erase_if(stem,
                [](char letter) { return std::string_view(" _-.").find(letter) != std::string_view::npos; });
  const auto before = [&stem](std::string_view end) { return stem.substr(0, stem.size() - end.size()); };
  for (const std::string tab : {"image", "common"}) {
    if (stem.ends_with(tab)) return {before(tab), tab};
  }
  for (const char letter : {'A', 'B', 'C', 'D'}) {
    for (const std::string_view word : {"buffer", "buf"}) {
      if (const std::string end = lower_case(fmt::format("{}{}", word, letter)); stem.ends_with(end))
        return {before(end), std::string(1, letter)};
    }
  }
  return {};
}

/// By their tabs, itself among them. Empty unless one is an image.
std::map<std::string, std::filesystem::path> tabs_beside(const std::filesystem::path& file) {
  const auto [owner, own_tab] = owner_and_tab(file);
  std::map<std::string, std::filesystem::path> tabs;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(file.parent_path() / ".", error);
       !own_tab.empty() && !error && entry != end(entry); entry.increment(error)) {
    const std::filesystem::path other = file.parent_path() / entry->path().filename();
    const auto [its_owner, tab] = owner_and_tab(other);
    if (!tab.empty() && its_owner == owner && other.extension() == file.extension() &&
        (!tabs.contains(tab) || other < tabs[tab]))
      tabs[tab] = other;
  }
  return tabs.contains("image") ? tabs : decltype(tabs)();
}

/// What `#iKeyboard` declares, with no key ever down.
Tokens idle_keyboard(const Tokens& code, const Location& where) {
  std::string macros;
  for (const std::string_view state : {"Down", "Pressed", "Released", "Toggled"})
    macros += fmt::format("#define isKey{}(key) false\n", state);
  for (const Token& token : code) {
    if (token.text.starts_with("Key_")) macros += fmt::format("#define {} 0\n", token.text);
  }
  return tokens_at(macros, where);
}

class PassGatherer {
 public:
  PassGatherer(ShaderParts parts, InputFiles& files) : parts_(std::move(parts)), files_(files) {}

  std::vector<ShadertoyPass> run(ShaderFile image) && {
    if (!parts_.common && parts_.buffers.empty() && owner_and_tab(image.text.path()).second == "image")
      take_tabs_beside(image.text);
    for (const auto& [name, text] : parts_.buffers) {
      buffers_[text.path().lexically_normal()] = name;
      // Where nothing says which channel has what, the first has the first buffer, and so on.
      wiring_[fmt::format("iChannel{}", wiring_.size())].picture = buffer_picture(name);
    }
    for (const auto& [name, text] : parts_.buffers) add({text, with_includes(text, files_), files_}, name);
    buffers_.emplace(image.text.path().lexically_normal(), "image");
    add_own_buffers(image);
    add(std::move(image), "image");
    if (!is_image_read_) passes_.back().buffer.clear();
    return std::move(passes_);
  }

 private:
  ShaderText read(const std::filesystem::path& path, const Location& where) const try {
    return ShaderText::read(path, files_);
  } catch (const Failure& failure) {
    refuse_shader(where, fmt::format("cannot read {}: {}", path.string(), failure.what()));
  }

  void take_tabs_beside(const ShaderText& image) {
    for (const auto& [tab, path] : tabs_beside(image.path())) {
      if (tab == "common") parts_.common = read(path, {image.source});
      if (tab.size() == 1) parts_.buffers.emplace(tab, read(path, {image.source}));
    }
  }

  /// glslViewer runs a file again with `BUFFER_0` defined for `u_buffer0`, and GLSL Sandbox has `backbuffer`.
  void add_own_buffers(const ShaderFile& image) {
    if (find_token(image.tokens, "backbuffer") != nullptr)
      wiring_["backbuffer"].picture = picture_of_buffer("image");
    std::vector<std::string> names;
    for (const auto& [macro, uniform] :
         {std::pair("DOUBLE_BUFFER_", "u_doubleBuffer"), {"BUFFER_", "u_buffer"}}) {
      for (std::size_t i = 0;
           i < limits::shader_passes && find_token(image.tokens, uniform + std::to_string(i)) != nullptr;
           ++i) {
        if (find_token(image.tokens, macro + std::to_string(i)) != nullptr)
          wiring_[uniform + std::to_string(i)].picture =
              buffer_picture(names.emplace_back(macro + std::to_string(i)));
      }
    }
    for (const std::string& name : names) {
      Tokens tokens = tokens_at("#define " + name, image.place_of(name));
      tokens.insert(tokens.end(), image.tokens.begin(), image.tokens.end());
      add({image.text, std::move(tokens), files_}, name);
    }
  }

  /// After the passes that its channels name.
  void add(ShaderFile file, const std::string& buffer) {
    ShadertoyPass pass{
        .buffer = buffer,
        .entry = file.place_of(find_token(file.tokens, "mainImage") != nullptr ? "mainImage" : "main")};
    pass.channels = wiring_;
    Tokens all = parts_.common ? with_includes(*parts_.common, files_) : Tokens();
    all.insert(all.end(), file.tokens.begin(), file.tokens.end());
    for (std::span<const Token> rest(all); !rest.empty();) {
      const std::span<const Token> line = rest.front().opens_directive() ? directive_at(rest) : rest.first(1);
      rest = rest.subspan(line.size());
      const std::string word = line.size() > 1 ? line[1].text : "";
      if (word.starts_with("iChannel") && line.size() > 2) {
        read_channel(line.subspan(2), pass.channels[word], buffer);
      } else if (word == "iUniform" && line.size() > 3) {
        read_uniform(line.subspan(2), pass);
      } else if (word == "iKeyboard") {
        std::ranges::move(idle_keyboard(all, line.front().where), std::back_inserter(pass.tokens));
      } else if (word != "StrictCompatibility" && word != "iFirstPersonControls") {
        pass.tokens.insert(pass.tokens.end(), line.begin(), line.end());
      }
    }
    passes_.push_back(std::move(pass));
  }

  /// `"file://wall.png"`, or `::WrapMode "Repeat"`.
  void read_channel(std::span<const Token> words, ShadertoyPass::Channel& channel,
                    const std::string& own_buffer) {
    std::string value = unquoted(words.back());
    if (words.size() > 1) {
      if (find_token(words, "WrapMode") != nullptr)
        channel.wrap = value == "Repeat" ? Wrap::repeat : value == "Mirror" ? Wrap::mirror : Wrap::clamp;
      if (find_token(words, "MinFilter") != nullptr)
        channel.sampling = value.find("Mip") != std::string::npos ? Sampling::mipmap
                           : value == "Nearest"                   ? Sampling::nearest
                                                                  : Sampling::linear;
      return;
    }
    constexpr std::string_view local = "file://";
    if (value.starts_with(local)) value.erase(0, local.size());
    Value name = value;
    name.where = words.back().where;
    if (value.find("://") != std::string::npos || value.find("{}") != std::string::npos) {
      channel.picture = {};  // nothing is fetched, and a cube's six faces are not read
    } else if (value == "self") {
      channel.picture = picture_of_buffer(own_buffer);
    } else if (const std::filesystem::path path = path_named_by(name);
               std::ranges::count(shader_endings(), lower_case(path.extension().string())) > 0) {
      channel.picture = picture_of_buffer(buffer_of(path, name.where));
    } else {
      channel.picture = std::move(name);
    }
  }

  Value picture_of_buffer(const std::string& name) {
    is_image_read_ = is_image_read_ || name == "image";
    return buffer_picture(name);
  }

  std::string buffer_of(const std::filesystem::path& path, const Location& where) {
    if (const auto known = buffers_.find(path.lexically_normal()); known != buffers_.end())
      return known->second;
    if (buffers_.size() >= limits::shader_passes)
      refuse_shader(where, fmt::format("a shader may have {} passes, and this passes that limit",
                                       limits::shader_passes));
    std::string name = replace_all(path.stem().string(), ".", "_");
    while (std::ranges::any_of(buffers_, [&name](const auto& other) { return other.second == name; }))
      name += '_';
    buffers_[path.lexically_normal()] = name;
    const ShaderText text = read(path, where);
    add({text, with_includes(text, files_), files_}, name);
    return name;
  }

  /// `float height = 8.0 in { 0.1, 15.0 } step 0.1`.
  static void read_uniform(std::span<const Token> words, ShadertoyPass& pass) {
    const auto end =
        std::ranges::find_if(words, [](const Token& word) { return word == "in" || word == "step"; });
    std::vector<double> range = numbers_in({end, std::ranges::find(words, "step", &Token::text)});
    if (range.size() >= 2) pass.uniform_ranges[words[1].text] = std::move(range);
    const Tokens frame = tokens_at("uniform ;", words.front().where);
    pass.tokens.push_back(frame.front());
    for (Token word : std::span(words.begin(), end)) {
      word.in_directive = false;
      if (word == "color3") word.text = "vec3";
      pass.tokens.push_back(std::move(word));
    }
    pass.tokens.push_back(frame.back());
  }

  ShaderParts parts_;
  InputFiles& files_;
  std::map<std::filesystem::path, std::string> buffers_;
  std::map<std::string, ShadertoyPass::Channel> wiring_;  // that every pass starts with
  std::vector<ShadertoyPass> passes_;
  bool is_image_read_ = false;
};

}  // namespace

bool is_shadertoy_part(const std::filesystem::path& file) {
  return owner_and_tab(file).second != "image" && !tabs_beside(file).empty();
}

void read_shadertoy(ShaderFile file, const ShaderParts& parts, UserShader& shader) {
  InputFiles& files = file.files;
  link_shadertoy_passes(PassGatherer(parts, files).run(std::move(file)), shader);
}

}  // namespace fxreel
