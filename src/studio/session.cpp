#include "studio/session.hpp"

#include "job/common.hpp"
#include "job/scene_loading.hpp"
#include "json/json.hpp"
#include "scene/document.hpp"
#include "scene/scene_files.hpp"
#include "scene/self_framing.hpp"
#include "studio/outline.hpp"

namespace fxreel {

namespace {

namespace fs = std::filesystem;

/// Else it is another tool's, as pixi's JSON is. One that cannot be read is taken for ours, to be mended.
bool is_our_scene(const fs::path& file) {
  const std::string ending = lower_case(file.extension().string());
  if (ending != ".json" && ending != ".jsonc") return false;
  const std::optional<Value> written = peek_at(file);
  Assets assets;
  Diagnostics ignored;
  const std::optional<Document> opened =
      written ? open_document(file.string(), "", assets, ignored) : std::nullopt;
  if (!opened) return true;
  return !opened->wants_frame && written->find("tilewidth") == nullptr;  // Tiled's
}

/// A scene with the other's settings, whose one layer starts from it. `way` leads to that from the scene's
/// folder.
Value scene_overriding(const std::string& scene, const std::string& way) {
  Assets assets;
  Diagnostics diagnostics;
  std::optional<Document> document = open_document(scene, "", assets, diagnostics);
  if (!document) throw InvalidInput(diagnostics);
  frame_if_wanted(*document, assets);
  Value overriding = Value::Object{};
  for (const char* key : {"canvas", "fit", "duration", "fps", "step_rate", "seed", "time_scale", "background",
                          "hdr", "loop", "camera", "export"}) {
    if (const Value* value = document->root.find(key)) overriding.set(key, *value);
  }
  overriding.set("layers",
                 Value::List{Value::Object{{"preset", way}, {"name", fs::path(way).stem().string()}}});
  return overriding;
}

Value::List messages_of(const Diagnostics& diagnostics, const fs::path& folder) {
  Value::List messages;
  for (const Diagnostic& each : diagnostics.sorted())
    messages.emplace_back(Value::Object{{"isError", each.severity == Severity::error},
                                        {"text", replace_all(to_string(each), (folder / "").string(), "")}});
  return messages;
}

}  // namespace

Draft& Session::draft() {
  if (!draft_) refuse_request("no scene is open");
  return *draft_;
}

Value Session::begin(const std::string& name, std::string original, const std::optional<Value>& start) {
  draft_ = Draft(workspace_, name, start);
  name_ = name;
  original_ = std::move(original);
  assets_.reset();
  snapshots_ = std::make_shared<SnapshotStore>();
  if (showing_) view_.variants.clear();
  showing_.reset();
  outline_ = {};
  return reloaded();
}

Value Session::open(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  const std::string scene = workspace_.scene_named(name);
  const bool is_preset = !fs::path(scene).is_absolute();
  if (!is_preset && is_our_scene(scene)) return begin(name, "", std::nullopt);

  const fs::path own(name);
  std::string edit_name;
  std::error_code ignored;
  for (int number = 1; edit_name.empty() || fs::exists(workspace_.path_of(edit_name), ignored); ++number)
    edit_name = (own.parent_path() / fmt::format("{}-edit{}.json", own.stem().string(),
                                                 number == 1 ? "" : std::to_string(number)))
                    .string();
  const std::string& original = name;
  return begin(edit_name, original, scene_overriding(scene, own.filename().string()));
}

Value Session::create(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (!lower_case(name).ends_with(".json")) refuse_request("a scene's name ends with .json");
  if (std::error_code ignored; fs::exists(workspace_.path_of(name), ignored))
    refuse_request("{} is there already", name);
  return begin(name, "",
               Value::Object{{"canvas", Value::List{960, 540}},
                             {"duration", 5},
                             {"background", "#0e0e14"},
                             {"layers", Value::List{}}});
}

Value Session::reloaded() {
  ++revision_;
  diagnostics_ = {};
  if (!assets_) {
    assets_ = std::make_unique<Assets>();
    watched_.clear();
  }
  try {
    if (draft_->value().is_null()) return whole_state();
    assets_->stand_in_for(draft_->path(), draft_->text());
    SceneRequest request = scene_requests(draft_->path().string(), view_).front();
    request.snapshots = snapshots_;
    request.keeps_as_written = true;
    const LoadedScene edited = load_scene(request, *assets_);
    if (shows_original()) request.name = workspace_.scene_named(original_);
    showing_ = std::make_shared<const Showing>(
        Showing{shows_original() ? load_scene(request, *assets_) : edited, edited});
    diagnostics_ = edited.warnings;
    outline_ = outline_of(edited);
    const std::vector<std::string> variants = variant_names(draft_->path().string(), *assets_);
    outline_.set("variants", Value::List(variants.begin(), variants.end()));
    outline_.set("revision", revision_);
    // What the page may keep its sound by.
    Hasher sound;
    for (const auto& [file, hash] : edited.files) sound.add(file == draft_->path() ? Hash{} : hash);
    outline_.set("files", to_string(sound.finish()));
  } catch (const InvalidInput& invalid) {
    diagnostics_ = invalid.diagnostics();
  } catch (const Failure& failure) {
    diagnostics_.error({}, "", failure.what());
  }
  for (const fs::path& file : assets_->wanted()) {
    if (file != draft_->path()) watched_.try_emplace(file, status_of_file(file));
  }
  return whole_state();
}

Value Session::whole_state() const {
  Value state = Value::Object{{"revision", revision_},
                              {"export", exporter_.status()},
                              {"folder", workspace_.folder().filename().string()},
                              {"scene", Value()}};
  if (!draft_) return state;
  Value::List conflicts;
  for (const Conflict& conflict : draft_->conflicts())
    conflicts.emplace_back(
        Value::Object{{"path", conflict.path}, {"theirs", conflict.theirs.value_or(Value())}});
  state.set("scene",
            Value::Object{
                {"name", name_},
                {"original", draft_->is_on_disk() ? "" : original_},
                {"document", draft_->value()},
                {"isUnsaved", draft_->is_unsaved() || (!draft_->is_on_disk() && original_.empty())},
                {"conflicts", std::move(conflicts)},
                {"messages", messages_of(draft_->faults().error_count() > 0 ? draft_->faults() : diagnostics_,
                                         workspace_.folder())},
                {"device", view_.devices.empty() ? "" : view_.devices.front()},
                {"variant", view_.variants.empty() ? "" : view_.variants.back()},
                {"outline", outline_}});
  return state;
}

Value Session::state(std::int64_t known) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::any_of(watched_,
                          [](const auto& file) { return status_of_file(file.first) != file.second; }))
    assets_.reset();
  if (draft_ && (draft_->follow_file() || !assets_)) return reloaded();
  return known == revision_ ? Value::Object{{"export", exporter_.status()}} : whole_state();
}

Value Session::change(const Value& from, const Value& to) {
  const std::scoped_lock lock(mutex_);
  draft().follow_file();
  draft_->change(from, to);
  return reloaded();
}

Value Session::settle(std::size_t conflict, bool takes_theirs) {
  const std::scoped_lock lock(mutex_);
  draft().settle(conflict, takes_theirs);
  return reloaded();
}

Value Session::save() {
  const std::scoped_lock lock(mutex_);
  if (draft().follow_file()) reloaded();
  draft_->save();
  return reloaded();
}

Value Session::revert() {
  const std::scoped_lock lock(mutex_);
  draft().revert();
  return reloaded();
}

Value Session::view(const std::string& device, const std::string& variant) {
  const std::scoped_lock lock(mutex_);
  draft();
  if (!device.empty()) DeviceChoice::parse(device);
  const auto listed_if_any = [](const std::string& name) {
    return name.empty() ? std::vector<std::string>() : std::vector{name};
  };
  if (view_.devices != listed_if_any(device)) {
    view_.size.reset();
    view_.targets.clear();
    view_.target_file.reset();
  }
  view_.devices = listed_if_any(device);
  view_.variants = listed_if_any(variant);
  return reloaded();
}

Value Session::export_as(const ExportOrder& order, bool starts) {
  const std::scoped_lock lock(mutex_);
  if (draft().follow_file()) reloaded();
  const bool saves = !shows_original() && (draft_->is_unsaved() || !draft_->is_on_disk());
  const Exporter::Plan plan =
      Exporter::plan(order, workspace_, shows_original() ? original_ : name_,
                     shows_original() ? workspace_.scene_named(original_) : draft_->path().string(), view_);
  const bool may_start = starts && (order.replace || !plan.replaces);
  if (may_start && saves) {
    draft_->save();
    reloaded();
  }
  if (may_start) exporter_.start(plan.request);
  return Value::Object{
      {"command", plan.command}, {"replaces", plan.replaces}, {"saves", saves}, {"hasStarted", may_start}};
}

void Session::cancel_export() {
  const std::scoped_lock lock(mutex_);
  exporter_.cancel();
}

std::shared_ptr<const Showing> Session::showing() const {
  const std::scoped_lock lock(mutex_);
  if (!showing_) refuse_request("no scene has loaded");
  return showing_;
}

}  // namespace fxreel
