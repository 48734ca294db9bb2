#include "gl/worker_device.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>

#include <algorithm>
#include <map>
#include <set>
#include <system_error>

#include "base/handle.hpp"
#include "base/job_context.hpp"
#include "base/limits.hpp"
#include "base/profiler.hpp"
#include "gl/shared_pixels.hpp"
#include "gl/worker_messages.hpp"

namespace fxreel {
namespace {

pid_t spawn_worker(const Descriptor& connection, const Descriptor& pixels) {
  // Moved out of the way first, since either may have the number that the other is to get.
  constexpr int clear_of_both = 10;
  const Descriptor first(fcntl(connection.number(), F_DUPFD_CLOEXEC, clear_of_both));
  const Descriptor second(fcntl(pixels.number(), F_DUPFD_CLOEXEC, clear_of_both));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const Handle<posix_spawn_file_actions_t, posix_spawn_file_actions_destroy> owner(&actions);
  posix_spawn_file_actions_adddup2(&actions, first.number(), worker::connection_descriptor);
  posix_spawn_file_actions_adddup2(&actions, second.number(), worker::pixels_descriptor);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO,
                                   STDOUT_FILENO);  // results are the parent's to write
  std::vector<std::string> words = own_command();
  const std::string file = std::exchange(words.front(), "fxreel");
  words.emplace_back(worker::argument);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t id = 0;
  if (const int error = posix_spawn(&id, file.c_str(), &actions, nullptr, arguments.data(), environ))
    throw std::system_error(error, std::generic_category(), "starting a worker process");
  return id;
}

/// One worker, and what it has been given.
class WorkerLink {
 public:
  WorkerLink(const DriverInfo& driver, DriverThreads threads)
      : ends_(Connection::pair()), process_(spawn_worker(ends_[1].socket(), pixels_.file())) {
    ends_[1].socket().close();
    send(
        worker::Start{driver.backend, driver.platform, driver.is_software(), threads == DriverThreads::none});
  }

  void run(const Plan& plan, std::span<std::byte> result) {
    const ScopedTimer drawing(Work::draw);
    for (const Pass& pass : plan.passes) std::visit([this](const auto& each) { run_pass(each); }, pass);
    const ScopedTimer reading(Work::read_back);
    const std::span<std::byte> shared = pixels_.first(result.size());
    send(worker::ReadResult{{plan.result}, result.size()});
    finish();
    std::ranges::copy(shared, result.begin());
    // As with frames of footage, which nobody holds once they are drawn.
    std::erase_if(textures_, [this](const auto& entry) {
      if (!entry.second.expired()) return false;
      send(worker::Raw<worker::DropTexture>{{entry.first}});
      return true;
    });
  }

  void fetch(const RenderTarget& target, const PixelRect& area, std::byte* texels) {
    const std::span<std::byte> shared = pixels_.first(area.size().area() * texel_bytes(target.precision));
    transfer({target, area});
    std::ranges::copy(shared, texels);
  }

  void put_back(const RenderTarget& target, const PixelRect& area, const std::byte* texels) {
    const std::span<std::byte> shared = pixels_.first(area.size().area() * texel_bytes(target.precision));
    std::copy_n(texels, shared.size(), shared.begin());
    transfer({target, area, true});
  }

 private:
  /// That the worker has gone shows at the next `finish`.
  void send(const worker::Message& message) const { ends_[0].send(to_bytes(message)); }

  /// For a user's shader, within its time limit.
  void finish(const shader::User* user = nullptr) const {
    send(worker::Raw<worker::Finish>{});
    if (!ends_[0].wait(user != nullptr ? user->time_limit : limits::seconds) && user != nullptr) {
      throw Failure(
          Fault::input,
          fmt::format(
              R"(the shader {} was stopped, since one pass took more than {:.3g} s; if it is only slow, raise its "time_limit")",
              user->program->name, user->time_limit));
    }
    std::optional<std::string> bytes = ends_[0].receive();
    if (!bytes && user != nullptr)
      throw Failure(Fault::input, fmt::format("the GL driver crashed on the shader {}", user->program->name));
    if (!bytes)
      throw Failure(Fault::host, "the worker process that draws has ended; this host may be out of memory");
    if (const auto answer = from_bytes<worker::Answer>(std::move(*bytes)); answer.fault)
      throw Failure(*answer.fault, answer.message);
  }

  void transfer(const worker::Transfer& transfer) const {
    send(worker::Raw<worker::Transfer>{transfer});
    finish();
  }

  void run_pass(const ClearPass& pass) const { send(worker::Raw<ClearPass>{pass}); }
  void run_pass(const CopyPass& pass) const { send(worker::Raw<CopyPass>{pass}); }

  void run_pass(const PatchPass& pass) {
    const std::size_t count = pass.area.size().area() + Patch::spare_pixels;
    auto* pixels = reinterpret_cast<Pixel*>(pixels_.first(count * sizeof(Pixel)).data());
    transfer({pass.target, pass.area});
    for (const auto& edit : pass.edits) edit({{pixels, count}, pass.area});
    transfer({pass.target, pass.area, true});
  }

  void run_pass(const DrawPass& pass) {
    const auto* user = std::get_if<shader::User>(&pass.paint.shader);
    worker::Message message = draw_of(pass);
    if (user != nullptr) finish();  // so that it is blamed for nothing before it
    const ScopedTimer drawing(Work::draw, pass.layer);
    const auto draw = [&](Triangles triangles) {
      throw_if_stopped();
      std::get<worker::Draw>(message).vertices.items = std::move(triangles.vertices);
      std::get<worker::Draw>(message).indices = std::move(triangles.indices);
      send(message);
    };
    if (const auto* triangles = std::get_if<std::shared_ptr<const Triangles>>(&pass.geometry))
      draw(**triangles);
    for_each_sprite_run(pass.geometry, [&](std::span<const Sprite> sprites) {
      Triangles quads;
      add_sprite_quads(sprites, quads);
      draw(std::move(quads));
    });
    if (user != nullptr || JobContext::current().profiler) finish(user);
  }

  /// Without its geometry. It sends the textures and the program that the worker lacks.
  worker::Draw draw_of(const DrawPass& pass) {
    ShaderCall call(pass.paint);
    worker::Draw draw{{{pass.target, pass.area, pass.opacity, pass.blend}},
                      std::move(call.file),
                      std::move(call.parts),
                      std::move(call.defines)};
    for (ShaderCall::Uniform& uniform : call.uniforms)
      draw.uniforms.push_back({std::move(uniform.name), {std::move(uniform.values)}});
    if (call.user) {
      draw.setting.value.program = call.user->key;
      if (programs_.insert(call.user->key).second) send(worker::AddProgram{*call.user});
    }
    for (const Input& input : pass.paint.inputs) {
      worker::Draw::Binding& binding = draw.bindings.items.emplace_back(
          worker::Draw::Binding{std::monostate(), input.sampling, input.wrap});
      if (const auto* texture = std::get_if<std::shared_ptr<const Texture>>(&input.source)) {
        binding.source = add_texture(*texture);
      } else if (const auto* mask = std::get_if<std::shared_ptr<const Mask>>(&input.source)) {
        draw.setting.value.mask_size = (*mask)->size;
        draw.mask = (*mask)->coverage;
      } else {
        binding.source = std::get<RenderTargetId>(input.source);
      }
    }
    return draw;
  }

  Hash add_texture(const std::shared_ptr<const Texture>& texture) {
    if (textures_.insert_or_assign(texture->key, texture).second) {
      const std::span<const std::byte> bytes = std::as_bytes(texture->image.pixels());
      std::ranges::copy(bytes, pixels_.first(bytes.size()).begin());
      send(worker::Raw<worker::AddTexture>{{texture->key, texture->image.size()}});
      finish();
    }
    return texture->key;
  }

  SharedPixels pixels_;
  std::array<Connection, 2> ends_;  // this one's, and the worker's
  ChildProcess process_;
  std::map<Hash, std::weak_ptr<const Texture>> textures_;
  std::set<Hash> programs_;
};

class WorkerDevice final : public OpenDevice {
 public:
  WorkerDevice(DriverInfo driver, DriverThreads threads) : driver_(std::move(driver)), threads_(threads) {}

  void run_into(const Plan& plan, std::span<std::byte> pixels) override {
    with_link([&](WorkerLink& link) { link.run(plan, pixels); });
  }
  void fetch(const RenderTarget& target, const PixelRect& area, std::byte* texels) override {
    with_link([&](WorkerLink& link) { link.fetch(target, area, texels); });
  }
  void put_back(const RenderTarget& target, const PixelRect& area, const std::byte* texels) override {
    with_link([&](WorkerLink& link) { link.put_back(target, area, texels); });
  }

 private:
  void with_link(const std::function<void(WorkerLink&)>& work) {
    try {
      if (!link_) link_.emplace(driver_, threads_);
      work(*link_);
    } catch (...) {
      link_.reset();
      throw;
    }
  }

  DriverInfo driver_;
  DriverThreads threads_;
  std::optional<WorkerLink> link_;
};

}  // namespace

std::unique_ptr<OpenDevice> worker_device(DriverInfo driver, DriverThreads threads) {
  return std::make_unique<WorkerDevice>(std::move(driver), threads);
}

}  // namespace fxreel
