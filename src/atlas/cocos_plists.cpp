#include <pugixml.hpp>
#include <sstream>

#include "atlas/atlas_files.hpp"

namespace fxreel {

namespace {

void append_plist(pugi::xml_node parent, const Value& value) {
  if (const Value::Object* members = value.object()) {
    pugi::xml_node dictionary = parent.append_child("dict");
    for (const Member& member : *members) {
      dictionary.append_child("key").text() = member.key.c_str();
      append_plist(dictionary, member.value);
    }
  } else if (const Value::List* items = value.list()) {
    const pugi::xml_node array = parent.append_child("array");
    for (const Value& item : *items) append_plist(array, item);
  } else if (const double* number = value.number()) {
    parent.append_child(*number == std::floor(*number) ? "integer" : "real").text() =
        fmt::format("{}", *number).c_str();
  } else if (const bool* flag = value.flag()) {
    parent.append_child(*flag ? "true" : "false");
  } else {
    parent.append_child("string").text() = value.text()->c_str();
  }
}

std::string plist_of(const Value& root) {
  pugi::xml_document document;
  pugi::xml_node plist = document.append_child("plist");
  plist.append_attribute("version") = "1.0";
  append_plist(plist, root);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string braced(Vec2 pair) { return fmt::format("{{{},{}}}", pair.x + 0.0, pair.y + 0.0); }

Value cocos_frame(const Atlas::Region& region, const PixelRect& cell) {
  const Vec2 size = region.box.size().as_vector();
  const Vec2 off_center = region.box.as_rect().center() - cell.as_rect().center();
  return Value::Object{
      {"aliases", Value::List{}},
      {"spriteOffset", braced({off_center.x, -off_center.y})},
      {"spriteSize", braced(size)},
      {"spriteSourceSize", braced(cell.size().as_vector())},
      {"textureRect", fmt::format("{{{},{}}}", braced(region.place.as_rect().min), braced(size))},
      {"textureRotated", false}};
}

}  // namespace

std::vector<AtlasFile> cocos_plists(const Atlas& atlas, const AtlasNames& names) {
  std::vector<Value::Object> frames(atlas.pages.size());
  Value::Object animations;
  for (const Atlas::Entry& entry : atlas.entries) {
    const std::vector<int> ticks = entry.animation->ticks();
    Value::List order;
    for (std::size_t i = 0; i < entry.regions.size(); ++i) {
      const Atlas::Region& region = entry.regions[i];
      frames[region.page].emplace_back(region.name, cocos_frame(region, entry.animation->centered_cell()));
      order.insert(order.end(), static_cast<std::size_t>(ticks[i]), region.name);
    }
    animations.emplace_back(
        entry.animation->name,
        Value::Object{{"delay", 1 / entry.animation->ticks_a_second()}, {"frames", std::move(order)}});
  }

  std::vector<AtlasFile> files;
  Value::List sheets;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Value metadata = Value::Object{{"format", 3},
                                         {"pixelFormat", "RGBA8888"},
                                         {"premultiplyAlpha", atlas.premultiplied},
                                         {"realTextureFileName", names.image(i)},
                                         {"size", braced(atlas.pages[i].size().as_vector())},
                                         {"textureFileName", names.image(i)}};
    files.push_back({names.page(i, ".plist"),
                     plist_of(Value::Object{{"frames", std::move(frames[i])}, {"metadata", metadata}})});
    sheets.emplace_back(files.back().name);
  }
  const Value properties = Value::Object{{"format", 1}, {"spritesheets", std::move(sheets)}};
  files.push_back(
      {names.stem + "-animations.plist",
       plist_of(Value::Object{{"animations", std::move(animations)}, {"properties", properties}})});
  return files;
}

}  // namespace fxreel
