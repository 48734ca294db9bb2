#include "render/renderer.hpp"

#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "base/bounded_queue.hpp"
#include "base/job_context.hpp"
#include "base/profiler.hpp"
#include "compose/composer.hpp"
#include "compose/tiling.hpp"
#include "render/cpu_device.hpp"

namespace fxreel {

/// A GL context and what goes with it. Workers that share one take turns.
class Renderer::Canvas {
 public:
  Canvas(const Driver& driver, std::unique_ptr<RenderDevice> device)
      : device_(std::move(device)),
        largest_side_(driver.info().largest_side),
        splatting_(driver.leaves_drawing_to_cpu() ? Splatting::on : Splatting::off),
        composer_(splatting_) {}

  template <class Pixels>
  void draw(const Exposure& exposure, Pixels& image) {
    const std::scoped_lock turn(turn_);
    constexpr Depth depth = std::same_as<Pixels, FloatImage> ? Depth::floats : Depth::bytes;
    try {
      const auto run_early = [this](Plan plan) {
        device_->run(tiled(std::move(plan), largest_side_, written_));
      };
      device_->run(tiled(composer_.plan(exposure, depth, run_early), largest_side_, written_), image);
    } catch (...) {
      composer_ = Composer(splatting_);  // it must not count on passes that never ran
      throw;
    }
  }

 private:
  std::mutex turn_;
  std::unique_ptr<RenderDevice> device_;
  int largest_side_;
  Splatting splatting_;
  Composer composer_;
  WrittenTargets written_;
};

/// What one thread draws with. Its images are kept for their memory.
class Renderer::Worker {
 public:
  /// It gives up `place_in_line` once the frame is drawn.
  Sink::Delivery draw(Exposure exposure, FrameNumber frame, Sink& sink, Canvas& canvas,
                      std::unique_lock<std::mutex>& place_in_line) {
    const Transparency transparency = exposure.moments.front().transparency();
    if (sink.depth() == Depth::floats) {
      canvas.draw(std::exchange(exposure, {}), floats_);
      place_in_line = {};
      return sink.prepare_floats(frame, floats_);
    }
    canvas.draw(std::exchange(exposure, {}), image_);
    place_in_line = {};
    if (transparency == Transparency::transparent && !sink.takes_premultiplied()) unpremultiply(image_);
    return sink.prepare(frame, image_);
  }

 private:
  Image image_;
  FloatImage floats_;
};

/// The threads and queues of one render. Each frame is a task, whose future waits in a bounded queue:
/// that keeps the order, limits the frames in flight, and carries any failure to the caller.
class Renderer::Pipeline {
 public:
  explicit Pipeline(std::size_t workers) : tasks_(workers), results_(workers + 2) {}
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() {
    results_.abandon();
    tasks_.abandon();
  }

  /// With `in_order`, it draws no frame before an earlier one is drawn.
  void start_worker(Worker& worker, Canvas& canvas, bool in_order) {
    threads_.emplace_back(in_this_context([this, &worker, &canvas, in_order] {
      for (;;) {
        auto place_in_line = in_order ? std::unique_lock(line_) : std::unique_lock<std::mutex>();
        std::optional<Task> task = tasks_.pop();
        if (!task) return;
        (*task)(worker, canvas, std::move(place_in_line));
      }
    }));
  }

  void start_simulation(FrameSampler& sampler, std::span<const FrameNumber> frames, Sink& sink) {
    threads_.emplace_back(in_this_context([this, &sampler, frames, &sink] {
      try {
        for (const FrameNumber frame : frames) {
          // The task lives until its frame is delivered, so it lets go of the exposure when it runs.
          Task task([this, exposure = timed_exposure(sampler, frame), frame, &sink](
                        Worker& worker, Canvas& canvas, std::unique_lock<std::mutex> place_in_line) mutable {
            const ScopedTimer compressing(Work::compress);
            try {
              return worker.draw(std::exchange(exposure, {}), frame, sink, canvas, place_in_line);
            } catch (...) {
              tasks_.abandon();  // each later frame might take as long to fail
              throw;
            }
          });
          if (!results_.push(task.get_future()) || !tasks_.push(std::move(task))) break;
        }
      } catch (...) {
        std::promise<Sink::Delivery> failed;
        failed.set_exception(std::current_exception());
        results_.push(failed.get_future());
      }
      results_.close();
    }));
  }

  std::optional<Sink::Delivery> next_delivery() {
    std::optional<std::future<Sink::Delivery>> result = results_.pop();
    return result ? std::optional(result->get()) : std::nullopt;
  }

 private:
  using Task = std::packaged_task<Sink::Delivery(Worker&, Canvas&, std::unique_lock<std::mutex>)>;

  static Exposure timed_exposure(FrameSampler& sampler, FrameNumber frame) {
    const ScopedTimer sampling(Work::sample);
    return sampler.expose(frame);
  }

  std::mutex line_;
  BoundedQueue<Task> tasks_;
  BoundedQueue<std::future<Sink::Delivery>> results_;
  std::vector<std::jthread> threads_;  // last, so that they are joined before the queues go
};

Renderer::Renderer(Driver driver, int threads)
    : driver_(std::move(driver)), most_workers_(static_cast<std::size_t>(threads)) {}

Renderer::~Renderer() = default;

Renderer::Canvas& Renderer::canvas_for(std::size_t worker, std::size_t workers) {
  while (canvases_.size() < driver_.contexts_for(workers))
    canvases_.push_back(std::make_unique<Canvas>(driver_, quickest_device(driver_, process_)));
  return *canvases_[worker % canvases_.size()];
}

/// Users' shaders share one context, which compiles each once and keeps their feedback from frame to frame.
Renderer::Canvas& Renderer::shader_canvas() {
  if (!shader_canvas_) shader_canvas_ = std::make_unique<Canvas>(driver_, driver_.make_shader_device());
  return *shader_canvas_;
}

void Renderer::render(FrameSampler& sampler, std::span<const FrameNumber> frames, Sink& sink,
                      const Progress& progress) {
  const std::size_t workers = std::clamp<std::size_t>(frames.size(), 1, most_workers_);
  while (workers_.size() < workers) workers_.push_back(std::make_unique<Worker>());
  // Starting a process takes about as long as a software driver needs for this many pixels.
  constexpr std::size_t worth_a_process = 10'000'000;
  const bool spreads = driver_.info().is_software() && workers > 1 &&
                       frames.size() * sampler.size().area() >= workers * worth_a_process;
  if (spreads && std::exchange(process_, Process::worker) == Process::this_one) canvases_.clear();
  const bool runs_shaders = sampler.runs_shaders();

  Pipeline pipeline(workers);
  for (std::size_t i = 0; i < workers; ++i)
    pipeline.start_worker(*workers_[i], runs_shaders ? shader_canvas() : canvas_for(i, workers),
                          runs_shaders);
  pipeline.start_simulation(sampler, frames, sink);
  std::size_t delivered = 0;
  while (const std::optional<Sink::Delivery> deliver = pipeline.next_delivery()) {
    throw_if_stopped();
    const ScopedTimer writing(Work::write);
    (*deliver)();
    ++delivered;
    if (progress) progress(delivered);
  }
  const ScopedTimer writing(Work::write);
  sink.commit();
}

}  // namespace fxreel
