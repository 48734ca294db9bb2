#include "render/cpu_device.hpp"

#include <map>

#include "base/job_context.hpp"
#include "base/profiler.hpp"
#include "raster/cpu_draw.hpp"
#include "raster/mipmap_cache.hpp"

namespace fxreel {

namespace {

PixelRect joined(const RenderTarget& target, const PixelRect& a, const PixelRect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  Rect both = a.as_rect();
  both.include(b.as_rect());
  return target.held().part_under(both);
}

std::vector<RenderTargetId> targets_read_by(const DrawPass& pass) {
  std::vector<RenderTargetId> ids;
  for (const Input& input : pass.paint.inputs) {
    if (const auto* id = std::get_if<RenderTargetId>(&input.source)) ids.push_back(*id);
  }
  return ids;
}

class CpuDevice final : public RenderDevice {
 public:
  CpuDevice(Driver driver, Process process) : driver_(std::move(driver)), process_(process) {}

  void run_into(const Plan& plan, std::span<std::byte> pixels) override {
    const ScopedTimer drawing(Work::draw);
    queued_.clear();  // left by a plan that failed
    for (const Pass& pass : plan.passes) {
      throw_if_stopped();
      std::visit([&](const auto& kind) { run_pass(kind); }, pass);
    }
    if (plan.result.size() == 1 && CpuTarget::can_hold(plan.result.front())) {
      read_result(on_cpu(plan.result.front()), plan.result.front(), pixels);
      run_queued();
    } else {
      for (const RenderTarget& tile : plan.result) bring_to_gles(place_of(tile));
      if (!queued_.empty() || !plan.result.empty())
        gles().run_into({std::exchange(queued_, {}), plan.result}, pixels);
    }
    mipmaps_.tidy();
  }

 private:
  /// A target lies in memory, in GLES or in both. One side at most has a part that is newer than the other's.
  struct Place {
    RenderTarget target;
    std::optional<CpuTarget> memory;
    PixelRect newer;
    bool is_newer_on_cpu = false;
  };

  Place& place_of(const RenderTarget& target) {
    Place& place = places_[target.id];
    if (place.target != target) place = {target};
    return place;
  }

  OpenDevice& gles() {
    if (!gles_) gles_ = driver_.make_device(process_);
    return *gles_;
  }

  void run_queued() {
    if (!queued_.empty()) gles().run({std::exchange(queued_, {})});
  }

  std::byte* room_for(const Place& place) {
    transfer_.resize(
        std::max(transfer_.size(), place.newer.size().area() * texel_bytes(place.target.precision)));
    return transfer_.data();
  }

  const CpuTarget& on_cpu(const RenderTarget& target) {
    Place& place = place_of(target);
    if (!place.memory) place.memory.emplace(target);
    if (!place.is_newer_on_cpu && !place.newer.empty()) {
      run_queued();
      gles().fetch(target, place.newer, room_for(place));
      place.memory->write(std::exchange(place.newer, {}), transfer_.data());
    }
    return *place.memory;
  }

  void bring_to_gles(Place& place) {
    if (!place.is_newer_on_cpu || place.newer.empty()) return;
    run_queued();  // which may yet read what was there
    place.memory->read(place.newer, room_for(place));
    gles().put_back(place.target, std::exchange(place.newer, {}), transfer_.data());
  }

  const CpuTarget& to_draw_on(const RenderTarget& target, const PixelRect& area) {
    const CpuTarget& memory = on_cpu(target);
    Place& place = place_of(target);
    place.newer = joined(target, place.newer, area);
    place.is_newer_on_cpu = true;
    return memory;
  }

  void hand_over(Pass pass, const PixelRect& area) {
    Place& place = place_of(target_of(pass));
    bring_to_gles(place);
    place.newer = joined(place.target, place.newer, area);
    place.is_newer_on_cpu = false;
    queued_.push_back(std::move(pass));
  }

  void run_pass(const ClearPass& pass) {
    if (!CpuTarget::can_hold(pass.target)) return hand_over(pass, pass.area);
    const CpuTarget& memory = to_draw_on(pass.target, pass.area);
    pass.target.precision == Precision::two_floats ? memory.clear(pass.area, pass.color)
                                                   : clear_on_cpu(memory.grid(), pass.area, pass.color);
  }

  void run_pass(const CopyPass& pass) {
    if (CpuTarget::can_hold(pass.from) && CpuTarget::can_hold(pass.to) &&
        pass.from.precision == pass.to.precision)
      return to_draw_on(pass.to, pass.area).copy_from(on_cpu(pass.from), pass.area);
    bring_to_gles(place_of(pass.from));
    hand_over(pass, pass.area);
  }

  void run_pass(const PatchPass& pass) {
    if (!CpuTarget::can_hold(pass.target)) return hand_over(pass, pass.area);
    const Patch patch = to_draw_on(pass.target, pass.area).patch();
    for (const auto& edit : pass.edits) edit(patch);
  }

  void run_pass(const DrawPass& pass) {
    const std::vector<RenderTargetId> read = targets_read_by(pass);
    const auto is_in_reach = [this](RenderTargetId id) { return CpuTarget::can_hold(places_.at(id).target); };
    if (!CpuTarget::can_hold(pass.target) || !std::ranges::all_of(read, is_in_reach) || !cpu_can_draw(pass)) {
      for (const RenderTargetId id : read) bring_to_gles(places_.at(id));
      return hand_over(pass, pass.area);
    }
    const ScopedTimer drawing(Work::draw, pass.layer);
    std::vector<CpuInput> inputs;
    for (const Input& input : pass.paint.inputs) {
      CpuInput& ready = inputs.emplace_back(CpuInput{.sampling = input.sampling, .wrap = input.wrap});
      if (const auto* texture = std::get_if<std::shared_ptr<const Texture>>(&input.source)) {
        ready.levels = mipmaps_.levels_of(*texture, input.sampling, input.wrap);
      } else if (const auto* mask = std::get_if<std::shared_ptr<const Mask>>(&input.source)) {
        ready.mask = mask->get();
      } else {
        ready.levels = {on_cpu(places_.at(std::get<RenderTargetId>(input.source)).target).grid()};
      }
    }
    draw_on_cpu(pass, to_draw_on(pass.target, pass.area).grid(), inputs);
  }

  static void read_result(const CpuTarget& memory, const RenderTarget& target, std::span<std::byte> pixels) {
    const ScopedTimer reading(Work::read_back);
    if (target.precision == Precision::bytes) return memory.read(target.held(), pixels.data());
    widen_on_cpu(memory.grid(), {reinterpret_cast<Premultiplied*>(pixels.data()), target.size.area()});
  }

  Driver driver_;
  Process process_;
  std::unique_ptr<OpenDevice> gles_;  // from the first pass that needs it on
  std::vector<Pass> queued_;          // for GLES
  std::map<RenderTargetId, Place> places_;
  MipmapCache mipmaps_;
  std::vector<std::byte> transfer_;
};

}  // namespace

std::unique_ptr<RenderDevice> quickest_device(const Driver& driver, Process process) {
  if (driver.leaves_drawing_to_cpu() && cpu_can_draw()) return std::make_unique<CpuDevice>(driver, process);
  return driver.make_device(process);
}

}  // namespace fxreel
