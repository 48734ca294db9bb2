#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostics.hpp"

namespace fxreel::godot {

class Object;
class LinkResolver;

/// A property's value. What can be large is shared, so a copy is cheap.
struct Variant {
  /// A vector, a colour, a rectangle, a transform or a packed array of such.
  using Numbers = std::shared_ptr<const std::vector<double>>;
  using Bytes = std::shared_ptr<const std::string>;
  using List = std::shared_ptr<const std::vector<Variant>>;
  /// A dictionary, or a resource that needs no looking up.
  using Inline = std::shared_ptr<const Object>;
  /// `SubResource(id)`, `ExtResource(id)` or `Resource(path)`.
  struct Link {
    enum class Kind { internal, external, path };
    Kind kind = Kind::internal;
    std::string id;
    LinkResolver* resolver = nullptr;
  };

  static Variant of(std::vector<double> numbers, Location where);

  /// Null if it is of another kind.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&data);
  }
  bool is_null() const { return data.index() == 0; }
  /// A flag, a number or several. Empty for all else.
  std::vector<double> as_numbers() const;
  /// The dictionary or the resource, which is loaded if need be. Null for all else.
  Inline as_object() const;

  std::variant<std::monostate, bool, double, std::string, Numbers, Bytes, List, Inline, Link> data;
  Location where;
};

/// Finds the resources that one file links to.
class LinkResolver {
 public:
  virtual ~LinkResolver() = default;

  /// Null after a warning.
  virtual Variant::Inline load(const Variant::Link& link, const Location& where) = 0;
  /// Null unless it is at hand without reading a file.
  virtual Variant::Inline peek(const Variant::Link& link) const = 0;
  /// The file that it names, as that is written. Empty for a resource within the file.
  virtual std::string written_path(const Variant::Link& link) const = 0;
  /// Whether its file is there. That is not read, so nothing comes to depend on it.
  virtual bool exists(const Variant::Link& link) = 0;
};

}  // namespace fxreel::godot
