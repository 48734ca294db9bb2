#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.hpp"

namespace fxreel {

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Throws `std::system_error`, from `errno`, for the -1 of a call that failed.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
  }

 private:
  int number_;
};

/// One end of a connection between two processes, which carries whole messages.
class Connection {
 public:
  explicit Connection(Descriptor socket) : socket_(std::move(socket)) {}
  static std::array<Connection, 2> pair();

  /// Says whether the other end is still there.
  bool send(std::string_view message) const;
  /// Waits for a message or for the other end to go, and says whether either came in time. Throws `Stopped`.
  bool wait(Seconds patience) const;
  /// Nothing, once the other end has gone.
  std::optional<std::string> receive() const;

  Descriptor& socket() { return socket_; }

 private:
  Descriptor socket_;
};

/// A process that this one has started, and that ends with this object.
class ChildProcess {
 public:
  explicit ChildProcess(pid_t id) : id_(id) {}
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

 private:
  pid_t id_;
};

/// The file of this program.
std::filesystem::path own_program();
/// The words that start it again. The relocatable archive starts it through a loader of its own.
std::vector<std::string> own_command();

/// Does some work in a copy of this process, within so much CPU time and further memory. Nothing, if it
/// passes either or crashes. The work must take no lock that another thread may hold.
std::optional<std::string> run_forked(const std::function<std::string()>& work, Seconds most_time,
                                      std::size_t most_bytes);

}  // namespace fxreel
