#include "cli/accept_command.hpp"

#include "base/text.hpp"
#include "report/shell_line.hpp"

namespace fxreel {
namespace {

bool is_mended_by_recording(const Result& result) {
  // Of what is broken, only a golden picture is replaced.
  if (result.verdict == Verdict::broken) return result.frame.has_value();
  return is_failure(result.verdict) && result.verdict != Verdict::unmatched &&
         result.verdict != Verdict::unguarded;
}

}  // namespace

AcceptCommand::AcceptCommand(const Arguments& arguments, std::span<const Option> carried,
                             std::span<const std::string> paths)
    : words_{"fxreel", "test"} {
  for (const std::string& path : paths) words_.push_back(path.starts_with('-') ? "./" + path : path);
  for (const Option& option : carried) {
    for (const std::string& value : arguments.all(option)) {
      words_.emplace_back(split(option.names, ',').back());
      if (option.count == Option::Count::flag) continue;
      if (value.starts_with('-')) {  // which would read as another option
        words_.back() += '=' + value;
      } else {
        words_.push_back(value);
      }
    }
  }
}

bool AcceptCommand::cover(const Result& result) {
  if (!is_mended_by_recording(result)) return false;
  if (result.is_blank) flags_.insert("--allow-blank");
  if (result.verdict == Verdict::orphan) flags_.insert("--prune");
  covers_any_ = true;
  return true;
}

std::string AcceptCommand::line() const {
  if (!covers_any_) return "";
  std::vector<std::string> words = words_;
  words.emplace_back("--update");
  words.insert(words.end(), flags_.begin(), flags_.end());
  return shell_line(words);
}

}  // namespace fxreel
