#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {

/// A folder with scenes in fx/ and their goldens in gold/.
class GoldenFixture : public testing::Test {
 protected:
  static constexpr std::string_view box =
      R"({"type": "rect", "name": "box", "size": [20, 20], "position": [30, 30]})";
  /// Enough for one small frame.
  static constexpr std::string_view small = R"("canvas": [96, 64], "test": {"times": [1]})";

  void write(const std::string& name, std::string_view layers = box,
             std::string_view settings = small) const {
    scratch.write("fx/" + name + ".json", scene(layers, settings));
  }
  Finished check(const std::string& options = "") const {
    return run(scratch, "fxreel test fx --golden gold " + options);
  }
  std::string record(const std::string& options = "") const {
    return run_ok(scratch, "fxreel test fx --golden gold --update " + options);
  }
  /// Changes whenever a file is written, since each is made anew and renamed.
  std::string stamps(const std::string& folder = "gold") const {
    return run_ok(scratch, fmt::format(R"(find {} -type f -printf '%p %i %T@\n' | sort)", folder));
  }

  Scratch scratch;
};

/// The exit code, and a text in stdout or stderr.
inline testing::AssertionResult ends(const Finished& finished, int code, const std::string& text) {
  if (finished.code == code && (finished.out + finished.err).find(text) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "exit " << finished.code << '\n' << finished.out << finished.err;
}

}  // namespace fxreel::test
