#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "scene/target.hpp"

namespace fxreel {

/// The built-in targets, with those of a user's file laid over them key by key. Throws input `Failure`s.
class TargetTable {
 public:
  struct Entry {
    StoreTarget target;
    Value::Object rules;  // as written, with those of its family
  };

  explicit TargetTable(const std::optional<std::filesystem::path>& users_file = std::nullopt);

  std::span<const Entry> entries() const { return entries_; }
  /// Reads `NAME[:ORIENTATION]`. Throws a usage `Failure`.
  TargetChoice choose(std::string_view text) const;

 private:
  std::optional<std::filesystem::path> users_file_;
  std::vector<Entry> entries_;
};

}  // namespace fxreel
