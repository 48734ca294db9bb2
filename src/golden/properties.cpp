#include "golden/properties.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/utf8.hpp"

namespace fxreel {
namespace {

using Lines = std::vector<std::string>;
using Properties = FileProperties::mapped_type;

constexpr std::string_view hash_prefix = "hash:";

bool is_hashed(const std::string& kept) { return kept.starts_with(hash_prefix); }

std::string shown(const std::string& kept) {
  return is_hashed(kept) ? "a long value" : kept.empty() ? "nothing" : kept;
}

void compare_owner(const std::string& prefix, const Properties& recorded, const Properties& now,
                   Lines& lines) {
  for (const auto& [name, value] : now) {
    const auto before = recorded.find(name);
    if (before == recorded.end()) {
      lines.push_back(
          fmt::format("{}{} added{}", prefix, name, is_hashed(value) ? "" : ", as " + shown(value)));
    } else if (before->second != value && is_hashed(before->second) && is_hashed(value)) {
      lines.push_back(fmt::format("{}{} changed", prefix, name));
    } else if (before->second != value) {
      lines.push_back(
          fmt::format("{}{} changed from {} to {}", prefix, name, shown(before->second), shown(value)));
    }
  }
  for (const auto& [name, value] : recorded) {
    if (!now.contains(name))
      lines.push_back(
          fmt::format("{}{} removed{}", prefix, name, is_hashed(value) ? "" : "; it was " + shown(value)));
  }
}

void compare_file(const std::string& file, const FileProperties& recorded, const FileProperties& now,
                  Lines& lines) {
  const auto prefix = [&file](const std::string& owner) {
    return owner.empty() ? file + ": " : fmt::format("{}: {}: ", file, owner);
  };
  for (const auto& [owner, properties] : now) {
    if (const auto before = recorded.find(owner); before != recorded.end()) {
      compare_owner(prefix(owner), before->second, properties, lines);
    } else {
      lines.push_back(prefix(owner) + "added");
    }
  }
  for (const auto& owner : recorded) {
    if (!now.contains(owner.first)) lines.push_back(prefix(owner.first) + "removed");
  }
}

}  // namespace

std::string kept_property(const std::string& text) {
  constexpr std::size_t longest = 64;  // a colour's four channels fit
  const bool is_plain =
      text.size() <= longest && text.find_first_of("\r\n") == std::string::npos && !is_hashed(text);
  if (is_plain) return valid_utf8(text);
  std::string without_returns = text;
  std::erase(without_returns, '\r');
  return fmt::format("{}{}", hash_prefix, to_string(Hasher().add(without_returns).finish()));
}

Lines changed_properties(const PropertyRecords& recorded, const PropertyRecords& now) {
  constexpr std::size_t most_lines = 20;
  Lines lines;
  for (const auto& [file, owners] : now) {
    if (const auto before = recorded.find(file); before != recorded.end())
      compare_file(file, before->second, owners, lines);
  }
  if (lines.size() > most_lines) {
    lines[most_lines - 1] = fmt::format("and {} more changes to properties", lines.size() - most_lines + 1);
    lines.resize(most_lines);
  }
  return lines;
}

bool says_the_same(const std::string& file, const PropertyRecords& recorded, const PropertyRecords& now) {
  return recorded.contains(file) && now.contains(file) && recorded.at(file) == now.at(file);
}

}  // namespace fxreel
