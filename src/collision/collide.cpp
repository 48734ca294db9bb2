#include "collision/collide.hpp"

namespace fxreel {
namespace {

using SurfaceRef = LayerRef<"surface">;
using WrittenMeeting = std::variant<Response, Meeting>;
using WrittenCollide = std::variant<bool, std::vector<SurfaceRef>, std::map<std::string, WrittenMeeting>>;

Collide::Named read_member(const Member& member, Reader& reader) {
  const Reader::Step step(reader, member.key);
  Collide::Named named;
  Value name = member.key;
  name.where = member.where;
  Codec<SurfaceRef>::read(name, named.surface, {}, reader);
  WrittenMeeting written;
  Codec<WrittenMeeting>::read(member.value, written, {}, reader);
  const auto* response = std::get_if<Response>(&written);
  named.meeting = response != nullptr ? Meeting{*response} : std::get<Meeting>(written);
  return named;
}

}  // namespace

void Meeting::describe(Table& table) {
  table.add("response", response, "Its own response to that surface.").otherwise("the surface's");
  table.add("restitution", restitution, "Its own restitution.").within(0, 1).otherwise("the surface's");
  table.add("friction", friction, "Its own friction.").within(0, 100).otherwise("the surface's");
}

void describe_collide(Table& table, Collide& collide) {
  table.add("collide", collide,
            R"(The surfaces that it meets: all, none, a list of names, or its own response to each, )"
            R"(as in {"walls": "slide"}.)");
}

bool Codec<Collide>::accepts(const Value& value) { return Codec<WrittenCollide>::accepts(value); }

void Codec<Collide>::read(const Value& value, Collide& out, const Rules& rules, Reader& reader) {
  out = {};
  if (const Value::Object* members = value.object()) {
    for (const Member& member : *members) out.named.push_back(read_member(member, reader));
    return;
  }
  WrittenCollide written;
  Codec<WrittenCollide>::read(value, written, rules, reader);
  if (const auto* surfaces = std::get_if<std::vector<SurfaceRef>>(&written)) {
    for (const SurfaceRef& surface : *surfaces) out.named.push_back({surface, {}});
  } else {
    out.with_all = std::get<bool>(written);
  }
}

Value Codec<Collide>::write(const Collide& in, Seconds time) {
  if (in.named.empty()) return in.with_all;
  std::map<std::string, Meeting> meetings;
  for (const Collide::Named& named : in.named) meetings[named.surface.name] = named.meeting;
  return Codec<decltype(meetings)>::write(meetings, time);
}

Shape Codec<Collide>::shape(const Rules& rules) {
  Shape shape = Codec<WrittenCollide>::shape(rules);
  shape.words = "true, false, a list of surfaces' names or an object with a response for each";
  return shape;
}

}  // namespace fxreel
