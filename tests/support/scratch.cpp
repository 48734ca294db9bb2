#include "support/scratch.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "media/encode/png_writer.hpp"
#include "media/image/image_reader.hpp"

namespace fxreel::test {
namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = (fs::temp_directory_path() / "fxreel-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
  write_file(path(name), bytes);
  return path(name);
}

std::string Scratch::write(const std::string& name, const Image& image) const {
  return write(name, encode_png(image, transparency_of(image)));
}

std::string Scratch::read(const std::string& name) const { return contents_of(path(name)); }

Image Scratch::read_image(const std::string& name) const { return decode_image(read(name)); }

std::vector<std::string> Scratch::files(const std::string& name) const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_ / name)) {
    const bool is_record =
        entry.path().parent_path().filename() == ".fxreel" && entry.path().extension() == ".json";
    if (!entry.is_directory() && !is_record)
      names.push_back(entry.path().lexically_relative(folder_ / name).string());
  }
  std::ranges::sort(names);
  return names;
}

fs::path build_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

std::string project_path(const std::string& name) {
  return contents_of(build_folder() / "source_folder.txt") + '/' + name;
}

std::string contents_of(const std::string& path) { return read_file(path, limits::asset_file_bytes); }

}  // namespace fxreel::test
