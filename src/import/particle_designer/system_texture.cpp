#include "import/particle_designer/system_texture.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/missing_file.hpp"
#include "base/text.hpp"
#include "import/formats/fields.hpp"
#include "media/image/data_url.hpp"
#include "media/image/image_reader.hpp"
#include "media/image/packed_bytes.hpp"

namespace fxreel {
namespace {

bool has_text(const Value* value) {
  return value != nullptr && value->text() != nullptr && !trimmed(*value->text()).empty();
}

Value embedded_texture(const Value& data) {
  try {
    std::string bytes = from_base64(*data.text());
    if (looks_packed(bytes)) bytes = unpacked(bytes, limits::embedded_image_bytes);
    decode_image(bytes);
    return located(data_url("application/octet-stream", bytes), data.where);
  } catch (const Failure& failure) {
    refuse_at(data.where,
              fmt::format(
                  "cannot read the embedded texture: {}; export the effect again, or put its image beside it",
                  failure.what()));
  }
}

/// Files often keep a folder from their author's machine, which the game drops.
Value without_folder(const Value& name) {
  return located(name.text()->substr(name.text()->find_last_of("/\\") + 1), name.where);
}

/// Null if there is no such file. `problem` gets why one that is there cannot be used.
Value texture_beside(const Value& name, InputFiles& files, std::string& problem) {
  for (const Value& choice : {without_folder(name), name}) {
    try {
      files.bytes(path_named_by(choice));
    } catch (const Failure&) {
      continue;
    }
    try {
      files.texture(path_named_by(choice));
      return choice;
    } catch (const Failure& failure) {
      problem = fmt::format("cannot read {}: {}", path_named_by(choice).string(), failure.what());
    }
  }
  return {};
}

}  // namespace

Value texture_of(SystemKeys& keys, const ImportContext& context) {
  const Value* name = keys.find("textureFileName");
  const Value* data = keys.find("textureImageData");
  std::string problem;
  if (has_text(name)) {
    if (Value beside = texture_beside(*name, context.files, problem); !beside.is_null()) return beside;
  }
  if (has_text(data)) {
    if (!problem.empty()) context.warn(name->where, problem + "; the embedded texture is used");
    return embedded_texture(*data);
  }
  if (!problem.empty()) refuse_at(name->where, problem);
  std::string hint = has_text(name) ? hint_for_missing(path_named_by(without_folder(*name))) : "";
  if (has_text(name) && hint.empty()) hint = hint_for_missing(path_named_by(*name));
  context.warn(
      keys.place_of("textureFileName"),
      fmt::format("{}, so a soft disc stands in{}",
                  has_text(name)
                      ? fmt::format("the texture {} is neither beside this file nor embedded", summary(*name))
                      : "this file has no texture",
                  hint));
  return {};
}

}  // namespace fxreel
