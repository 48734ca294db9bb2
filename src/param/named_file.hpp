#pragma once

#include <memory>
#include <string>

#include "base/text.hpp"
#include "param/table.hpp"

namespace fxreel {

/// A file that a scene names, read when the scene is, so that a bad one is a located error. `Content` has
/// `words` for the reference, and `load(InputFiles&, path)`, which throws a `Failure` with the bare reason.
template <class Content>
struct NamedFile {
  std::string name;  // as written
  std::shared_ptr<const Content> content;
};

template <class Content>
struct Codec<NamedFile<Content>> {
  static bool accepts(const Value& value) { return value.text() != nullptr; }

  static void read(const Value& value, NamedFile<Content>& out, const Rules&, Reader& reader) {
    const auto load = [&out](InputFiles& files, const std::filesystem::path& path) {
      out.content = std::make_shared<const Content>(Content::load(files, path));
    };
    if (reader.file(value, load)) out.name = replace_all(*value.text(), "\\", "/");
  }

  static Value write(const NamedFile<Content>& in, Seconds) { return in.content ? Value(in.name) : Value(); }
  static Shape shape(const Rules&) { return Shape::of(Shape::Kind::text, std::string(Content::words)); }
};

}  // namespace fxreel
