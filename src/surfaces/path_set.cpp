#include "surfaces/path_set.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

Rules rules_for_a_path(Rules rules) {
  rules.items = {2, limits::surface_corners};
  return rules;
}

}  // namespace

void Codec<PathSet>::read(const Value& value, PathSet& out, const Rules& rules, Reader& reader) {
  const Value::List* items = reader.list(value, rules.items);
  if (items == nullptr) return;
  std::vector<std::vector<Vec2>> paths;
  std::size_t corner_count = 0;
  Hasher hasher;
  for (const Value& item : *items) {
    const Reader::Step step(reader, paths.size());
    Codec<std::vector<Vec2>>::read(item, paths.emplace_back(), rules_for_a_path(rules), reader);
    corner_count += paths.back().size();
    if (corner_count > limits::surface_corners)
      return reader.error(item.where, fmt::format("this brings the paths to {} corners, and the limit is {}",
                                                  corner_count, limits::surface_corners));
    for (const Vec2 corner : paths.back()) hasher.add(corner);
    hasher.add("path");
  }
  out = {std::make_shared<const std::vector<std::vector<Vec2>>>(std::move(paths)), corner_count,
         hasher.finish()};
}

Shape Codec<PathSet>::shape(const Rules& rules) {
  return Shape::list(Codec<std::vector<Vec2>>::shape(rules_for_a_path(rules)), rules.items,
                     "a list of paths, each a list of [x, y]");
}

}  // namespace fxreel
