#include "gl/worker.hpp"

#include <poll.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <map>
#include <thread>

#include "gl/platform.hpp"
#include "gl/shared_pixels.hpp"
#include "gl/worker_messages.hpp"

namespace fxreel {
namespace {

/// Carries out what its parent sends, in one context.
class WorkerServer {
 public:
  void operator()(const worker::Start& start) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the only other thread waits in `poll`
    if (start.draws_on_one_thread) setenv("LP_NUM_THREADS", "0", 1);
    const std::vector<Platform> platforms = platforms_of(start.backend);
    const auto platform = std::ranges::find(platforms, start.platform, &Platform::name);
    if (platform == platforms.end())
      throw Failure(Fault::host, "a worker process cannot find " + start.platform);
    context_ = platform->make_context();
    context_->bind();
    runner_.emplace(context_->functions(), ReadBack::direct, start.is_software);
  }

  void operator()(const worker::Raw<worker::AddTexture>& message) {
    Image image(message.value.size);
    std::memcpy(image.pixels().data(), pixels_.first(image.pixels().size_bytes()).data(),
                image.pixels().size_bytes());
    textures_[message.value.key] =
        std::make_shared<const Texture>(Texture{std::move(image), message.value.key});
  }

  void operator()(const worker::Raw<worker::DropTexture>& message) { textures_.erase(message.value.key); }

  void operator()(const worker::AddProgram& message) {
    programs_[message.program.key] = std::make_shared<const UserProgram>(message.program);
  }

  void operator()(const worker::Raw<ClearPass>& message) { runner_->run_pass(message.value); }
  void operator()(const worker::Raw<CopyPass>& message) { runner_->run_pass(message.value); }

  void operator()(worker::Draw draw) {
    const worker::Draw::Setting& setting = draw.setting.value;
    DrawCommand command{
        .target = setting.target, .area = setting.area, .opacity = setting.opacity, .blend = setting.blend};
    command.call.file = std::move(draw.file);
    command.call.parts = std::move(draw.parts);
    command.call.defines = std::move(draw.defines);
    for (worker::Draw::Uniform& uniform : draw.uniforms)
      command.call.uniforms.push_back({std::move(uniform.name), std::move(uniform.values.items)});
    if (setting.program) command.call.user = programs_.at(*setting.program);
    for (const worker::Draw::Binding& binding : draw.bindings.items) {
      Input& input = command.inputs.emplace_back(Input{.sampling = binding.sampling, .wrap = binding.wrap});
      if (const auto* key = std::get_if<Hash>(&binding.source)) {
        input.source = textures_.at(*key);
      } else if (const auto* id = std::get_if<RenderTargetId>(&binding.source)) {
        input.source = *id;
      } else {
        input.source = std::make_shared<const Mask>(Mask{setting.mask_size, draw.mask});
      }
    }
    runner_->draw(command, std::make_shared<const Triangles>(
                               Triangles{std::move(draw.vertices.items), std::move(draw.indices)}));
  }

  void operator()(const worker::Raw<worker::Transfer>& message) {
    const auto& [target, area, puts_back] = message.value;
    std::byte* texels = pixels_.first(area.size().area() * texel_bytes(target.precision)).data();
    puts_back ? runner_->put_back(target, area, texels) : runner_->fetch(target, area, texels);
  }

  void operator()(const worker::ReadResult& message) {
    runner_->read_result({{}, message.tiles.items}, pixels_.first(message.bytes));
  }

  void operator()(worker::Raw<worker::Finish> /*finish*/) {
    context_->check_not_lost();
    runner_->finish();
  }

 private:
  SharedPixels pixels_{Descriptor(worker::pixels_descriptor)};
  std::unique_ptr<Context> context_;
  std::optional<PassRunner> runner_;
  std::map<Hash, std::shared_ptr<const Texture>> textures_;
  std::map<Hash, std::shared_ptr<const UserProgram>> programs_;
};

/// Its parent decides what a signal means. But it must not outlive that, however deep in the driver it is.
void live_as_long_as_parent() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) static_cast<void>(std::signal(signal, SIG_IGN));
  std::thread([] {
    pollfd watched{.fd = worker::connection_descriptor, .events = POLLRDHUP};
    while (poll(&watched, 1, -1) <= 0) {
    }
    _exit(0);
  }).detach();
}

}  // namespace

void serve_if_worker(std::span<char*> arguments) {
  if (arguments.size() != 2 || std::string_view(arguments[1]) != worker::argument) return;
  live_as_long_as_parent();
  const Connection parent{Descriptor(worker::connection_descriptor)};
  WorkerServer server;
  worker::Answer answer;
  while (std::optional<std::string> bytes = parent.receive()) {
    auto message = from_bytes<worker::Message>(std::move(*bytes));
    const bool wants_answer = std::holds_alternative<worker::Raw<worker::Finish>>(message);
    try {
      if (!answer.fault) std::visit(server, std::move(message));
    } catch (const Failure& failure) {
      answer = {failure.fault(), failure.what()};
    } catch (const std::bad_alloc&) {
      answer = {Fault::host, "this host ran out of memory; try a smaller size"};
    }
    if (wants_answer) parent.send(to_bytes(answer));
  }
  _exit(0);
}

}  // namespace fxreel
