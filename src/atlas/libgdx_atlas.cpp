#include "atlas/atlas_files.hpp"

namespace fxreel {

AtlasFile libgdx_atlas(const Atlas& atlas, const AtlasNames& names) {
  std::vector<std::string> pages(atlas.pages.size());
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const PixelSize size = atlas.pages[i].size();
    pages[i] = fmt::format("\n{}\nsize: {}, {}\nformat: RGBA8888\nfilter: Linear, Linear\nrepeat: none\n{}",
                           names.image(i), size.width, size.height, atlas.premultiplied ? "pma: true\n" : "");
  }
  for (const Atlas::Entry& entry : atlas.entries) {
    // The format has no escapes, and takes a line with a colon for a field.
    std::string name = entry.animation->name;
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter == ':' || letter < ' '; }, '_');
    const PixelRect cell = entry.animation->centered_cell();
    const std::vector<int> ticks = entry.animation->ticks();
    int index = 0;
    for (std::size_t i = 0; i < entry.regions.size(); ++i) {
      const Atlas::Region& region = entry.regions[i];
      const PixelRect& box = region.box;
      for (int tick = 0; tick < ticks[i]; ++tick) {
        pages[region.page] += fmt::format(
            "{}\n  rotate: false\n  xy: {}, {}\n  size: {}, {}\n  orig: {}, {}\n  offset: {}, {}\n  index: "
            "{}\n",
            name, region.place.x, region.place.y, box.width, box.height, cell.width, cell.height,
            box.x - cell.x, cell.y + cell.height - box.y - box.height, index++);
      }
    }
  }
  AtlasFile file{names.stem + ".atlas"};
  for (const std::string& page : pages) file.bytes += page;
  return file;
}

}  // namespace fxreel
