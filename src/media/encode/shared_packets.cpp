#include "media/encode/shared_packets.hpp"

#include <system_error>

extern "C" {
#include <libavcodec/packet.h>
}

#include "base/failure.hpp"

namespace fxreel {

namespace {

void check_temporary(bool went_well) {
  if (!went_well)
    throw Failure(Fault::output, "cannot keep the frames that the variants share in a temporary file: " +
                                     std::generic_category().message(errno));
}

}  // namespace

void SharedPackets::record(const AVPacket& packet, FrameNumber place) {
  if (place == 0) {
    lead_ = -packet.dts;
    file_.reset(std::tmpfile());
    check_temporary(file_ != nullptr);
  }
  kept_.push_back({std::ftell(file_.get()), packet.size, packet.flags, packet.pts});
  if (holds(place))
    check_temporary(std::fwrite(packet.data, static_cast<std::size_t>(packet.size), 1, file_.get()) == 1);
  ++recorded_;
}

void SharedPackets::play(FrameNumber place, AVPacket& packet) const {
  const Kept& kept = kept_.at(static_cast<std::size_t>(place));
  if (av_new_packet(&packet, kept.size) < 0) throw std::bad_alloc();
  check_temporary(std::fseek(file_.get(), kept.offset, SEEK_SET) == 0 &&
                  std::fread(packet.data, static_cast<std::size_t>(kept.size), 1, file_.get()) == 1);
  packet.flags = kept.flags;
  packet.pts = kept.shown_at;
}

}  // namespace fxreel
