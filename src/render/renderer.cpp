#include "render/renderer.hpp"

#include <future>
#include <thread>
#include <utility>

#include "base/bounded_queue.hpp"
#include "base/interrupt.hpp"
#include "base/time_sheet.hpp"
#include "compose/composer.hpp"

namespace fxreel {

/// A GL context and what goes with it.
class Renderer::Worker {
 public:
  explicit Worker(const Driver& driver)
      : easel_(driver.make_easel()),
        splatting_(driver.wants_splatting() ? Splatting::on : Splatting::off),
        composer_(splatting_) {}

  /// With straight alpha. Valid until the next call.
  const Image& draw(const Exposure& exposure) {
    try {
      easel_->run(composer_.plan(exposure), image_);
    } catch (...) {
      composer_ = Composer(splatting_);  // it must not count on passes that never ran
      throw;
    }
    if (exposure.parts.front().picture.transparency() == Transparency::transparent) unpremultiply(image_);
    return image_;
  }

 private:
  std::unique_ptr<Easel> easel_;
  Splatting splatting_;
  Composer composer_;
  Image image_;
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
    threads_.emplace_back([this, &worker] {
      while (std::optional<Task> task = tasks_.pop()) (*task)(worker);
    });
  }

  void start_simulation(Shooting& shooting, std::span<const FrameNumber> frames, Sink& sink) {
    threads_.emplace_back([this, &shooting, frames, &sink] {
      try {
        for (const FrameNumber frame : frames) {
          // The task lives until its frame is delivered, so it lets go of the exposure when it runs.
          Task task([exposure = timed_exposure(shooting, frame), frame, &sink](Worker& worker) mutable {
            const Stopwatch compressing(Work::compress);
            return sink.prepare(frame, worker.draw(std::exchange(exposure, {})));
          });
          if (!results_.push(task.get_future()) || !tasks_.push(std::move(task))) break;
        }
      } catch (...) {
        std::promise<Sink::Delivery> failed;
        failed.set_exception(std::current_exception());
        results_.push(failed.get_future());
      }
      results_.close();
    });
  }

  std::optional<Sink::Delivery> next_delivery() {
    std::optional<std::future<Sink::Delivery>> result = results_.pop();
    return result ? std::optional(result->get()) : std::nullopt;
  }

 private:
  using Task = std::packaged_task<Sink::Delivery(Worker&)>;

  static Exposure timed_exposure(Shooting& shooting, FrameNumber frame) {
    const Stopwatch sampling(Work::sample);
    return shooting.expose(frame);
  }

  BoundedQueue<Task> tasks_;
  BoundedQueue<std::future<Sink::Delivery>> results_;
  std::vector<std::jthread> threads_;  // last, so that they are joined before the queues go
};

Renderer::Renderer(Backend backend, int threads, Drivers allowed, DriverWishes wishes)
    : driver_(backend, allowed, wishes), most_workers_(static_cast<std::size_t>(threads)) {}

Renderer::~Renderer() = default;

void Renderer::render(Shooting& shooting, std::span<const FrameNumber> frames, Sink& sink,
                      const Progress& progress) {
  const std::size_t workers = std::clamp<std::size_t>(frames.size(), 1, most_workers_);
  while (workers_.size() < workers) workers_.push_back(std::make_unique<Worker>(driver_));
  Pipeline pipeline(workers);
  for (std::size_t i = 0; i < workers; ++i) pipeline.start_worker(*workers_[i]);
  pipeline.start_simulation(shooting, frames, sink);
  std::size_t delivered = 0;
  while (const std::optional<Sink::Delivery> deliver = pipeline.next_delivery()) {
    throw_if_interrupted();
    const Stopwatch writing(Work::write);
    (*deliver)();
    ++delivered;
    if (progress) progress(delivered);
  }
  const Stopwatch writing(Work::write);
  sink.commit();
}

}  // namespace fxreel
