#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gl/driver.hpp"
#include "render/frame_sampler.hpp"
#include "render/sink.hpp"

namespace fxreel {

/// Runs the pipeline: one thread simulates, workers draw and compress, and the caller's thread
/// delivers in order. It outlives scenes, so that contexts and shaders are made once.
class Renderer {
 public:
  /// Called on the caller's thread with the number of frames delivered so far.
  using Progress = std::function<void(std::size_t)>;

  Renderer(Driver driver, int threads);
  Renderer(Backend backend, int threads, AllowedDrivers allowed = AllowedDrivers::any,
           DriverOptions options = {})
      : Renderer(Driver(backend, allowed, options), threads) {}
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  const DriverInfo& driver() const { return driver_.info(); }
  /// Commits the sink once all frames are in it. A failure on any thread is thrown here.
  void render(FrameSampler& sampler, std::span<const FrameNumber> frames, Sink& sink,
              const Progress& progress = {});

 private:
  class Canvas;
  class Worker;
  class Pipeline;

  Canvas& canvas_for(std::size_t worker, std::size_t workers);
  Canvas& shader_canvas();

  Driver driver_;
  std::size_t most_workers_;
  Process process_ = Process::this_one;
  std::vector<std::unique_ptr<Canvas>> canvases_;
  std::unique_ptr<Canvas> shader_canvas_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace fxreel
