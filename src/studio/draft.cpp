#include "studio/draft.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "job/common.hpp"
#include "json/item_matching.hpp"
#include "json/json.hpp"
#include "scene/scene_files.hpp"

namespace fxreel {

namespace {

constexpr int draft_format_version = 1;

Value* part_at(Value& root, std::span<const Value> path) {
  Value* at = &root;
  for (const Value& step : path) {
    if (at == nullptr) break;
    const double index = step.number() != nullptr ? *step.number() : -1;
    const bool is_item =
        at->list() != nullptr && index >= 0 && index < static_cast<double>(at->list()->size());
    at = is_item                  ? &(*at->list())[static_cast<std::size_t>(index)]
         : step.text() != nullptr ? at->find(*step.text())
                                  : nullptr;
  }
  return at;
}

}  // namespace

Draft::Draft(const Workspace& workspace, const std::string& name, const std::optional<Value>& start)
    : path_(workspace.path_of(name)),
      recovery_(workspace.path_of(fmt::format(
          ".fxreel/{}.draft",
          to_string(Hasher().add(path_.lexically_relative(workspace.folder()).string()).finish())))) {
  if (start) base_ = JsonFile::parse(to_json(*start), path_);
  value_ = base_.value;
  recover();
  follow_file();
}

bool Draft::is_unsaved() const { return !is_same_json(value_, base_.value); }

void Draft::recover() {
  const Value kept = peek_at(recovery_).value_or(Value());
  if (kept.find("version") == nullptr || *kept.find("version") != Value(draft_format_version) ||
      kept.find("value") == nullptr)
    return;
  base_ = JsonFile::parse(kept.text_at("base"), path_);
  value_ = *kept.find("value");
  const Value* conflicts = kept.find("conflicts");
  for (const Value& each :
       conflicts != nullptr && conflicts->list() != nullptr ? *conflicts->list() : Value::List()) {
    const Value* path = each.find("path");
    const Value* theirs = each.find("theirs");
    if (path != nullptr && path->list() != nullptr)
      conflicts_.push_back({*path->list(), theirs != nullptr ? std::optional(*theirs) : std::nullopt});
  }
}

void Draft::keep() const {
  if (std::error_code ignored; !is_unsaved()) return void(std::filesystem::remove(recovery_, ignored));
  Value::List conflicts;
  for (const Conflict& conflict : conflicts_) {
    Value& written = conflicts.emplace_back(Value::Object{{"path", conflict.path}});
    if (conflict.theirs) written.set("theirs", *conflict.theirs);
  }
  write_file(recovery_,
             to_json_line(Value::Object{{"version", draft_format_version},
                                        {"file", path_.filename().string()},
                                        {"base", base_.text},
                                        {"value", value_},
                                        {"conflicts", std::move(conflicts)}}),
             Durability::crash);
}

bool Draft::follow_file() {
  const FileStatus status = status_of_file(path_);
  if (std::exchange(status_, status) == status) return false;
  faults_ = {};
  if (!is_on_disk()) return true;
  try {
    JsonFile saved = JsonFile::read(path_);
    value_ = merged(base_.value, value_, saved.value, conflicts_);
    base_ = std::move(saved);
  } catch (const InvalidInput& invalid) {
    faults_ = invalid.diagnostics();
  } catch (const Failure& failure) {
    faults_.error({}, "", failure.what());
  }
  keep();
  return true;
}

void Draft::change(const Value& from, const Value& to) {
  if (value_.is_null() || to.object() == nullptr)
    refuse_request("{} cannot be edited as it is", path_.filename().string());
  std::vector<Conflict> ignored;  // the change is the newer
  value_ = merged(from, to, value_, ignored);
  keep();
}

void Draft::settle(std::size_t conflict, bool takes_theirs) {
  if (conflict >= conflicts_.size()) return;
  const Conflict settled = conflicts_[conflict];
  conflicts_.erase(conflicts_.begin() + static_cast<std::ptrdiff_t>(conflict));
  Value* const part = takes_theirs && !settled.path.empty() ? part_at(value_, settled.path) : nullptr;
  if (part != nullptr && settled.theirs) {
    *part = *settled.theirs;
  } else if (part != nullptr) {
    Value& owner = *part_at(value_, std::span(settled.path).first(settled.path.size() - 1));
    owner.list() != nullptr ? void(owner.list()->erase(owner.list()->begin() + (part - owner.list()->data())))
                            : owner.erase(*settled.path.back().text());
  }
  keep();
}

void Draft::save() {
  follow_file();
  if (faults_.error_count() > 0 || value_.is_null())
    refuse_request("{} has a mistake that was made outside the studio; mend that first, or it would be lost",
                   path_.filename().string());
  if (!conflicts_.empty()) refuse_request("the file has changed too; choose between the two first");
  JsonFile saved = JsonFile::parse(text(), path_);
  write_file(path_, saved.text);
  base_ = std::move(saved);
  status_ = status_of_file(path_);
  keep();
}

void Draft::revert() {
  value_ = base_.value;
  conflicts_.clear();
  keep();
}

}  // namespace fxreel
