#include "scene/named_parts.hpp"

#include <algorithm>
#include <functional>

namespace fxreel {
namespace {

using Part = NamedParts::Part;
using Role = NamedParts::Role;
using PartVisitor = std::function<void(Part)>;

bool may_have_a_name(Role role) { return role == Role::layer || role == Role::leaf; }

Role role_of_item(Role list) {
  if (list == Role::layers) return Role::layer;
  return list == Role::leaves ? Role::leaf : Role::other;
}

Role role_of_member(Role owner, std::string_view key) {
  if (owner != Role::scene && owner != Role::layer) return Role::other;
  if (key == (owner == Role::scene ? "layers" : "children")) return Role::layers;
  return key == "effects" || (key == "sound" && owner == Role::scene) ? Role::leaves : Role::other;
}

/// Those inside a value, and then itself.
void visit_parts(Part at, const PartVisitor& visit) {
  if (at.role == Role::other) return;
  if (Value::List* items = at.value->list()) {
    for (Value& item : *items) visit_parts({&item, role_of_item(at.role)}, visit);
  } else if (Value::Object* members = at.value->object()) {
    for (Member& member : *members) visit_parts({&member.value, role_of_member(at.role, member.key)}, visit);
  }
  if (may_have_a_name(at.role)) visit(at);
}

/// Those that a change at the end of a path would replace or rename.
void visit_parts_reached(Part at, std::span<const PathStep> path, const PartVisitor& visit) {
  if (path.empty()) return visit_parts(at, visit);
  const auto* key = std::get_if<std::string>(&path.front());
  if (may_have_a_name(at.role) && key != nullptr && *key == "name") return visit(at);
  const Role role = key != nullptr ? role_of_member(at.role, *key) : role_of_item(at.role);
  if (Value* next = step_from(*at.value, path.front()))
    visit_parts_reached({next, role}, path.subspan(1), visit);
}

}  // namespace

NamedParts::NamedParts(Value& scene) : scene_(scene) {
  visit_parts(this->scene(), [this](Part part) { remember(part); });
}

void NamedParts::remember(Part part) {
  if (std::string name = part.value->text_at("name"); !name.empty()) by_name_.emplace(std::move(name), part);
}

void NamedParts::forget(Part part) {
  const std::string name = part.value->text_at("name");
  if (name.empty()) return;
  by_name_.erase(std::find_if(by_name_.lower_bound(name), by_name_.end(),
                              [&part](const auto& entry) { return entry.second.value == part.value; }));
}

const Part* NamedParts::called(std::string_view name) const {
  const auto found = by_name_.lower_bound(name);
  return found != by_name_.end() && found->first == name ? &found->second : nullptr;
}

std::vector<std::string> NamedParts::names() const {
  std::vector<std::string> names;
  visit_parts(scene(), [&names](Part part) {
    if (std::string name = part.value->text_at("name"); !name.empty()) names.push_back(std::move(name));
  });
  return names;
}

std::vector<Part> NamedParts::layers_in(Part whole) {
  std::vector<Part> layers;
  visit_parts(whole, [&layers](Part part) {
    if (part.role == Role::layer) layers.push_back(part);
  });
  return layers;
}

bool NamedParts::assign(Part part, const KeyPath& path, const Value& value) {
  // A new key moves its neighbours, but not the items of their lists, which is where all parts lie.
  static_assert(std::is_nothrow_move_constructible_v<Member>);
  visit_parts_reached(part, path, [this](Part reached) { forget(reached); });
  const bool assigned = assign_at(*part.value, path, value);
  visit_parts_reached(part, path, [this](Part reached) { remember(reached); });
  return assigned;
}

}  // namespace fxreel
