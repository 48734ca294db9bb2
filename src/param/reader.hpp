#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/units.hpp"
#include "param/input_files.hpp"
#include "param/rules.hpp"
#include "param/shape.hpp"
#include "param/value.hpp"

namespace fxreel {

/// The file that a text value names: relative to the value's source, and as a `FileFinder` takes it.
std::filesystem::path path_named_by(const Value& name);
/// The built-in noise that a value names, unless a file has that name. Else null.
std::shared_ptr<const Texture> noise_named_by(const Value& name);

/// Whether a key that names a layer may lead back to its own layer, through that key in others.
enum class Circles { allowed, only_itself, refused };

struct LayerQuery {
  std::string_view type;  // "light", "path or beam", or empty for any
  Circles circles = Circles::allowed;
};

struct Drivers;

/// A value that wiggles or follows a sound. It works once its scene has been bound and has given it its seed
/// and its sound.
struct DrivenValue {
  std::string path;
  Location where;
  std::shared_ptr<Drivers> drivers;
};

/// What a scene's shaders take from the rest of it, which can be checked only once that is bound.
struct ShaderLinks {
  struct Picture {
    std::string path;
    LayerId layer{};
    bool show = false;
  };
  struct Sound {
    std::string path;
    Value name;
  };

  std::map<std::string, std::vector<Parameter>>
      inputs;  // that each declares, by the path of its key `inputs`
  bool has_shaders = false;
  std::vector<Picture> pictures;
  std::vector<Sound> sounds;
};

/// Binds the values of a document to typed parameters, keeping the path for messages.
/// A method that reports an error returns nothing; reading then goes on, to find the other errors.
class Reader {
 public:
  /// Throws a `Failure` whose message is the bare reason.
  using FileLoader = std::function<void(InputFiles&, const std::filesystem::path&)>;
  /// Takes a text, and reports its own errors.
  using LayerFinder = std::function<std::optional<LayerId>(const Value&, const LayerQuery&, Reader&)>;

  /// Takes a text that is no number, and whether it may name a moment. It reports its own errors.
  using TimeFinder = std::function<std::optional<Seconds>(const Value&, bool is_moment, Reader&)>;

  explicit Reader(Diagnostics& diagnostics, InputFiles* files = nullptr)
      : diagnostics_(diagnostics), files_(files) {}

  void find_layers_with(LayerFinder finder) { find_layer_ = std::move(finder); }
  void find_times_with(TimeFinder finder) { find_time_ = std::move(finder); }
  void add_driven(const Location& where, std::shared_ptr<Drivers> drivers) {
    driven_.push_back({path_, where, std::move(drivers)});
  }
  const std::vector<DrivenValue>& driven() const { return driven_; }
  ShaderLinks& shader_links() { return shader_links_; }

  /// Extends the path by a key or an index for as long as it lives.
  class Step {
   public:
    Step(Reader& reader, std::string_view key);
    Step(Reader& reader, std::size_t index);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { path_.resize(length_before_); }

   private:
    std::string& path_;
    std::size_t length_before_;
  };

  void error(const Location& where, std::string message);
  void warning(const Location& where, std::string message);
  /// For what was found in another file.
  void report(const Diagnostics& found) { diagnostics_.add(found); }
  /// Reports "expected WORDS, found VALUE".
  void mismatch(const Value& value, std::string_view words);
  /// Notes that the scene uses something corrected.
  void note(Correction correction) {
    if (files_ != nullptr) files_->note(correction);
  }
  std::size_t error_count() const { return diagnostics_.error_count(); }
  const std::string& path() const { return path_; }

  std::optional<double> number(const Value& value, Bounds bounds);
  /// The same, where seconds may be given in beats or by markers.
  std::optional<double> quantity(const Value& value, const Rules& rules);
  std::optional<double> whole_number(const Value& value, Bounds bounds);
  std::optional<std::vector<double>> numbers(const Value& value, Bounds bounds, ItemCount count,
                                             std::string_view words);
  /// The index of the choice, in either case.
  std::optional<std::size_t> choice(const Value& value, std::span<const std::string> choices);
  const Value::List* list(const Value& value, ItemCount count);
  /// Loads the file that a text names, and says whether that went well.
  bool file(const Value& name, const FileLoader& load);

  std::shared_ptr<const Texture> texture(const Value& name);
  std::optional<LayerId> layer(const Value& name, const LayerQuery& query);

 private:
  Diagnostics& diagnostics_;
  InputFiles* files_;
  LayerFinder find_layer_;
  TimeFinder find_time_;
  std::vector<DrivenValue> driven_;
  ShaderLinks shader_links_;
  std::string path_;
};

/// A number, or a text that holds one, as other tools write them.
std::optional<double> as_number(const Value& value);

/// Where a type reports what is wrong across its keys, once each has been read without error.
class Findings {
 public:
  Findings(Reader& reader, const Value& object) : reader_(reader), object_(object) {}
  void error(std::string_view key, std::string message);
  void warning(std::string_view key, std::string message);
  void note(Correction correction) { reader_.note(correction); }

 private:
  const Location& place_of(std::string_view key) const;

  Reader& reader_;
  const Value& object_;
};

}  // namespace fxreel
