#include "report/page.hpp"

#include <fmt/format.h>

#include <fstream>

#include "base/embedded.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "report/markup.hpp"

namespace fxreel {

std::string standalone_page(std::string_view html_file, const Value& data) {
  constexpr std::string_view opening = "/*INCLUDE ";
  constexpr std::string_view closing = "*/";
  std::string page;
  std::string_view rest = embedded_file(html_file);
  for (std::size_t at = 0; (at = rest.find(opening)) != std::string_view::npos;) {
    page += rest.substr(0, at);
    rest.remove_prefix(at + opening.size());
    const std::string_view path = rest.substr(0, rest.find(closing));
    page += embedded_file(path);
    rest.remove_prefix(path.size() + closing.size());
  }
  page += rest;
  // Last, so that nothing in a name is taken for a placeholder.
  return replace_all(std::move(page), "/*DATA*/", json_for_script(data));
}

bool PageFile::is_taken_in(const std::filesystem::path& folder) const {
  constexpr std::size_t start_bytes = 4096;
  std::error_code absent;
  if (std::filesystem::file_size(folder / name, absent) == 0 || absent) return false;
  std::string start(start_bytes, '\0');
  std::ifstream(folder / name, std::ios::binary).read(start.data(), start_bytes);
  return start.find(mark) == std::string::npos;
}

void PageFile::check_free_in(const std::filesystem::path& folder) const {
  if (!is_taken_in(folder)) return;
  throw Failure(Fault::usage,
                fmt::format("{}: its {} is no {}, and would be lost; remove it or choose another folder",
                            folder.string(), name, kind));
}

}  // namespace fxreel
