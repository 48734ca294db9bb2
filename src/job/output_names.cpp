#include "job/output_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace fxreel {
namespace {

/// One of the two placeholders, as it is filled in for one request after another.
class LabelSlot {
 public:
  LabelSlot(RequestField field, std::size_t count, const std::string& pattern)
      : field_(field), placeholder_(fmt::format("{{{}}}", field.name)), repeats_(count > 1) {
    const bool used = pattern.find(placeholder_) != std::string::npos;
    if (repeats_ && !used)
      refuse_request("{} {}: with several {}s, the name needs {}", field::output, pattern, field.name,
                     placeholder_);
    if (used && count == 0) refuse_request("{} {}: {} needs {}", field::output, pattern, placeholder_, field);
  }

  std::string filled(const std::string& name, const std::string& label) {
    if (repeats_ && !seen_.insert(label).second) refuse_request("{} {} is given twice", field_, label);
    return replace_all(name, placeholder_, label);
  }

 private:
  RequestField field_;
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

void refuse_placeholders(RequestField field, const std::string& text, const std::vector<std::string>& known) {
  const std::string part = new_part_of(text);
  for (std::size_t start = part.find('{'); start != std::string::npos; start = part.find('{', start + 1)) {
    const std::size_t end = part.find_first_of("{}/", start + 1);
    if (end == std::string::npos || part[end] != '}') continue;
    const std::string placeholder = part.substr(start, end + 1 - start);
    if (std::ranges::find(known, placeholder) != known.end()) continue;
    refuse_request("{} {}: unknown placeholder {}{}", field, text, placeholder,
                   known.empty() ? "; this name takes none" : suggestion_or_choices(placeholder, known));
  }
}

std::optional<std::string> device_label(const SceneOptions& options, const SceneRequest& request) {
  if (options.devices.empty()) return std::nullopt;
  // As typed: a target may have turned the request's screen.
  if (request.target) return DeviceChoice::parse(options.devices.front()).label();
  return std::get<DeviceChoice>(request.screen).label();
}

std::vector<OutputName> output_names(const SceneOptions& options, const std::string& pattern,
                                     std::span<const SceneRequest> requests) {
  if (new_part_of(pattern).find("{variant}") != std::string::npos)
    refuse_request("{} {}: {{variant}} needs {}", field::output, pattern, field::each_variant);
  refuse_placeholders(field::output, pattern, {"{device}", "{target}"});
  LabelSlot devices(field::device, options.devices.size(), pattern);
  LabelSlot targets(field::target, options.targets.size(), pattern);
  std::vector<OutputName> names;
  for (const SceneRequest& request : requests) {
    const std::string name = devices.filled(pattern, device_label(options, request).value_or(""));
    names.emplace_back(targets.filled(name, request.target ? request.target->label() : ""));
  }
  return names;
}

}  // namespace fxreel
