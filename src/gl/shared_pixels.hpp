#pragma once

#include <cstddef>
#include <span>

#include "base/processes.hpp"

namespace fxreel {

/// Memory that a worker process and its parent both see, so that pixels need not go through their connection.
class SharedPixels {
 public:
  SharedPixels();
  explicit SharedPixels(Descriptor file) : file_(std::move(file)) {}
  SharedPixels(const SharedPixels&) = delete;
  SharedPixels& operator=(const SharedPixels&) = delete;
  ~SharedPixels() { unmap(); }

  /// Its start, which stays valid until more is asked for.
  std::span<std::byte> first(std::size_t count);

  const Descriptor& file() const { return file_; }

 private:
  void unmap();

  Descriptor file_;
  std::span<std::byte> mapped_;
};

}  // namespace fxreel
