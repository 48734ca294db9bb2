#include "cli/output_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "cli/render_jobs.hpp"
#include "cli/target_options.hpp"

namespace fxreel {
namespace {

/// One of the two placeholders, as it is filled in for one request after another.
class LabelSlot {
 public:
  LabelSlot(const Arguments& arguments, const Option& option, const std::string& pattern)
      : noun_(option.names.substr(2)),
        placeholder_('{' + noun_ + '}'),
        repeats_(arguments.all(option).size() > 1) {
    const bool used = pattern.find(placeholder_) != std::string::npos;
    if (repeats_ && !used)
      throw Failure(Fault::usage,
                    fmt::format("-o {}: with several {}s, the name needs {}", pattern, noun_, placeholder_));
    if (used && !arguments.has(option))
      throw Failure(Fault::usage, fmt::format("-o {}: {} needs --{}", pattern, placeholder_, noun_));
  }

  std::string filled(const std::string& name, const std::string& label) {
    if (repeats_ && !seen_.insert(label).second)
      throw Failure(Fault::usage, fmt::format("--{} {} is given twice", noun_, label));
    return replace_all(name, placeholder_, label);
  }

 private:
  std::string noun_;
  std::string placeholder_;
  bool repeats_;
  std::set<std::string> seen_;
};

/// All but the folders on the way that exist.
std::string new_part_of(const std::string& text) {
  std::filesystem::path part;
  std::filesystem::path rest = text;
  if (!rest.has_filename()) rest = rest.parent_path();
  std::error_code ignored;
  do {
    part = rest.filename() / part;
    rest = rest.parent_path();
  } while (rest.has_relative_path() && !std::filesystem::is_directory(rest, ignored));
  return part.string();
}

}  // namespace

void refuse_placeholders(const Option& option, const std::string& text,
                         const std::vector<std::string>& known) {
  const std::string part = new_part_of(text);
  for (std::size_t start = part.find('{'); start != std::string::npos; start = part.find('{', start + 1)) {
    const std::size_t end = part.find_first_of("{}/", start + 1);
    if (end == std::string::npos || part[end] != '}') continue;
    const std::string placeholder = part.substr(start, end + 1 - start);
    if (std::ranges::find(known, placeholder) != known.end()) continue;
    throw Failure(
        Fault::usage,
        fmt::format("{} {}: unknown placeholder {}{}", split(option.names, ',').front(), text, placeholder,
                    known.empty() ? "; this name takes none" : suggestion_or_choices(placeholder, known)));
  }
}

std::optional<std::string> device_label(const Arguments& arguments, const SceneRequest& request) {
  if (!arguments.has(option::device)) return std::nullopt;
  // As typed: a target may have turned the request's screen.
  if (request.target) return DeviceChoice::parse(arguments.all(option::device).front()).label();
  return std::get<DeviceChoice>(request.screen).label();
}

std::vector<OutputName> output_names(const Arguments& arguments, const std::string& pattern,
                                     std::span<const SceneRequest> requests) {
  refuse_placeholders(option::output, pattern, {"{device}", "{target}"});
  LabelSlot devices(arguments, option::device, pattern);
  LabelSlot targets(arguments, option::target, pattern);
  std::vector<OutputName> names;
  for (const SceneRequest& request : requests) {
    const std::string name = devices.filled(pattern, device_label(arguments, request).value_or(""));
    names.emplace_back(targets.filled(name, request.target ? request.target->label() : ""));
  }
  return names;
}

}  // namespace fxreel
