#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "base/diagnostics.hpp"
#include "frames/frame_record.hpp"
#include "output/output_name.hpp"
#include "render/frame_list.hpp"

namespace fxreel {

/// Examines numbered files, and tells which of them belong together.
class FrameInventory {
 public:
  /// The name must outlive it.
  FrameInventory(const OutputName& name, const FrameList& frames);

  /// A frame of the render that wrote last or, if none has a record, of the size that most have.
  const StoredFrame& model() const { return model_; }
  /// Forgets the files from a number on that the model's render has outdated, and gives their numbers.
  FrameList leave_out_earlier(FrameNumber first);
  /// Throws `InvalidInput` that names each file that is damaged or unlike the model, or wanted and missing.
  void check(const FrameList& wanted) const;
  FrameList with_alpha_channel() const;

 private:
  struct File {
    std::filesystem::file_time_type written;
    std::optional<StoredFrame> frame;
    std::string damage;  // why there is no frame
  };

  void choose_latest_recorded();
  void choose_usual_size();
  bool is_stale(const File& file) const;
  /// Empty if nothing else is wrong with it.
  std::string fault_of(FrameNumber number, const File& file) const;
  /// A run of neighbours makes one message.
  void blame(const FrameList& frames, std::string_view fault, std::string_view remedy,
             Diagnostics& diagnostics) const;

  const OutputName& name_;
  std::map<FrameNumber, File> files_;
  StoredFrame model_;
  std::filesystem::file_time_type model_written_;
};

}  // namespace fxreel
