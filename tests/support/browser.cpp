#include "support/browser.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>

#include "support/process.hpp"
#include "support/scenes.hpp"

namespace fxreel::test {

Value probe_page(const Scratch& scratch, const std::string& page, const std::string& probe) {
  scratch.write(page, fmt::format("{}<script>{}</script>", scratch.read(page),
                                  contents_of(project_path("tests/browser/" + probe))));
  const std::string dom = run_ok(
      scratch, fmt::format("timeout 120 chromium --headless {} --disable-gpu --disable-quic --no-first-run "
                           "--disable-background-networking --disable-component-update --disable-sync "
                           R"(--user-data-dir=profile --window-size=1400,900 --virtual-time-budget=60000 )"
                           R"(--dump-dom "file://$PWD/{}")",
                           geteuid() == 0 ? "--no-sandbox" : "", page));
  constexpr std::string_view opening = R"(id="seen">)";
  const std::size_t start = dom.find(opening);
  if (start == std::string::npos) throw std::runtime_error("the page did not respond as the probe expects");
  return json_value(dom.substr(start + opening.size(), dom.find('<', start) - start - opening.size()));
}

}  // namespace fxreel::test
