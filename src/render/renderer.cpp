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

namespace fxreel {

/// A GL context and what goes with it. Workers that share one take turns.
class Renderer::Canvas {
 public:
  explicit Canvas(const Driver& driver)
      : device_(driver.make_device()),
        largest_side_(driver.info().largest_side),
        splatting_(driver.wants_splatting() ? Splatting::on : Splatting::off),
        composer_(splatting_) {}

  template <class Pixels>
  void draw(const Exposure& exposure, Pixels& image) {
    const std::scoped_lock turn(turn_);
    constexpr Depth depth = std::same_as<Pixels, FloatImage> ? Depth::floats : Depth::bytes;
    try {
      device_->run(tiled(composer_.plan(exposure, depth), largest_side_), image);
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
};

/// What one thread draws with. Its images are kept for their memory.
class Renderer::Worker {
 public:
  explicit Worker(Canvas& canvas) : canvas_(canvas) {}

  Sink::Delivery draw(Exposure exposure, FrameNumber frame, Sink& sink) {
    const Transparency transparency = exposure.parts.front().picture.transparency();
    if (sink.depth() == Depth::floats) {
      canvas_.draw(std::exchange(exposure, {}), floats_);
      return sink.prepare_floats(frame, floats_);
    }
    canvas_.draw(std::exchange(exposure, {}), image_);
    if (transparency == Transparency::transparent) unpremultiply(image_);
    return sink.prepare(frame, image_);
  }

 private:
  Canvas& canvas_;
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

  void start_worker(Worker& worker) {
    threads_.emplace_back(in_this_context([this, &worker] {
      while (std::optional<Task> task = tasks_.pop()) (*task)(worker);
    }));
  }

  void start_simulation(FrameSampler& sampler, std::span<const FrameNumber> frames, Sink& sink) {
    threads_.emplace_back(in_this_context([this, &sampler, frames, &sink] {
      try {
        for (const FrameNumber frame : frames) {
          // The task lives until its frame is delivered, so it lets go of the exposure when it runs.
          Task task([exposure = timed_exposure(sampler, frame), frame, &sink](Worker& worker) mutable {
            const ScopedTimer compressing(Work::compress);
            return worker.draw(std::exchange(exposure, {}), frame, sink);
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
  using Task = std::packaged_task<Sink::Delivery(Worker&)>;

  static Exposure timed_exposure(FrameSampler& sampler, FrameNumber frame) {
    const ScopedTimer sampling(Work::sample);
    return sampler.expose(frame);
  }

  BoundedQueue<Task> tasks_;
  BoundedQueue<std::future<Sink::Delivery>> results_;
  std::vector<std::jthread> threads_;  // last, so that they are joined before the queues go
};

Renderer::Renderer(Driver driver, int threads)
    : driver_(std::move(driver)), most_workers_(static_cast<std::size_t>(threads)) {}

Renderer::~Renderer() = default;

void Renderer::render(FrameSampler& sampler, std::span<const FrameNumber> frames, Sink& sink,
                      const Progress& progress) {
  const std::size_t workers = std::clamp<std::size_t>(frames.size(), 1, most_workers_);
  while (canvases_.size() < driver_.contexts_for(workers))
    canvases_.push_back(std::make_unique<Canvas>(driver_));
  while (workers_.size() < workers)
    workers_.push_back(std::make_unique<Worker>(*canvases_[workers_.size() % canvases_.size()]));
  Pipeline pipeline(workers);
  for (std::size_t i = 0; i < workers; ++i) pipeline.start_worker(*workers_[i]);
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
