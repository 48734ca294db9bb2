#include "param/drivers.hpp"

#include "base/maths.hpp"
#include "param/codecs.hpp"

namespace fxreel {
namespace {

/// Runs from -1 to 1 through a random value at each whole number, and never past one. It repeats after
/// `period`, unless that is 0.
double smooth_noise(RandomKey random, int axis, double at, double period) {
  const double whole = std::floor(at);
  const auto value = [&](double later) {
    return random
        .child(static_cast<std::int64_t>(period > 0 ? maths::wrap(whole + later, period) : whole + later))
        .symmetric(axis);
  };
  // Fritsch and Butland's tangent, which is level where the values turn back.
  const auto tangent = [](double in, double out) { return in * out > 0 ? 2 * in * out / (in + out) : 0; };
  const double from = value(0);
  const double chord = value(1) - from;
  const double leaving = tangent(from - value(-1), chord) - chord;
  const double arriving = tangent(chord, value(2) - value(1)) - chord;
  const double u = at - whole;
  return from + chord * u + (leaving * (1 - u) - arriving * u) * u * (1 - u);
}

Drivers& drivers_for(const Value& object, std::shared_ptr<Drivers>& drivers, Reader& reader) {
  if (!drivers) reader.add_driven(object.where, drivers = std::make_shared<Drivers>());
  return *drivers;
}

}  // namespace

void Wiggle::describe(Table& table) {
  table
      .add("wiggle", amount,
           "The farthest that it strays either way. A number is for x and y, or for a rotation's z.")
      .shorthand(shorthand == Shorthand::about_z ? shorthand : Shorthand::in_plane)
      .required();
  table.add("value", base, "What it strays from: a value, keyframes, a sound or another wiggle.")
      .otherwise("the key's default");
  table.add("rate", rate, "How often it heads somewhere new.").unit(Unit::per_second).within(0, 1000);
  table.add("octaves", octaves, "Each further one adds detail that is twice as quick and half as strong.")
      .within(1, 8);
  table.add("seed", seed, "Picks another course.");
}

Vec3 Wiggle::offset_at(Seconds time) const {
  const Vec3 most = amount.at(time);
  const auto noise = [&](int axis) {
    double sum = 0;
    double weights = 0;
    for (int octave = 0; octave < octaves; ++octave) {
      const double pace = 1 << octave;
      sum +=
          smooth_noise(random.child(seed).child(octave), axis, time * rate * pace, turns_a_lap * pace) / pace;
      weights += 1 / pace;
    }
    return sum / weights;
  };
  // Where one number stands for all axes, as in a scale, it keeps the proportions.
  if (shorthand == Shorthand::every_axis && most.x == most.y) return most * noise(0);
  return {most.x * noise(0), most.y != 0 ? most.y * noise(1) : 0, most.z != 0 ? most.z * noise(2) : 0};
}

void SoundDrive::describe(Table& table) {
  table.add("sound", sound, "The name of a track or a video layer.").required();
  table.add("range", ends, "The values at silence and at its loudest, as [low, high].").required();
  table.add("band", band, "Listens only between these frequencies, in Hz.")
      .within(0, 24'000)
      .otherwise("all");
  table.add("release", release, "How long it takes to fall from its loudest to silence.")
      .unit(Unit::seconds)
      .within(0, 60);
}

std::optional<double> sound_level(const Drivers& drivers, Seconds time) {
  if (!drivers.sound) return std::nullopt;
  return drivers.sound->level ? drivers.sound->level(time) : 0;
}

Vec3 wiggle_offset(const Drivers& drivers, Seconds time) {
  Vec3 sum;
  for (const Wiggle& wiggle : drivers.wiggles) sum = sum + wiggle.offset_at(time);
  return sum;
}

Vec3 widest_wiggle(const Drivers& drivers) {
  Vec3 sum;
  for (const Wiggle& wiggle : drivers.wiggles) {
    Vec3 most;
    for (const Vec3 v : wiggle.amount.values())
      most = {std::max(most.x, std::abs(v.x)), std::max(most.y, std::abs(v.y)),
              std::max(most.z, std::abs(v.z))};
    sum = sum + most;
  }
  return sum;
}

void read_wiggle(const Value& object, const Rules& rules, std::shared_ptr<Drivers>& drivers, Reader& reader) {
  Wiggle wiggle{.shorthand = rules.shorthand};
  if (table_of(wiggle).read(object, reader))
    drivers_for(object, drivers, reader).wiggles.push_back(std::move(wiggle));
}

const Value::List* read_sound_drive(const Value& object, std::shared_ptr<Drivers>& drivers, Reader& reader) {
  SoundDrive drive;
  if (!table_of(drive).read(object, reader)) return nullptr;
  if (drive.band && drive.band->is_fixed())
    Findings(reader, object).error("band", "a band is [low, high], and the two must differ");
  drivers_for(*object.find("sound"), drivers, reader).sound = std::move(drive);
  const Reader::Step step(reader, "range");
  return reader.list(*object.find("range"), {2, 2});
}

void find_wiggles(std::shared_ptr<Drivers>& drivers, const std::string& key, KeyframedList& found) {
  drivers = std::make_shared<Drivers>(*drivers);
  for (Wiggle& wiggle : drivers->wiggles) {
    found.push_back({.key = key, .wiggle = &wiggle});
    find_keyframes_in(wiggle.amount, key + ".wiggle", found);
  }
}

std::vector<Parameter> wiggle_parameters() { return Codec<Wiggle>::shape({}).parameters; }
std::vector<Parameter> sound_drive_parameters() { return Codec<SoundDrive>::shape({}).parameters; }

}  // namespace fxreel
