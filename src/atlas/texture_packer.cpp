#include "atlas/atlas_files.hpp"
#include "base/names.hpp"

namespace fxreel {

namespace {

Value size_data(PixelSize size) { return Value::Object{{"w", size.width}, {"h", size.height}}; }

Value box_data(const PixelRect& box) {
  return Value::Object{{"x", box.x}, {"y", box.y}, {"w", box.width}, {"h", box.height}};
}

Value region_data(const Atlas::Region& region, const Animation& animation, double milliseconds) {
  const Value pivot = Value::Object{{"x", animation.pivot.x / animation.cell.width},
                                    {"y", animation.pivot.y / animation.cell.height}};
  // Phaser reads either name for the pivot, and pixi only the second.
  return Value::Object{{"frame", box_data(region.place)},
                       {"rotated", false},
                       {"trimmed", region.box.size() != animation.cell},
                       {"spriteSourceSize", box_data(region.box)},
                       {"sourceSize", size_data(animation.cell)},
                       {"pivot", pivot},
                       {"anchor", pivot},
                       {"duration", milliseconds}};
}

Value effect_data(const Atlas::Entry& entry) {
  const Animation& animation = *entry.animation;
  return Value::Object{{"frameRate", animation.ticks_a_second()},
                       {"loop", animation.loops},
                       {"blend", name_of(entry.blend)},
                       {"start", animation.fps.time_of(animation.frames.front().number).seconds}};
}

/// Phaser reads all pages from one file, and pixi follows the names of the others.
void link_pages(std::vector<Value>& pages, const AtlasNames& names) {
  Value::List textures;
  Value::List others;
  for (const Value& page : pages) {
    Value::List frames;
    for (const Member& frame : *page.find("frames")->object())
      frames.emplace_back(frame.value).set("filename", frame.key);
    if (!textures.empty()) others.emplace_back(names.page(textures.size(), ".json"));
    textures.emplace_back(*page.find("meta")).set("frames", std::move(frames));
  }
  pages.front().set("textures", std::move(textures));
  pages.front().find("meta")->set("related_multi_packs", std::move(others));
}

}  // namespace

std::vector<Value> texture_packer_data(const Atlas& atlas, const AtlasNames& names) {
  std::vector<Value::Object> frames(atlas.pages.size());
  Value::Object animations;
  Value::Object effects;
  for (const Atlas::Entry& entry : atlas.entries) {
    const Animation& animation = *entry.animation;
    const std::vector<FrameNumber> starts = animation.starts();
    // Differences of rounded times, so that the durations add up.
    const auto milliseconds_at = [&](std::size_t i) {
      return std::round(1000 * animation.fps.time_of(starts[i]).seconds);
    };
    Value::List order;
    for (const Atlas::Region& region : entry.regions) {
      frames[region.page].emplace_back(
          region.name,
          region_data(region, animation, milliseconds_at(order.size() + 1) - milliseconds_at(order.size())));
      order.emplace_back(region.name);
    }
    animations.emplace_back(animation.name, std::move(order));
    effects.emplace_back(animation.name, effect_data(entry));
  }

  std::vector<Value> pages(atlas.pages.size());
  for (std::size_t i = 0; i < pages.size(); ++i) {
    pages[i].set("frames", std::move(frames[i]));
    if (i == 0) pages[i].set("animations", animations);
    pages[i].set("meta",
                 Value::Object{{"app", "fxreel"},
                               {"version", "1.0"},
                               {"image", names.image(i)},
                               {"format", atlas.transparency == Transparency::opaque ? "RGB888" : "RGBA8888"},
                               {"size", size_data(atlas.pages[i].size())},
                               {"scale", fmt::format("{}", names.scale)}});
  }
  if (pages.size() > 1) link_pages(pages, names);

  Value& meta = *pages.front().find("meta");
  const Value rate = *effects.front().value.find("frameRate");
  if (std::ranges::all_of(effects,
                          [&rate](const Member& each) { return *each.value.find("frameRate") == rate; }))
    meta.set("frameRate", rate);
  if (atlas.premultiplied) meta.set("premultipliedAlpha", true);
  meta.set("effects", std::move(effects));
  return pages;
}

}  // namespace fxreel
