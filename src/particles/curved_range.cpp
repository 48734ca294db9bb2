#include "particles/curved_range.hpp"

namespace fxreel {

void CurvedRange::describe(Table& table) {
  table.add("from", from, "Its value where the curve is 0.");
  table.add("to", to, "Its value where the curve is 1. It is drawn apart from `from`.").required();
  table.add("relative", relative, "`to` is counted from `from`.");
  table.add("by", by, "The curve, which may leave 0 to 1.").otherwise("1 throughout");
}

CurvedRange::Drawn CurvedRange::drawn(RandomKey random, ParticleChannel channel, Seconds time) const {
  const double start = from.is_fixed() ? from.min : from.at(random.child(0).uniform(channel));
  const double end = to.at(time).at(random.uniform(channel));
  return {start, relative ? end : end - start, by ? &*by : nullptr};
}

double CurvedRange::greatest() const {
  std::vector<double> shares{1};
  if (by) {
    const auto* listed = std::get_if<std::vector<double>>(&by->written);
    shares = listed != nullptr ? *listed : std::get<Animated<double>>(by->written).values();
  }
  const auto [least_share, most_share] = std::ranges::minmax(shares);
  double most = -limits::coordinate;
  for (const Range& ends : to.values()) {
    for (const double start : {from.min, from.max}) {
      for (const double end : {ends.min, ends.max}) {
        const double gain = relative ? end : end - start;
        most = std::max({most, start + gain * least_share, start + gain * most_share});
      }
    }
  }
  return most;
}

void Codec<CurvedRange>::read(const Value& value, CurvedRange& out, const Rules& rules, Reader& reader) {
  if (value.find("to") != nullptr || value.find("from") != nullptr || value.find("by") != nullptr)
    return RecordCodec<CurvedRange>::read(value, out, rules, reader);
  Codec<Animated<Range>>::read(value, out.to, rules, reader);
}

void Codec<CurvedRange>::find_keyframes(CurvedRange& in, const std::string& key, KeyframedList& found) {
  find_keyframes_in(in.to, in.by ? key + ".to" : key, found);
}

Value Codec<CurvedRange>::write(const CurvedRange& in, Seconds time) {
  return in.by || in.from != Range() ? RecordCodec<CurvedRange>::write(in, time)
                                     : Codec<Animated<Range>>::write(in.to, time);
}

Shape Codec<CurvedRange>::shape(const Rules& rules) {
  Shape curved = RecordCodec<CurvedRange>::shape({});
  curved.name = curved_range_name;

  Shape either = Shape::either({Codec<Animated<Range>>::shape(rules), curved});
  either.words = "a number, [min, max] or a curved range";
  return either;
}

}  // namespace fxreel
