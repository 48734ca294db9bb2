#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <span>
#include <system_error>

#include "base/failure.hpp"
#include "base/job_context.hpp"
#include "media/encode/clip_writer.hpp"

namespace fxreel {
namespace {

class RawWriter final : public ClipWriter {
 public:
  Append prepare(const Image& image) override {
    return [image] { write_out(std::as_bytes(image.pixels())); };
  }
  void commit() override {}

 private:
  static void write_out(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
      // Waiting here rather than in `write` lets a signal through when the reader has stalled.
      throw_if_stopped();
      pollfd output{STDOUT_FILENO, POLLOUT, 0};
      if (::poll(&output, 1, 200) == 0) continue;
      throw_if_stopped();
      const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR && errno != EAGAIN)
        throw Failure(Fault::output,
                      "cannot write to standard output: " + std::generic_category().message(errno));
      if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
  }
};

}  // namespace

/// To standard output.
std::unique_ptr<ClipWriter> open_raw_writer(const std::filesystem::path& /*path*/,
                                            const ClipSettings& /*settings*/) {
  return std::make_unique<RawWriter>();
}

}  // namespace fxreel
