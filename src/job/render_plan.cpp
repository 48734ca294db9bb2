#include "job/render_plan.hpp"

#include "scene/target.hpp"

namespace fxreel {
namespace {

Value planned_output(const PlannedOutput& job, Quality quality) {
  const FrameRate fps = job.loaded.scene->settings.fps;
  Value::List frames;
  for (const FrameNumber frame : job.frames) {
    frames.emplace_back(Value::Object{{"frame", frame},
                                      {"time", fps.time_of(frame).seconds},
                                      {"path", job.output.path_of(frame).string()}});
  }
  const PixelSize size = output_size(job.loaded.screen, quality);
  return Value::Object{{"path", job.output.text()},
                       {"kind", job.sheet ? "sprite_sheet" : name_of(job.output.kind())},
                       {"device", job.device ? Value(*job.device) : Value()},
                       {"target", job.target ? Value(job.target->label()) : Value()},
                       {"variant", job.variant ? Value(*job.variant) : Value()},
                       {"width", size.width},
                       {"height", size.height},
                       {"fps", to_string(fps)},
                       {"fingerprint", job.record ? Value(job.record->fingerprint) : Value()},
                       {"kept", job.kept},
                       {"frames", std::move(frames)}};
}

}  // namespace

Value plan_of(std::span<const PlannedOutput> jobs, const Assets& assets, Quality quality) {
  Value::List outputs;
  for (const PlannedOutput& job : jobs) outputs.push_back(planned_output(job, quality));
  Value::List files;
  for (const auto& [path, hash] : assets.files())
    files.emplace_back(Value::Object{{"path", path.string()}, {"hash", to_string(hash)}});
  return Value::Object{{"version", 1}, {"outputs", std::move(outputs)}, {"assets", std::move(files)}};
}

}  // namespace fxreel
