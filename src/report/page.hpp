#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "param/value.hpp"

namespace fxreel {

/// An embedded HTML file that stands alone: each `/*INCLUDE path*/` in it becomes that embedded file, and
/// `/*DATA*/` the data.
std::string standalone_page(std::string_view html_file, const Value& data);

/// One of a page's files whose name a file of the user's may have too.
struct PageFile {
  std::string_view name;
  std::string_view mark;  // a text near the start of every such file that we write
  std::string_view kind;  // "gallery"

  /// Whether a folder has a file of this name that we did not write.
  bool is_taken_in(const std::filesystem::path& folder) const;
  /// Throws a usage `Failure` if so.
  void check_free_in(const std::filesystem::path& folder) const;
};

}  // namespace fxreel
