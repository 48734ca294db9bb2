#include "particles/particle_art.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/failure.hpp"
#include "base/maths.hpp"
#include "base/vector_image.hpp"
#include "particles/particle_channel.hpp"

namespace fxreel {
namespace {

int frame_count(const std::optional<FlipBook>& book) {
  return book ? book->frames.value_or(book->columns * book->rows) : 1;
}
Vec2 in_diameters(Vec2 size, Vec2 own) { return size * (1 / std::max(own.x, own.y)); }

std::vector<Image> cells_of(const Image& image, const FlipBook& book) {
  const PixelSize cell{std::max(image.width() / book.columns, 1), std::max(image.height() / book.rows, 1)};
  std::vector<Image> cells(static_cast<std::size_t>(frame_count(book)), Image(cell));
  for (int i = 0; i < std::ssize(cells); ++i)
    paste(image,
          {-(i % book.columns * image.width() / book.columns),
           -(i / book.columns * image.height() / book.rows)},
          cells[static_cast<std::size_t>(i)]);
  return cells;
}

}  // namespace

void FlipBook::describe(Table& table) {
  constexpr int most = limits::flip_book_side;
  table.add("columns", columns, "How many frames lie side by side.").within(1, most);
  table.add("rows", rows, "How many rows there are. Frames run row by row from the top left.")
      .within(1, most);
  table.add("frames", frames, "How many of them are used.").within(1, most * most).otherwise("all");
  table.add("fps", fps, "Plays them in a loop at this rate.")
      .unit(Unit::per_second)
      .within(0, limits::fps)
      .otherwise("once over each life");
  table.add("random_start", random_start, "Each particle starts at a frame of its own.");
  table.add("blend", blend, "Fades each frame into the next, so that a few play smoothly.");
  table.add("sequence", sequence, "So many of the listed textures in a row are the frames of one animation.")
      .within(1, limits::particle_textures)
      .otherwise("each is one by itself");
  table.add("start", start, "The share of the frames that it is ahead by.").otherwise("0");
  table.add("speed", speed, "How often it plays through in a life, in place of `fps`.").otherwise("1");
  table.add("loop", loop, "Whether it starts over after the last frame.")
      .otherwise("true with `fps` or `random_start`");
}

void FlipBook::check(Findings& findings) const {
  if (frames > columns * rows)
    findings.error("frames",
                   fmt::format("{} by {} cells hold only {} frames", columns, rows, columns * rows));
}

ParticleArt::ParticleArt(std::span<const SpriteFile> files, const std::optional<std::string>& animation,
                         const std::optional<FlipBook>& flip_book)
    : flip_book_(flip_book), is_one_image_(files.size() == 1 && !files.front().sheet) {
  const FlipBook grid = flip_book.value_or(FlipBook());
  if (is_one_image_) {
    texture_ = files.front().texture;
    cells_ = PixelSize{grid.columns, grid.rows}.as_vector();
    stride_ = frame_count(flip_book);
    const Vec2 size = natural_size(*texture_) * reciprocal(cells_);
    books_.push_back({stride_, in_diameters(size, size), size});
    return;
  }
  std::vector<std::vector<Image>> pictures;
  Hasher key;
  key.add(PixelSize{grid.columns, grid.rows}.as_vector()).add(frame_count(flip_book));
  double pixels = 0;
  const auto sequence = static_cast<std::size_t>(grid.sequence.value_or(1));
  if (sequence > 1) key.add(static_cast<double>(sequence));
  for (const SpriteFile& file : files) {
    if (sequence > 1 && file.sheet)
      throw Failure(Fault::input,
                    R"(a sprite file has its own frames, so its "flip_book" takes no "sequence")");
    if (static_cast<std::size_t>(&file - files.data()) % sequence != 0) {
      std::ranges::move(cells_of(file.texture->image, grid), std::back_inserter(pictures.back()));
      key.add(file.texture->key);
      continue;
    }
    Book& book = books_.emplace_back();
    if (!file.sheet) {
      pictures.push_back(cells_of(file.texture->image, grid));
      key.add(file.texture->key);
      continue;
    }
    if (grid.columns * grid.rows > 1)
      throw Failure(Fault::input,
                    R"(a sprite file has its own frames, so its "flip_book" takes no "columns" or "rows")");
    book.timing = SpriteAnimation::of(file, {.name = animation, .loops = !flip_book || flip_book->fps});
    pictures.emplace_back();
    for (SpriteAnimation::Frame& frame : book.timing->frames) {
      if ((pixels += static_cast<double>(frame.texture->image.size().area())) > limits::sprite_pixels)
        throw Failure(Fault::input, "its frames hold too many pixels for one texture");
      key.add(frame.texture->key);
      pictures.back().push_back(std::exchange(frame.texture, nullptr)->image);
    }
    key.add("end");
  }
  pack(pictures, key.finish());
}

void ParticleArt::pack(const std::vector<std::vector<Image>>& pictures, Hash key) {
  PixelSize cell;
  for (const std::vector<Image>& frames : pictures) {
    for (const Image& frame : frames)
      cell = {std::max(cell.width, frame.width()), std::max(cell.height, frame.height())};
    stride_ = std::max(stride_, static_cast<int>(frames.size()));
  }
  const double count = static_cast<double>(pictures.size()) * stride_;
  cells_.x = std::min(std::ceil(std::sqrt(count * cell.height / cell.width)), count);
  cells_.y = std::ceil(count / cells_.x);
  const Vec2 size = cells_ * cell.as_vector();
  if (std::max(size.x, size.y) > limits::particle_atlas_side || count > limits::sprite_frames) {
    throw Failure(
        Fault::input,
        fmt::format(
            "its {:.0f} frames of {} do not fit one texture; the limit is {} pixels a side and {} frames",
            count, to_string(cell), limits::particle_atlas_side, limits::sprite_frames));
  }
  Image atlas(whole_pixels(size));
  const int columns = static_cast<int>(cells_.x);
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const PixelSize own = pictures[i].front().size();
    books_[i].count = static_cast<int>(pictures[i].size());
    books_[i].pixels = own.as_vector();
    books_[i].proportions = in_diameters(cell.as_vector(), own.as_vector());
    int number = static_cast<int>(i) * stride_;
    for (const Image& frame : pictures[i]) {
      paste(frame,
            {number % columns * cell.width + (cell.width - frame.width()) / 2,
             number / columns * cell.height + (cell.height - frame.height()) / 2},
            atlas);
      ++number;
    }
  }
  texture_ = std::make_shared<const Texture>(Texture{std::move(atlas), key});
}

double ParticleArt::played_by(const Book& book, const LiveParticle& particle, Seconds age,
                              Seconds time) const {
  constexpr Seconds slack = 1e-6;  // a frame that falls on a change must not miss it by rounding
  if (!flip_book_)
    return book.timing ? book.timing->played_by(maths::wrap(age + slack, book.timing->length())) : 0;
  const double lived = std::min(age / particle.life, 1.0);
  if (const std::optional<CurvedRange>& speed = flip_book_->speed)
    return lived * speed->drawn(particle.random, ParticleChannel::frame_speed, time).at(lived) * book.count;
  if (flip_book_->fps) return age * *flip_book_->fps;
  const double last = book.count - 1;
  const double played =
      book.timing ? book.timing->played_by(lived * book.timing->length()) : lived * book.count;
  return flip_book_->blend ? played * last / book.count : std::min(played, last);
}

std::size_t ParticleArt::choice_for(const LiveParticle& particle) const {
  if (books_.size() == 1) return 0;
  return static_cast<std::size_t>(particle.random.uniform(ParticleChannel::texture) *
                                  static_cast<double>(books_.size()));
}

double ParticleArt::longest_side_for(const LiveParticle& particle) const {
  const Vec2 pixels = books_[choice_for(particle)].pixels;
  return std::max(pixels.x, pixels.y);
}

ParticleArt::Frame ParticleArt::frame_of(const LiveParticle& particle, Seconds age, Seconds time) const {
  const std::size_t choice = choice_for(particle);
  const Book& book = books_[choice];
  const double count = book.count;
  double played = played_by(book, particle, age, time);
  if (flip_book_) {
    const FlipBook& flips = *flip_book_;
    if (flips.random_start) played += std::floor(particle.random.uniform(ParticleChannel::frame) * count);
    if (flips.start)
      played += count * flips.start->drawn(particle.random, ParticleChannel::frame, time)
                            .at(std::min(age / particle.life, 1.0));
    if (!flips.loop.value_or(flips.fps || flips.random_start)) played = std::clamp(played, 0.0, count - 1);
  }
  const int frame = static_cast<int>(maths::wrap(std::floor(played), count));
  return {static_cast<int>(choice) * stride_ + frame, played - std::floor(played), frame + 1 == book.count,
          book.proportions, in_diameters(book.pixels, book.pixels)};
}

}  // namespace fxreel
