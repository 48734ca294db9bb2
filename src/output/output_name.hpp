#pragma once

#include <filesystem>
#include <string>

#include "base/units.hpp"

namespace fxreel {

enum class OutputKind { frames, still, clip };
constexpr std::string_view names_of(OutputKind) { return "frames still clip"; }

/// Whether it ends with .png or .exr, in either case.
bool names_frame_file(std::string_view name);

/// What `-o` names: `dir/`, `name_%04d.png`, `still.png`, a clip such as `clip.mp4`, or `-`.
class OutputName {
 public:
  /// Throws a usage `Failure`.
  explicit OutputName(const std::string& text);

  OutputKind kind() const { return kind_; }
  const std::string& text() const { return text_; }
  bool is_standard_output() const { return text_ == "-"; }
  /// The file that holds a frame.
  std::filesystem::path path_of(FrameNumber frame) const;

 private:
  std::string text_;
  OutputKind kind_ = OutputKind::frames;
  std::string before_number_;
  std::string after_number_;
  int digits_ = 0;
};

}  // namespace fxreel
