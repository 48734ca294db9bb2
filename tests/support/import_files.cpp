#include "support/import_files.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "media/image/data_url.hpp"

namespace fxreel::test {
namespace {

std::string deflated(std::string_view bytes, int window_bits) {
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace

std::string particle_plist(const Settings& changes) {
  Settings settings = changes;
  settings.insert({{"maxParticles", "10"},
                   {"duration", "-1"},
                   {"particleLifespan", "1"},
                   {"startParticleSize", "16"},
                   {"finishParticleSize", "-1"},
                   {"blendFuncSource", "1"},
                   {"blendFuncDestination", "771"},
                   {"sourcePositionx", "100"},
                   {"sourcePositiony", "200"}});
  for (const std::string channel : {"Red", "Green", "Blue", "Alpha"})
    settings.insert({{"startColor" + channel, "1"}, {"finishColor" + channel, "1"}});
  std::string text = "<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\n";
  for (const auto& [key, value] : settings) {
    if (!value.empty()) text += fmt::format("<key>{}</key><string>{}</string>\n", key, value);
  }
  return text + "</dict></plist>\n";
}

std::string base64(std::string_view bytes) {
  const std::string address = data_url("", bytes);
  return address.substr(address.find(',') + 1);
}

std::string zlib_packed(std::string_view bytes) { return deflated(bytes, MAX_WBITS); }
std::string gzip_packed(std::string_view bytes) { return deflated(bytes, MAX_WBITS + 16); }

std::string messages_of_file(const std::string& path) {
  std::string lines;
  try {
    for (const Diagnostic& entry : load_file(path).warnings.sorted()) lines += to_string(entry) + '\n';
  } catch (const InvalidInput& invalid) {
    lines = invalid.what();
  }
  return lines;
}

}  // namespace fxreel::test
