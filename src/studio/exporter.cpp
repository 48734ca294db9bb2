#include "studio/exporter.hpp"

#include "job/common.hpp"
#include "job/render_job.hpp"
#include "param/codecs.hpp"
#include "preview/gallery.hpp"
#include "report/shell_line.hpp"

namespace fxreel {

void ExportOrder::describe(Table& table) {
  table.add("kind", kind, "");
  table.add("file", file, "").required();
  table.add("frame", frame, "").within(0, limits::frames);
  table.add("quality", quality, "");
  table.add("target", target, "");
  table.add("engine", engine, "");
  table.add("replace", replace, "");
}

Exporter::Plan Exporter::plan(const ExportOrder& order, const Workspace& workspace, const std::string& scene,
                              const std::string& source, const SceneOptions& view) {
  const std::filesystem::path file = workspace.path_of(order.file);
  const bool wants_picture = order.kind == ExportKind::still || order.kind == ExportKind::sheet;
  const OutputKind kind = OutputName(file.string()).kind();
  if (kind == OutputKind::frames ||
      (order.kind != ExportKind::target && (kind == OutputKind::still) != wants_picture))
    refuse_request("{} is no name for {}", order.file,
                   wants_picture ? "a picture, which ends with .png" : "a clip, such as clip.mp4");

  std::error_code ignored;
  Plan plan{{.scene = source, .output = file.string(), .loading = view},
            "",
            std::filesystem::exists(file, ignored)};
  RenderRequest& request = plan.request;
  const auto as_word = [](const std::string& name) { return name.starts_with('-') ? "./" + name : name; };
  std::vector<std::string> words{"fxreel", "render", as_word(scene), "-o", as_word(order.file)};
  const auto add = [&words](RequestField field, const std::string& value) {
    words.insert(words.end(), {field.spelled(), value});
  };
  if (order.kind == ExportKind::target || order.kind == ExportKind::sheet) {
    request.loading.devices.clear();
    request.loading.size.reset();
    request.loading.targets.clear();
  }
  if (order.kind == ExportKind::target) request.loading.targets = {order.target};
  if (kind == OutputKind::still && order.kind != ExportKind::sheet)
    add(field::frames, request.choice.frames.emplace(std::to_string(order.frame)));
  if (order.kind == ExportKind::sheet) {
    request.sprite_sheet = SheetOptions{.trim = true, .engines = {order.engine}};
    words.insert(words.end(), {field::sprite_sheet.spelled(), field::trim.spelled()});
    add(field::engine, name_of(order.engine));
  }
  if (order.quality != Quality::standard)
    add(field::quality, name_of(request.drawing.quality.emplace(order.quality)));

  const SceneOptions& loading = request.loading;
  for (const auto& [field, values] : {std::pair(field::device, loading.devices),
                                      {field::target, loading.targets},
                                      {field::variant, loading.variants},
                                      {field::set, loading.settings}}) {
    for (const std::string& value : values) add(field, value);
  }
  for (const auto& [field, value] : {std::pair(field::fps, loading.fps),
                                     {field::seed, loading.seed},
                                     {field::target_file, loading.target_file}}) {
    if (value) add(field, *value);
  }
  if (loading.size) add(field::size, to_string(*loading.size));
  if (loading.loop) words.push_back(field::loop.spelled());
  plan.command = shell_line(words);
  return plan;
}

void Exporter::report(std::string_view key, Value value) {
  const std::scoped_lock lock(mutex_);
  status_.set(key, std::move(value));
}

Value Exporter::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void Exporter::start(RenderRequest request) {
  if (status().text_at("stage") == "running") refuse_request("another export is running");
  thread_ = {};
  status_ = Value::Object{{"stage", "running"},
                          {"file", std::filesystem::path(request.output).filename().string()},
                          {"done", 0},
                          {"total", 1},
                          {"messages", Value::List{}}};
  thread_ = std::jthread(
      [this, request = std::move(request), context = JobContext::current()](std::stop_token stop) mutable {
        context.stop = std::move(stop);
        Value::List messages;
        const EventHandler tell = [&](const Event& event) {
          if (const auto* started = std::get_if<event::OutputStarted>(&event))
            report("total", started->frames);
          if (const auto* done = std::get_if<event::FrameDone>(&event)) report("done", done->count);
          if (const auto* warning = std::get_if<event::Warning>(&event)) messages.emplace_back(warning->text);
        };
        std::string_view stage = "failed";
        try {
          std::set<std::filesystem::path> read;
          RenderJob(request, context).run(tell, read);
          stage = "done";
        } catch (const Stopped&) {
          stage = "cancelled";
        } catch (const Failure& failure) {
          for (const std::string& line : error_lines(failure, "fxreel")) messages.emplace_back(line);
        } catch (const std::exception& error) {
          messages.emplace_back(error.what());
        }
        report("messages", std::move(messages));
        report("stage", stage);
      });
}

}  // namespace fxreel
