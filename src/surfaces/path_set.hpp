#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "param/table.hpp"

namespace fxreel {

/// Any number of paths without keyframes, each of two corners or more. Copies share them.
struct PathSet {
  std::shared_ptr<const std::vector<std::vector<Vec2>>> paths;  // null unless it was written
  std::size_t corner_count = 0;
  Hash hash{};

  std::span<const std::vector<Vec2>> all() const {
    return paths ? std::span(*paths) : std::span<const std::vector<Vec2>>();
  }
};

template <>
struct Codec<PathSet> {
  static bool accepts(const Value& value) { return value.list() != nullptr; }
  static void read(const Value& value, PathSet& out, const Rules& rules, Reader& reader);
  static Value write(const PathSet& in, Seconds) {
    return in.all().empty() ? Value() : Value(to_string(in.hash));
  }
  static Shape shape(const Rules& rules);
};

}  // namespace fxreel
