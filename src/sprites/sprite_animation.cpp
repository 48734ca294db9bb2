#include "sprites/sprite_animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "base/vector_image.hpp"

namespace fxreel {
namespace {

using SpriteTag = SpriteSource::Tag;

/// "run_03.png" is the third of "run".
std::pair<std::string_view, std::int64_t> series_and_number(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t last = name.find_last_of(digits);
  if (last == std::string_view::npos) return {name.substr(0, name.rfind('.')), 0};
  const std::size_t first = name.find_last_not_of(digits, last) + 1;
  const std::string_view series = name.substr(0, first);
  return {series.substr(0, series.find_last_not_of("_-/ .(") + 1),
          parse_integer(name.substr(first, last + 1 - first)).value_or(0)};
}

/// The animations that an atlas without any has by its frames' names.
std::vector<SpriteTag> series_in(const SpriteSource& sheet) {
  std::map<std::string_view, std::multimap<std::int64_t, std::size_t>> series;
  for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
    const auto [name, number] = series_and_number(sheet.frames[i].name);
    series[name].emplace(number, i);
  }
  std::vector<SpriteTag> tags;
  for (const auto& [name, frames] : series) {
    SpriteTag& tag = tags.emplace_back(SpriteTag{std::string(name)});
    for (const auto& [number, frame] : frames) tag.frames.push_back(frame);
  }
  return tags;
}

SpriteTag tag_for(const SpriteSource& sheet, const std::optional<std::string>& name) {
  std::vector<SpriteTag> tags = sheet.tags.empty() && !sheet.is_from_aseprite ? series_in(sheet) : sheet.tags;
  if (!name) {
    const bool takes_first = !sheet.is_from_aseprite && (!sheet.tags.empty() || tags.size() == 1);
    return takes_first ? tags.front() : tag_between("", 0, sheet.frames.size() - 1, sheet.frames.size());
  }
  if (const auto exact = std::ranges::find(tags, *name, &SpriteTag::name); exact != tags.end()) return *exact;
  const auto is_meant = [&name](const SpriteTag& tag) { return lower_case(tag.name) == lower_case(*name); };
  if (std::ranges::count_if(tags, is_meant) == 1) return *std::ranges::find_if(tags, is_meant);
  const auto still = std::ranges::find(sheet.frames, *name, &SpriteSource::Frame::name);
  if (still != sheet.frames.end()) return {*name, {static_cast<std::size_t>(still - sheet.frames.begin())}};

  std::vector<std::string> names(tags.size());
  std::ranges::transform(tags, names.begin(), &SpriteTag::name);
  constexpr std::size_t most_listed = 12;
  if (names.empty()) throw Failure(Fault::input, "this file has no tags");
  throw Failure(Fault::input, fmt::format(R"(no animation is called "{}"{})", *name,
                                          names.size() <= most_listed ? suggestion_or_choices(*name, names)
                                                                      : suggestion(*name, names)));
}

/// A ping-pong shows each end once as it turns.
std::vector<std::size_t> play_order(const SpriteTag& tag, bool loops) {
  using enum SpriteSource::Direction;
  std::vector<std::size_t> pass = tag.frames;
  if (tag.direction == reverse || tag.direction == ping_pong_reverse) std::ranges::reverse(pass);
  const bool turns = pass.size() > 1 && (tag.direction == ping_pong || tag.direction == ping_pong_reverse);
  const int usual_passes = turns ? 2 : 1;
  std::vector<std::size_t> order = pass;
  for (int left = (loops || tag.passes == 0 ? usual_passes : tag.passes) - 1; left > 0; --left) {
    if (order.size() + pass.size() > limits::tagged_frames)
      throw Failure(Fault::input, fmt::format("its repeats make more than {} frames, which is the limit",
                                              limits::tagged_frames));
    if (turns) std::ranges::reverse(pass);
    order.insert(order.end(), pass.begin() + (turns ? 1 : 0), pass.end());
  }
  if (turns && loops) order.pop_back();
  return order;
}

}  // namespace

void Codec<SpriteFile>::read(const Value& value, SpriteFile& out, const Rules& rules, Reader& reader) {
  if (value.text() == nullptr || !names_a_sprite_sheet(*value.text()))
    return Codec<ImageFile>::read(value, out, rules, reader);
  NamedFile<SpriteSource> file;
  Codec<NamedFile<SpriteSource>>::read(value, file, rules, reader);
  out.name = file.name;
  out.sheet = file.content;
}

SpriteAnimation SpriteAnimation::of(const SpriteFile& file, const AnimationChoice& choice) {
  constexpr double usual_fps = 12;
  if (!file.sheet) return {{{file.texture, 0, 1 / usual_fps}}};
  const SpriteSource& sheet = *file.sheet;
  const SpriteTag tag = tag_for(sheet, choice.name);
  const auto box_of = [&sheet](std::size_t frame) {  // in pixels, around its pivot
    const Vec2 size = sheet.frames[frame].size.as_vector();
    return Rect{{}, size}.moved(-size * sheet.frames[frame].pivot);
  };
  Rect cell = Rect::nothing();
  std::map<std::size_t, std::shared_ptr<const Texture>> textures;
  for (const std::size_t frame : tag.frames) {
    cell.include(box_of(frame));
    textures[frame];
  }
  if (cell.size().x * cell.size().y * static_cast<double>(textures.size()) > limits::sprite_pixels)
    throw Failure(Fault::input, fmt::format("its frames hold more than {} million pixels, which is the limit",
                                            limits::sprite_pixels / 1'000'000));

  const PixelSize size = whole_pixels(cell.size());
  for (auto& [frame, texture] : textures) {
    const Vec2 margin = box_of(frame).min - cell.min;
    Image image(size);
    paste(sheet.draw(frame),
          {static_cast<int>(std::lround(margin.x)), static_cast<int>(std::lround(margin.y))}, image);
    const Hash key =
        Hasher().add(sheet.key).add(static_cast<double>(frame)).add(cell.min).add(cell.max).finish();
    texture = std::make_shared<const Texture>(Texture{std::move(image), key});
  }
  SpriteAnimation animation{.pivot = -cell.min * reciprocal(cell.size())};
  Seconds end = 0;
  for (const std::size_t frame : play_order(tag, choice.loops)) {
    end += choice.fps ? 1 / *choice.fps : sheet.frames[frame].duration.value_or(1 / usual_fps);
    animation.frames.push_back({textures.at(frame), frame, end});
  }
  return animation;
}

double SpriteAnimation::played_by(Seconds time) const {
  const auto frame = std::upper_bound(frames.begin(), frames.end() - 1, time,
                                      [](Seconds at, const Frame& each) { return at < each.end; });
  const Seconds start = frame == frames.begin() ? 0 : std::prev(frame)->end;
  return static_cast<double>(frame - frames.begin()) +
         std::clamp((time - start) / (frame->end - start), 0.0, 0.999);
}

}  // namespace fxreel
