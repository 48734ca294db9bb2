#include "import/godot/files/object.hpp"

#include <fmt/format.h>

#include <array>

#include "import/formats/fields.hpp"

namespace fxreel::godot {
namespace {

[[noreturn]] void refuse_kind(std::string_view key, const Variant& value, std::string_view expected) {
  constexpr std::array kinds{"null",  "a flag",   "a number",     "a text",    "a vector or packed array",
                             "bytes", "an array", "a dictionary", "a resource"};
  refuse_at(value.where,
            fmt::format("{}: expected {}, found {}", key, expected, kinds.at(value.data.index())));
}

}  // namespace

Variant Variant::of(std::vector<double> numbers, Location where) {
  return {std::make_shared<const std::vector<double>>(std::move(numbers)), std::move(where)};
}

std::vector<double> Variant::as_numbers() const {
  if (const auto* flag = as<bool>()) return {*flag ? 1.0 : 0.0};
  if (const auto* number = as<double>()) return {*number};
  if (const auto* numbers = as<Numbers>()) return **numbers;
  std::vector<double> all;
  if (const auto* bytes = as<Bytes>()) {
    for (const char byte : **bytes) all.push_back(static_cast<unsigned char>(byte));
  }
  if (const auto* items = as<List>()) {
    for (const Variant& item : **items) {
      const std::vector<double> part = item.as_numbers();
      all.insert(all.end(), part.begin(), part.end());
    }
  }
  return all;
}

Variant::Inline Variant::as_object() const {
  if (const auto* object = as<Inline>()) return *object;
  const auto* link = as<Link>();
  return link != nullptr && link->resolver != nullptr ? link->resolver->load(*link, where) : nullptr;
}

const Variant* Object::find(std::string_view key) const {
  const auto found = properties_.find(key);
  return found == properties_.end() || found->second.is_null() ? nullptr : &found->second;
}

void Object::set(std::string_view key, Variant value) {
  properties_.insert_or_assign(std::string(key), std::move(value));
  memory_.clear();
}

bool Object::has(std::string_view key) const { return find(key) != nullptr; }

const Location& Object::place_of(std::string_view key) const {
  const Variant* value = find(key);
  return value != nullptr ? value->where : where;
}

double Object::number(std::string_view key, double fallback) const {
  const Variant* value = find(key);
  if (value == nullptr) return fallback;
  if (value->as<double>() == nullptr && value->as<bool>() == nullptr) refuse_kind(key, *value, "a number");
  return value->as_numbers().front();
}

int Object::integer(std::string_view key, int fallback) const {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(number(key, fallback), Limits::min(), Limits::max()));
}

bool Object::flag(std::string_view key, bool fallback) const { return number(key, fallback ? 1 : 0) != 0; }

std::string Object::text(std::string_view key, std::string_view fallback) const {
  const Variant* value = find(key);
  if (value == nullptr) return std::string(fallback);
  if (value->as<std::string>() == nullptr) refuse_kind(key, *value, "a text");
  return *value->as<std::string>();
}

const std::vector<double>* Object::tuple(std::string_view key, std::size_t least,
                                         std::string_view expected) const {
  const Variant* value = find(key);
  if (value == nullptr) return nullptr;
  const auto* numbers = value->as<Variant::Numbers>();
  if (numbers == nullptr || (*numbers)->size() < least) refuse_kind(key, *value, expected);
  return numbers->get();
}

Vec2 Object::vec2(std::string_view key, Vec2 fallback) const { return vec3(key, at_depth(fallback)).xy(); }

Vec3 Object::vec3(std::string_view key, Vec3 fallback) const {
  const std::vector<double>* parts = tuple(key, 2, "a vector");
  return parts != nullptr ? Vec3{parts->at(0), parts->at(1), parts->size() > 2 ? parts->at(2) : 0} : fallback;
}

Color Object::color(std::string_view key, Color fallback) const {
  const std::vector<double>* parts = tuple(key, 3, "a colour");
  if (parts == nullptr) return fallback;
  return {parts->at(0), parts->at(1), parts->at(2), parts->size() > 3 ? parts->at(3) : 1};
}

Rect Object::rect(std::string_view key) const {
  const std::vector<double>* parts = tuple(key, 4, "a rectangle");
  if (parts == nullptr) return {};
  const Vec2 corner{parts->at(0), parts->at(1)};
  return {corner, corner + Vec2{parts->at(2), parts->at(3)}};
}

std::vector<double> Object::numbers(std::string_view key) const {
  const Variant* value = find(key);
  if (value == nullptr) return {};
  if (value->as<Variant::Numbers>() == nullptr && value->as<Variant::Bytes>() == nullptr &&
      value->as<Variant::List>() == nullptr)
    refuse_kind(key, *value, "an array of numbers");
  return value->as_numbers();
}

std::vector<Vec2> Object::points(std::string_view key) const {
  const std::vector<double> all = numbers(key);
  std::vector<Vec2> pairs;
  for (std::size_t i = 0; i + 1 < all.size(); i += 2) pairs.push_back({all[i], all[i + 1]});
  return pairs;
}

std::vector<Color> Object::colors(std::string_view key) const {
  const std::vector<double> all = numbers(key);
  std::vector<Color> fours;
  for (std::size_t i = 0; i + 3 < all.size(); i += 4)
    fours.push_back({all[i], all[i + 1], all[i + 2], all[i + 3]});
  return fours;
}

std::span<const Variant> Object::list(std::string_view key) const {
  const Variant* value = find(key);
  if (value == nullptr) return {};
  if (const auto* items = value->as<Variant::List>()) return **items;
  // The parser cannot tell what an empty packed array would hold.
  if (const auto* numbers = value->as<Variant::Numbers>(); numbers != nullptr && (*numbers)->empty())
    return {};
  refuse_kind(key, *value, "an array");
}

Object::Shared Object::resource(std::string_view key) const {
  const Variant* value = find(key);
  if (value == nullptr) return nullptr;
  if (value->as<Variant::Link>() == nullptr && value->as<Variant::Inline>() == nullptr)
    refuse_kind(key, *value, "a resource");
  return value->as_object();
}

}  // namespace fxreel::godot
