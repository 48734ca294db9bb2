#include "studio/studio.hpp"

#include <httplib.h>
#include <random>

#include "job/common.hpp"
#include "job/scene_loading.hpp"
#include "json/json.hpp"
#include "scene/preset_folders.hpp"
#include "studio/api.hpp"

namespace fxreel {

namespace {

namespace fs = std::filesystem;

constexpr const char* loopback = "127.0.0.1";

std::string new_token() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

/// In a time that does not tell how much of a guess was right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  unsigned difference = text.size() < secret.size() ? 1 : 0;
  for (std::size_t i = 0; i < std::min(text.size(), secret.size()); ++i)
    difference |= static_cast<unsigned char>(text[i] ^ secret[i]);
  return difference == 0;
}

/// Another site can have a browser call this port, under its own name or from its own page.
bool comes_from_here(const httplib::Request& request, int port) {
  const std::string host = request.get_header_value("Host");
  const bool is_ours =
      host == fmt::format("{}:{}", loopback, port) || host == fmt::format("localhost:{}", port);
  return is_ours && (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

void answer(const std::function<std::optional<StudioApi::Reply>()>& work, httplib::Response& response) {
  const auto refuse = [&response](int status, const std::string& reason) {
    response.status = status;
    response.set_content(reason, "text/plain; charset=utf-8");
  };
  try {
    const std::optional<StudioApi::Reply> reply = work();
    reply ? response.set_content(reply->bytes, reply->type) : refuse(404, "there is no such thing");
  } catch (const Stopped&) {
    response.status = 204;
  } catch (const InvalidInput& invalid) {
    refuse(400, to_string(invalid.diagnostics().sorted().front()));
  } catch (const Failure& failure) {
    refuse(400, failure.what());
  } catch (const std::exception& error) {
    refuse(500, error.what());
  }
}

Value query_of(const httplib::Request& request) {
  Value query = Value::Object{};
  for (const auto& [key, value] : request.params) query.set(key, value);
  return query;
}

/// The folder, and the name in it of what to open; "" for none.
std::pair<fs::path, std::string> start_of(const std::string& path) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored))
    return {canonical_name(path).parent_path(), canonical_name(path).filename().string()};
  if (fs::is_directory(path, ignored)) return {path, ""};
  const std::vector<std::string> presets = preset_names();
  if (std::ranges::count(presets, lower_case(path)) > 0) return {".", lower_case(path)};
  throw Failure(Fault::input, fmt::format("there is no file, folder or preset called \"{}\"{}", path,
                                          suggestion(path, presets)));
}

int bind_port(httplib::Server& server, int port) {
  // The library's own choice would let another program share the port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int bound = port == 0                             ? server.bind_to_any_port(loopback)
                    : server.bind_to_port(loopback, port) ? port
                                                          : -1;
  if (bound < 0) throw Failure(Fault::host, fmt::format("cannot listen on port {}; it may be in use", port));
  return bound;
}

}  // namespace

void run_studio(const StudioRequest& request, const JobContext& context, const EventHandler& tell,
                const std::function<void(const StudioAddresses&)>& announce) {
  const JobContext::Binding bound(context);
  const auto [folder, name] = start_of(request.path);
  if (scene_requests(name, request.loading).size() > 1)
    refuse_request("the studio shows one {} or {} at a time", field::device, field::target);
  StudioApi api(Workspace(folder), request.loading, request.drawing, tell);
  if (!name.empty()) api.open(name);

  httplib::Server server;
  server.set_tcp_nodelay(true)
      .set_keep_alive_max_count(100'000)
      .set_keep_alive_timeout(1)
      .set_payload_max_length(3 * limits::scene_file_bytes);
  server.new_task_queue = [] {
    return new httplib::ThreadPool(24);
  };  // a browser keeps six connections for each host
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"},
       {"Cache-Control", "no-store"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  const int port = bind_port(server, request.port);
  const std::string root = '/' + new_token() + '/';
  const std::string launch = '/' + new_token();
  std::atomic<bool> has_launched = false;

  server.set_pre_routing_handler([&](const httplib::Request& asked, httplib::Response& response) {
    const bool is_local = comes_from_here(asked, port);
    if (is_local && starts_with_secret(asked.path, root)) return httplib::Server::HandlerResponse::Unhandled;
    if (is_local && starts_with_secret(asked.path, launch) && !has_launched.exchange(true)) {
      response.set_redirect(root);
    } else {
      response.status = 403;
      response.set_header("Connection", "close");
      response.set_content("Open the address that fxreel studio printed.", "text/plain");
    }
    return httplib::Server::HandlerResponse::Handled;
  });
  const std::string route = root + "([a-z.]{0,32})";
  server.Get(route, [&](const httplib::Request& asked, httplib::Response& response) {
    const JobContext::Binding own(context);
    answer([&] { return api.get(asked.matches[1].str(), query_of(asked)); }, response);
  });
  server.Post(route, [&](const httplib::Request& asked, httplib::Response& response) {
    const JobContext::Binding own(context);
    answer([&] { return api.act(asked.matches[1].str(), JsonFile::parse(asked.body, "the request").value); },
           response);
  });

  std::atomic<bool> has_ended = false;
  const std::jthread listener([&] {
    server.listen_after_bind();
    has_ended = true;
  });
  const auto stop = [&] {
    api.stop();
    while (!has_ended && !server.is_running()) std::this_thread::yield();
    server.stop();
  };
  try {
    const std::string site = fmt::format("http://{}:{}", loopback, port);
    announce({site + root, site + launch});
    // A stop comes from a signal handler, which must not be given any work.
    for (; !has_ended; std::this_thread::sleep_for(std::chrono::milliseconds(50))) throw_if_stopped();
    throw Failure(Fault::host, "the server has stopped listening");
  } catch (...) {
    stop();
    throw;
  }
}

}  // namespace fxreel
