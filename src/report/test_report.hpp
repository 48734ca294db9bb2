#pragma once

#include <filesystem>
#include <map>

#include "report/results.hpp"

namespace fxreel {

/// A report folder: index.html, junit.xml, results.json and the pictures of failures.
/// Its functions throw output `Failure`s.
class TestReport {
 public:
  /// Fails at once if the folder cannot be written, or has a file of the user's that the report would
  /// replace.
  explicit TestReport(std::filesystem::path folder);

  /// Moves the evidence of the run's last result to the disk, so that a bad run does not fill the memory.
  void take_evidence(TestRun& run);
  /// Returns the page's path.
  std::filesystem::path write(const TestRun& run) const;
  /// Those of an earlier run's failures, which would pass for this one's. Files with other names stay.
  void remove_earlier_pictures() const;

 private:
  struct Picture {
    std::string_view role;
    std::string file;  // from the folder
    std::size_t bytes = 0;
  };

  Value page_data(const TestRun& run) const;

  std::filesystem::path folder_;
  std::map<std::size_t, std::vector<Picture>> pictures_;  // by the result's index
};

}  // namespace fxreel
