#include "support/process.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/scenes.hpp"

namespace fxreel::test {

Value Finished::json() const { return json_value(out); }

Finished run(const Scratch& scratch, const std::string& command) {
  const Scratch streams;
  const std::string line =
      fmt::format(R"(cd "{}" && PATH="{}:$PATH" bash -e -o pipefail "{}" </dev/null >"{}" 2>"{}")",
                  scratch.folder().string(), build_folder().string(), streams.write("command", command),
                  streams.path("out"), streams.path("err"));
  // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): tests run shell lines, on one thread
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

std::string run_ok(const Scratch& scratch, const std::string& command) {
  const Finished finished = run(scratch, command);
  if (finished.code != 0)
    throw std::runtime_error(fmt::format("\"{}\" exited with {}: {}", command, finished.code, finished.err));
  return finished.out;
}

bool is_installed(const std::string& program) { return run(Scratch(), "command -v " + program).code == 0; }

bool imagemagick_has(const std::string& text) {
  return run(Scratch(), "convert -version").out.find(text) != std::string::npos;
}

bool has_softpipe() {
  return run(Scratch(), "GALLIUM_DRIVER=softpipe fxreel render motes -o a.png --size 8x8 --backend egl")
             .code == 0;
}

}  // namespace fxreel::test
