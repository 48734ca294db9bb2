#include "import/formats/plist.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "import/formats/fields.hpp"

namespace fxreel {
namespace {

Value::Object members_of_dict(const XmlElement& dict) {
  Value::Object members;
  for (std::size_t i = 0; i < dict.children.size(); i += 2) {
    const XmlElement& key = dict.children[i];
    if (key.name != "key") refuse_at(key.where(), fmt::format("expected <key>, found <{}>", key.name));
    if (i + 1 == dict.children.size() || dict.children[i + 1].name == "key")
      refuse_at(key.where(), fmt::format("the key {} has no value", summary(key.text)));
    members.emplace_back(std::string(trimmed(key.text)), plist_from(dict.children[i + 1]), key.where());
  }
  return members;
}

}  // namespace

Value plist_from(const XmlElement& root) {
  if (root.name == "plist" && !root.children.empty()) return plist_from(root.children.front());
  Value value = root.text;  // numbers too, which files write as <real>, <integer> or <string> alike
  if (root.name == "true" || root.name == "false") value = root.name == "true";
  if (root.name == "dict") value = members_of_dict(root);
  if (root.name == "array") {
    value = Value::List{};
    for (const XmlElement& item : root.children) value.list()->push_back(plist_from(item));
  }
  value.where = root.where();
  return value;
}

Value pex_from(const XmlElement& root) {
  Value::Object members;
  for (const XmlElement& setting : root.children) {
    for (const Member& attribute : *setting.attributes.object()) {
      std::string key = attribute.key == "value" ? setting.name : setting.name + attribute.key;
      if (lower_case(key) == "texturename") key = "textureFileName";
      if (lower_case(key) == "texturedata") key = "textureImageData";
      members.emplace_back(std::move(key), attribute.value, setting.where());
    }
    if (setting.attributes.object()->empty())
      members.emplace_back(setting.name, located(setting.text, setting.where()), setting.where());
  }
  return located(std::move(members), root.where());
}

}  // namespace fxreel
