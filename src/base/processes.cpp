#include "base/processes.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <span>
#include <system_error>

#include "base/job_context.hpp"

namespace fxreel {
namespace {

int checked_call(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// Repeats a call that may move only a part, and says whether all was moved.
template <class Byte, class Call>
bool move_all(std::span<Byte> bytes, const Call& call) {
  while (!bytes.empty()) {
    const ssize_t moved = call(bytes.data(), bytes.size());
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(moved));
  }
  return true;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(checked_call(number)) {}

std::array<Connection, 2> Connection::pair() {
  std::array<int, 2> ends{};
  checked_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  return {Connection(Descriptor(ends[0])), Connection(Descriptor(ends[1]))};
}

bool Connection::send(std::string_view message) const {
  const auto write = [this](const void* bytes, std::size_t count) {
    return ::send(socket_.number(), bytes, count, MSG_NOSIGNAL);
  };
  const std::uint64_t size = message.size();
  return move_all(std::as_bytes(std::span(&size, 1)), write) && move_all(std::span(message), write);
}

bool Connection::wait(Seconds patience) const {
  // Counted in polls rather than by the clock, so that time spent suspended is not held against the other
  // end.
  constexpr int interval = 50;  // milliseconds
  pollfd watched{.fd = socket_.number(), .events = POLLIN};
  for (auto polls = std::llround(std::ceil(patience * 1000 / interval)); polls > 0; --polls) {
    throw_if_stopped();
    if (poll(&watched, 1, interval) > 0) return true;
  }
  return false;
}

std::optional<std::string> Connection::receive() const {
  const auto read = [this](void* bytes, std::size_t count) {
    return recv(socket_.number(), bytes, count, 0);
  };
  std::uint64_t size = 0;
  if (!move_all(std::as_writable_bytes(std::span(&size, 1)), read)) return std::nullopt;
  std::string message(size, '\0');
  return move_all(std::span(message), read) ? std::optional(std::move(message)) : std::nullopt;
}

ChildProcess::~ChildProcess() {
  kill(id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<std::string> run_forked(const std::function<std::string()>& work, Seconds patience) {
  auto [near, far] = Connection::pair();
  const pid_t id = checked_call(fork());
  if (id == 0) {
    // It must end even if its parent is killed, and leave neither a core file nor a library's last words.
    const auto seconds = static_cast<rlim_t>(std::ceil(patience));
    const rlimit time{seconds, seconds};
    const rlimit none{};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CORE, &none);
    close(STDERR_FILENO);
    try {
      far.send(work());
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  const ChildProcess child(id);
  far.socket().close();
  return near.wait(patience) ? near.receive() : std::nullopt;
}

}  // namespace fxreel
