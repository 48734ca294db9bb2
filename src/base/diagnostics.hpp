#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/failure.hpp"
#include "base/file_names.hpp"

namespace fxreel {

/// Where values came from: a file, a built-in preset or a command-line option.
struct Source {
  /// A preset, or a preset's shader.
  bool is_built_in() const { return folder.empty() && name.starts_with("presets/"); }

  std::string name;              // as messages show it
  std::filesystem::path folder;  // that file names in it are relative to
  Fault fault = Fault::input;    // what an error in it counts as
  mutable FileFinder finder;     // of the files that it names
};

struct Location {
  std::shared_ptr<const Source> source;
  int line = 0;    // from 1; 0 when the source has no lines
  int column = 0;  // from 1, in characters
};

/// "sparks.json:12:7".
std::string to_string(const Location& location);

enum class Severity { warning, error };

struct Diagnostic {
  Severity severity = Severity::error;
  Location where;
  std::string path;  // such as "layers[2].rate"; may be empty
  std::string message;
};

/// "sparks.json:12:7: error: layers[2].rat: unknown key".
std::string to_string(const Diagnostic& diagnostic);

/// Collects all that is wrong with an input, so that one run reports it all.
class Diagnostics {
 public:
  /// Drops a repeat of the same message at the same place, as from a preset that is used twice.
  void add(Diagnostic diagnostic);
  void add(const Diagnostics& others);
  void error(Location where, std::string path, std::string message);

  /// How many errors were reported, repeats included.
  std::size_t error_count() const { return error_count_; }
  /// In the order of the text, file by file.
  std::vector<Diagnostic> sorted() const;
  /// Throws `InvalidInput` if there is an error.
  void throw_if_failed() const;

 private:
  std::vector<Diagnostic> entries_;
  std::set<std::string> seen_;
  std::size_t error_count_ = 0;
};

/// A failure with located messages. It is a usage fault if only options are to blame.
class InvalidInput : public Failure {
 public:
  explicit InvalidInput(Diagnostics diagnostics);
  const Diagnostics& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const Diagnostics> diagnostics_;  // shared, since copying an exception must not throw
};

}  // namespace fxreel
