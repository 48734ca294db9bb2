#pragma once

#include <stdexcept>
#include <string>

namespace fxreel {

/// Whose fault a failure is. Each value is the program's exit code for it.
enum class Fault {
  usage = 2,   // the command line
  input = 3,   // a scene or an asset
  host = 4,    // no usable GL or encoder
  output = 5,  // a file could not be written
};

/// An expected failure, with a message for the user. Our own bugs throw `std::logic_error` instead.
class Failure : public std::runtime_error {
 public:
  Failure(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace fxreel
