#include "base/processes.hpp"

#include <poll.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <span>
#include <system_error>

#include "base/job_context.hpp"

namespace fxreel {
namespace {

/// It stays the same file when an upgrade replaces the program.
constexpr const char* running_file = "/proc/self/exe";

int checked_call(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

void lower_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  setrlimit(resource, &limit);  // it fails only if that is lower already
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

std::filesystem::path own_program() {
  // The kernel gives a loader's address only if it loaded one itself. Otherwise the loader is what it ran.
  if (getauxval(AT_BASE) != 0) return running_file;
  return reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
}

std::vector<std::string> own_command() {
  if (own_program() == running_file) return {running_file};
  return {running_file, own_program()};
}

std::optional<std::string> run_forked(const std::function<std::string()>& work, Seconds most_time,
                                      std::size_t most_bytes) {
  auto [near, far] = Connection::pair();
  const pid_t id = checked_call(fork());
  if (id == 0) {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    lower_limit(RLIMIT_AS, pages * static_cast<std::size_t>(getpagesize()) + most_bytes);
    lower_limit(RLIMIT_CPU, static_cast<rlim_t>(std::ceil(most_time)));
    // It must leave neither a core file nor a library's last words.
    lower_limit(RLIMIT_CORE, 0);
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
  constexpr double least_share = 0.01;  // of a core, on a busy host
  return near.wait(most_time / least_share) ? near.receive() : std::nullopt;
}

}  // namespace fxreel
