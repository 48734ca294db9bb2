#include "studio/api.hpp"

#include "base/embedded.hpp"
#include "job/common.hpp"
#include "json/json.hpp"
#include "param/codecs.hpp"
#include "studio/catalog.hpp"

namespace fxreel {

namespace {

StudioApi::Reply json_reply(const Value& value) {
  return {"application/json; charset=utf-8", to_json_line(value)};
}

double number_in(const Value& object, std::string_view key, double least, double most, double otherwise) {
  const Value* value = object.find(key);
  return std::clamp(value != nullptr ? as_number(*value).value_or(otherwise) : otherwise, least, most);
}

const Value& member_in(const Value& object, std::string_view key) {
  if (object.find(key) == nullptr) refuse_request("the request has no \"{}\"", key);
  return *object.find(key);
}

std::optional<StudioApi::Reply> page_file(std::string_view name) {
  const std::map<std::string_view, const char*> types{{"index.html", "text/html"},
                                                      {"studio.js", "text/javascript"},
                                                      {"studio.css", "text/css"},
                                                      {"icon.svg", "image/svg+xml"}};
  const auto type = types.find(name.empty() ? "index.html" : name);
  if (type == types.end()) return std::nullopt;
  return StudioApi::Reply{fmt::format("{}; charset=utf-8", type->second),
                          std::string(embedded_file(fmt::format("src/studio/page/{}", type->first)))};
}

}  // namespace

std::optional<StudioApi::Reply> StudioApi::get(std::string_view name, const Value& query) {
  const auto frame = std::llround(number_in(query, "frame", 0, limits::frames, 0));
  if (name == "state")
    return json_reply(session_.state(std::llround(number_in(query, "known", -1, 1e15, -1))));
  if (name == "catalog") return json_reply(studio_catalog());
  if (name == "library")
    return json_reply(Value::Object{{"effects", workspace_.library()}, {"files", workspace_.asset_names()}});
  if (name == "marks") return json_reply(viewer_.marks(session_.showing(), frame));
  if (name == "thumbnail")
    return Reply{"image/png", thumbnails_.strip_of(workspace_.scene_named(query.text_at("name")))};
  if (name == "sound") return Reply{"audio/wav", sound_as_wav(session_.showing()->pictured)};
  if (name != "frame") return page_file(name);
  const Overlay overlay = query.text_at("debug") == "true" ? Overlay::debug : Overlay::none;
  return Reply{"image/png",
               viewer_.frame(session_.showing(), {frame, number_in(query, "scale", 0.01, 1, 1), overlay})};
}

std::optional<StudioApi::Reply> StudioApi::act(std::string_view name, const Value& body) {
  if (name == "open") return json_reply(session_.open(body.text_at("name")));
  if (name == "create") return json_reply(session_.create(body.text_at("name")));
  if (name == "change") return json_reply(session_.change(member_in(body, "from"), member_in(body, "to")));
  if (name == "save") return json_reply(session_.save());
  if (name == "revert") return json_reply(session_.revert());
  if (name == "view") return json_reply(session_.view(body.text_at("device"), body.text_at("variant")));
  if (name == "settle")
    return json_reply(session_.settle(static_cast<std::size_t>(number_in(body, "conflict", 0, 1e9, 0)),
                                      body.text_at("side") == "theirs"));
  if (name == "cancel") {
    session_.cancel_export();
    return json_reply(Value::Object{});
  }
  if (name != "plan" && name != "export") return std::nullopt;
  ExportOrder order;
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  table_of(order).read(body, reader);
  diagnostics.throw_if_failed();
  return json_reply(session_.export_as(order, name == "export"));
}

}  // namespace fxreel
