#include "request/requests.hpp"

#include <fmt/format.h>

#include "param/codecs.hpp"
#include "render/view.hpp"

namespace fxreel {
namespace {

/// For a type that users write as a short text.
template <class T, auto Parse, auto Write>
struct TextCodec {
  static bool accepts(const Value& value) { return value.text() != nullptr; }
  static void read(const Value& value, T& out, const Rules& /*rules*/, Reader& reader) {
    const std::optional<T> parsed = accepts(value) ? Parse(*value.text()) : std::nullopt;
    if (!parsed) return reader.mismatch(value, "a text in the form that the manual gives");
    out = *parsed;
  }
  static Value write(const T& in, Seconds /*time*/) { return Write(in); }
  static Shape shape(const Rules& rules) { return Codec<std::string>::shape(rules); }
};

std::string size_text(PixelSize size) { return to_string(size); }
std::string shard_text(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

}  // namespace

template <>
struct Codec<PixelSize> : TextCodec<PixelSize, parse_size, size_text> {};
template <>
struct Codec<Rect> : TextCodec<Rect, parse_view, view_text> {};
template <>
struct Codec<Shard> : TextCodec<Shard, Shard::parse, shard_text> {};

void SceneOptions::describe(Table& table) {
  table.add("devices", devices, "");
  table.add("size", size, "");
  table.add("targets", targets, "");
  table.add("target_file", target_file, "");
  table.add("fps", fps, "");
  table.add("seed", seed, "");
  table.add("settings", settings, "");
  table.add("variants", variants, "");
  table.add("loop", loop, "");
}

void DrawOptions::describe(Table& table) {
  table.add("quality", quality, "");
  table.add("backend", backend, "");
  table.add("egl_device", egl_device, "").within(0, limits::output_side);
  table.add("plain", plain, "");
}

void EncoderOptions::describe(Table& table) {
  table.add("codec", codec, "");
  table.add("codec_options", codec_options, "");
  table.add("bit_depth", bit_depth, "").within(0, limits::output_side);
}

void FrameOptions::describe(Table& table) {
  table.add("frames", frames, "");
  table.add("time", time, "").within(0, limits::seconds);
  table.add("shard", shard, "");
}

void SheetOptions::describe(Table& table) {
  table.add("padding", padding, "").within(0, limits::output_side);
  table.add("columns", columns, "").within(0, limits::output_side);
  table.add("trim", trim, "");
  table.add("max_size", max_size, "").within(0, limits::output_side);
  table.add("power_of_two", power_of_two, "");
  table.add("premultiplied", premultiplied, "");
  table.add("scales", scales, "");
  table.add("engines", engines, "");
}

void RenderRequest::describe(Table& table) {
  table.add("scene", scene, "");
  table.add("output", output, "");
  table.add("loading", loading, "");
  table.add("drawing", drawing, "");
  table.add("encoding", encoding, "");
  table.add("choice", choice, "");
  table.add("sprite_sheet", sprite_sheet, "");
  table.add("view", view, "");
  table.add("debug", debug, "");
  table.add("resume", resume, "");
  table.add("profile", profile, "");
  table.add("each_variant", each_variant, "");
}

void EncodeRequest::describe(Table& table) {
  table.add("folder", folder, "");
  table.add("output", output, "");
  table.add("frames", frames, "");
  table.add("effort", effort, "");
  table.add("encoding", encoding, "");
  table.add("sound_scene", sound_scene, "");
  table.add("no_sound", no_sound, "");
  table.add("loading", loading, "");
}

void TestRequest::describe(Table& table) {
  table.add("paths", paths, "");
  table.add("filters", filters, "");
  table.add("exclusions", exclusions, "");
  table.add("golden", golden, "");
  table.add("root", root, "");
  table.add("loading", loading, "");
  table.add("drawing", drawing, "");
  table.add("choice", choice, "");
  table.add("update", update, "");
  table.add("prune", prune, "");
  table.add("fail_on_orphans", fail_on_orphans, "");
  table.add("allow_blank", allow_blank, "");
  table.add("audit", audit, "");
  table.add("report", report, "");
  table.add("junit", junit, "");
}

void PreviewRequest::describe(Table& table) {
  table.add("paths", paths, "");
  table.add("output", output, "");
  table.add("loading", loading, "");
  table.add("drawing", drawing, "");
  table.add("sweeps", sweeps, "");
  table.add("time", time, "").within(0, limits::seconds);
  table.add("whole_frame", whole_frame, "");
  table.add("loops", loops, "");
  table.add("live", live, "");
}

void StoryboardRequest::describe(Table& table) {
  table.add("scene", scene, "");
  table.add("output", output, "");
  table.add("loading", loading, "");
  table.add("drawing", drawing, "");
  table.add("each_variant", each_variant, "");
}

template <class Request>
Value request_value(const Request& request) {
  return Codec<Request>::write(request, 0);
}

template <class Request>
Request read_request(const Value& value) {
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  Request request;
  Codec<Request>::read(value, request, {}, reader);
  diagnostics.throw_if_failed();
  return request;
}

template Value request_value(const RenderRequest&);
template RenderRequest read_request(const Value&);
template Value request_value(const EncodeRequest&);
template EncodeRequest read_request(const Value&);
template Value request_value(const TestRequest&);
template TestRequest read_request(const Value&);
template Value request_value(const PreviewRequest&);
template PreviewRequest read_request(const Value&);
template Value request_value(const StoryboardRequest&);
template StoryboardRequest read_request(const Value&);

}  // namespace fxreel
