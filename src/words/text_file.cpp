#include "words/text_file.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace fxreel {

std::string text_of(InputFiles& files, const std::filesystem::path& path) {
  const std::shared_ptr<const FileBytes> file = files.bytes(path);
  if (file->bytes.size() > limits::table_file_bytes)
    throw Failure(Fault::input,
                  fmt::format("it is larger than the limit of {} MiB", limits::table_file_bytes >> 20U));
  refuse_lfs_pointer(file->bytes);
  if (file->bytes.starts_with("PK\x03\x04"))
    throw Failure(Fault::input, "it is a workbook; save the sheet as CSV UTF-8");
  const std::string text =
      replace_all(replace_all(as_utf8(file->bytes).value_or("\xFF"), "\r\n", "\n"), "\r", "\n");
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (valid_utf8(line) != line || line.find('\0') != std::string_view::npos)
      refuse_line(number, "this is not UTF-8; save the file as UTF-8");
  }
  return composed(text);
}

}  // namespace fxreel
