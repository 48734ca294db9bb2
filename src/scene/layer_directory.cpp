#include "scene/layer_directory.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "world/lifetime.hpp"

namespace fxreel {

LayerDirectory::LayerDirectory(const Value& document, Aliases aliases) : aliases_(std::move(aliases)) {
  add_list(document.find("layers"), "layers", std::nullopt);
}

void LayerDirectory::add_list(const Value* list, const std::string& path, std::optional<LayerId> parent) {
  if (list == nullptr || list->list() == nullptr) return;
  std::size_t index = 0;
  for (const Value& layer : *list->list()) {
    const auto id = static_cast<LayerId>(entries_.size());
    const std::string own_path = fmt::format("{}[{}]", path, index++);
    entries_.push_back({&layer, layer.text_at("name"), own_path, parent});
    by_name_.emplace(entries_.back().name, id);
    by_path_.emplace(own_path, id);
    add_list(layer.find("children"), own_path + ".children", id);
  }
}

std::string LayerDirectory::type_of(LayerId id) const {
  return lower_case(trimmed(entry(id).layer->text_at("type")));
}

bool LayerDirectory::is_of(std::string_view types, LayerId id) const {
  return types.empty() || std::ranges::count(split(types, ' '), type_of(id)) > 0;
}

std::optional<LayerId> LayerDirectory::owner_of(std::string_view path) const {
  for (; !path.empty(); path.remove_suffix(1)) {
    if (!path.ends_with(']')) continue;
    if (const auto found = by_path_.find(path); found != by_path_.end()) return found->second;
  }
  return std::nullopt;
}

std::vector<std::string> LayerDirectory::scopes_of(const Value& name, std::optional<LayerId> owner) const {
  std::vector<std::string> scopes;
  for (; owner; owner = entry(*owner).parent) {
    // What stands in the file that uses a preset was not written inside that preset.
    const Value* preset = entry(*owner).layer->find("preset");
    if (preset != nullptr && preset->where.source != name.where.source)
      scopes.push_back(entry(*owner).name + '/');
  }
  scopes.emplace_back();
  return scopes;
}

std::optional<LayerId> LayerDirectory::called(const std::string& name) const {
  auto found = by_name_.find(name);
  if (found == by_name_.end() && aliases_.contains(name)) found = by_name_.find(aliases_.at(name));
  return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string> LayerDirectory::names_to_suggest(const std::vector<std::string>& scopes,
                                                          std::string_view type) const {
  std::vector<std::string> names;
  for (const auto& named : by_name_) {
    if (!is_of(type, named.second)) continue;
    const auto scope =
        std::ranges::find_if(scopes, [&named](const std::string& s) { return named.first.starts_with(s); });
    names.push_back(named.first.substr(scope->size()));
  }
  return names;
}

std::optional<LayerId> LayerDirectory::find(const Value& name, const LayerQuery& query, Reader& reader) {
  const std::optional<LayerId> owner = owner_of(reader.path());
  const std::vector<std::string> scopes = scopes_of(name, owner);
  std::optional<LayerId> found;
  for (std::size_t i = 0; i < scopes.size() && !found; ++i) found = called(scopes[i] + *name.text());
  if (!found) {
    reader.error(name.where,
                 fmt::format("no {} is called {}{}", query.type.empty() ? "layer" : query.type, summary(name),
                             suggestion(*name.text(), names_to_suggest(scopes, query.type))));
    return std::nullopt;
  }
  if (!is_of(query.type, *found)) {
    reader.error(name.where, fmt::format(R"(expected a layer of type "{}", but {} is of type "{}")",
                                         replace_all(std::string(query.type), " or ", R"(" or ")"),
                                         summary(name), type_of(*found)));
    return std::nullopt;
  }
  const bool exempt =
      query.circles == Circles::allowed || (query.circles == Circles::only_itself && found == owner);
  if (owner && !exempt)
    links_by_key_[reader.path().substr(entry(*owner).path.size())].emplace(*owner, Link{*found, name.where});
  return found;
}

std::string LayerDirectory::fault_in_chain(LayerId first, const Links& links) const {
  std::vector<LayerId> chain{first};
  std::string names = entry(first).name;
  for (auto link = links.find(first); link != links.end(); link = links.find(chain.back())) {
    const LayerId next = link->second.target;
    names += " -> " + entry(next).name;
    if (std::ranges::find(chain, next) != chain.end()) {
      // A circle is reported once, at the earliest of its layers.
      return next == first && first == std::ranges::min(chain) ? "this is circular: " + names : "";
    }
    if (chain.size() == limits::layer_depth)
      return fmt::format("this leads through more than {} layers, which is the limit", limits::layer_depth);
    chain.push_back(next);
  }
  return "";
}

void LayerDirectory::check_circles(Diagnostics& diagnostics) const {
  for (const auto& [key, links] : links_by_key_) {
    for (const auto& [owner, link] : links) {
      const std::string fault = fault_in_chain(owner, links);
      if (!fault.empty()) diagnostics.error(link.where, entry(owner).path + key, fault);
    }
  }
}

void LayerDirectory::check_warmup(const Scene& scene, LayerId id, double alive,
                                  Diagnostics& diagnostics) const {
  const std::optional<Seconds> lead = scene.layer(id).behaviour->traits().lead_time;
  if (!lead) return;
  const Seconds before_zero = std::min(*lead - lifetime_of(scene, id).begins, limits::lead_time);
  const double work = alive * before_zero * scene.settings.step_rate;
  if (work <= limits::quiet_warmup) return;
  diagnostics.add(
      {Severity::warning, entry(id).layer->where, entry(id).path,
       fmt::format(R"(it takes up to {:.0f} billion particle steps before the first frame, which is minutes )"
                   R"(or more; a "warmup" longer than its "life" gains nothing)",
                   work / 1e9)});
}

void LayerDirectory::check_particles(const Scene& scene, Diagnostics& diagnostics) const {
  double total = 0;
  for (const LayerId id : scene.layer_ids()) {
    const Layer& layer = *scene.layer(id).behaviour;
    const double alive = layer.traits().most_particles + layer.most_emitted(scene, id);
    total += alive;
    if (total <= limits::particles) {
      check_warmup(scene, id, alive, diagnostics);
      continue;
    }
    return diagnostics.error(
        entry(id).layer->where, entry(id).path,
        fmt::format("this brings the scene to {:.0f} particles at once, and the limit is {:.0f}", total,
                    limits::particles));
  }
}

}  // namespace fxreel
