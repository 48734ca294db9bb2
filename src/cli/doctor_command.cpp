#include <fmt/format.h>

#include "base/cores.hpp"
#include "base/version.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "json/json.hpp"
#include "media/encode/encoder.hpp"
#include "media/ffmpeg/ffmpeg_messages.hpp"

namespace fxreel {
namespace {

bool works(const Probe& probe) { return !probe.problem; }

Value as_json(const Probe& probe) {
  Value entry = Value::Object{
      {"backend", name_of(probe.info.backend)}, {"platform", probe.info.platform}, {"works", works(probe)}};
  if (probe.problem) {
    overlay(entry,
            Value::Object{{"problem", *probe.problem}, {"advice", installation_advice(probe.info.backend)}});
  } else {
    overlay(entry, Value::Object{{"hardware", !probe.info.is_software()},
                                 {"renderer", probe.info.renderer},
                                 {"version", probe.info.version},
                                 {"largest_side", probe.info.largest_side}});
  }
  return entry;
}

std::string as_text(const std::vector<Probe>& probes) {
  std::string text = fmt::format("fxreel {}, with {} usable\n\nGL\n", release(),
                                 counted(static_cast<std::size_t>(usable_cores()), "core"));
  auto chosen = std::ranges::find_if(
      probes, [](const Probe& probe) { return works(probe) && !probe.info.is_software(); });
  if (chosen == probes.end()) chosen = std::ranges::find_if(probes, works);
  for (auto probe = probes.begin(); probe != probes.end(); ++probe) {
    const DriverInfo& info = probe->info;
    if (probe->problem) {
      text += fmt::format("  no   {}: {}\n", info.platform, *probe->problem);
      const bool covered = std::ranges::any_of(
          probes, [&](const Probe& other) { return works(other) && other.info.backend == info.backend; });
      if (!covered) text += fmt::format("       To get it, {}.\n", installation_advice(info.backend));
    } else {
      text += fmt::format("  {}  {}: {}, {}, up to {} pixels a side\n", probe == chosen ? "use" : "yes",
                          info.platform, info.renderer, info.version, info.largest_side);
    }
  }
  return text;
}

/// Tries each, and adds a line for it to `text`.
Value::Object probe_encoders(std::string& text) {
  text += fmt::format("\nEncoders (FFmpeg {})\n", ffmpeg_version());
  Value::Object encoders;
  for (const std::string& name : all_names<VideoCodec>()) {
    const VideoCodec codec = from_name<VideoCodec>(name).value();
    const std::optional<std::string> problem = problem_with(codec);
    encoders.emplace_back(name, !problem);
    text += fmt::format("  {:<3}  {:<14} --codec {}\n", problem ? "no" : "yes", traits_of(codec).title, name);
    if (problem) text += fmt::format("       {}.\n", *problem);
  }
  return encoders;
}

Outcome run_doctor(const Arguments& arguments) {
  const std::vector<Probe> probes =
      probe_platforms(choice_of(arguments, option::backend, Backend::automatic));
  Value::List platforms;
  std::ranges::transform(probes, std::back_inserter(platforms), as_json);
  std::string text = as_text(probes);
  const Value json = Value::Object{{"version", release()},
                                   {"cores", usable_cores()},
                                   {"gl", platforms},
                                   {"ffmpeg", ffmpeg_version()},
                                   {"encoders", probe_encoders(text)}};
  print_result(arguments.has(option::json) ? to_json(json) : text);
  flush_results();
  if (std::ranges::none_of(probes, works))
    throw Failure(Fault::host, "no usable GL driver, so this host cannot render");
  return Outcome::done;
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Say what this host can do, and what to install",
          {"", "--backend osmesa --json"},
          {option::backend, option::json},
          run_doctor};
}

}  // namespace fxreel
