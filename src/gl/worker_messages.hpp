#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/archive.hpp"
#include "base/failure.hpp"
#include "gl/driver.hpp"
#include "gl/pass_runner.hpp"

// What a worker process is told, in order. It answers only `Finish`.
namespace fxreel::worker {

/// Its one argument, and the descriptors that it is started with.
constexpr const char* argument = "--serve-as-worker";
constexpr int connection_descriptor = 3;
constexpr int pixels_descriptor = 4;

/// Gives an object that may be copied as it lies in memory to cereal.
template <class T>
struct Raw {
  void serialize(auto& archive) { archive(cereal::binary_data(&value, sizeof(T))); }
  T value;
};

/// The same for many.
template <class T>
struct RawList {
  void serialize(auto& archive) {
    std::size_t count = items.size();
    archive(count);
    items.resize(count);
    archive(cereal::binary_data(items.data(), count * sizeof(T)));
  }
  std::vector<T> items;
};

struct Start {
  void serialize(auto& archive) { archive(backend, platform, is_software, draws_on_one_thread); }
  Backend backend{};
  std::string platform;
  bool is_software = false;
  bool draws_on_one_thread = false;
};

/// Its pixels are in the shared memory.
struct AddTexture {
  Hash key{};
  PixelSize size;
};
struct DropTexture {
  Hash key{};
};

/// A user's program is sent once, and then known by its key.
struct Draw {
  struct Setting {
    RenderTarget target;
    PixelRect area;
    double opacity = 1;
    Blend blend;
    std::optional<Hash> program;
    PixelSize mask_size;
  };
  struct Binding {
    std::variant<Hash, RenderTargetId, std::monostate> source;  // a texture, a target, or the mask
    Sampling sampling{};
    Wrap wrap{};
  };
  struct Uniform {
    void serialize(auto& archive) { archive(name, values); }
    std::string name;
    RawList<Float4> values;
  };

  void serialize(auto& archive) {
    archive(setting, file, parts, defines, uniforms, bindings, mask, vertices, indices);
  }

  Raw<Setting> setting;
  std::string file;
  std::vector<std::string> parts;
  std::string defines;
  std::vector<Uniform> uniforms;
  RawList<Binding> bindings;
  std::vector<std::uint8_t> mask;
  RawList<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

struct AddProgram {
  void serialize(auto& archive) {
    archive(program.name, program.vertex, program.fragment, program.has_loops, program.key);
  }
  UserProgram program;
};

/// Between an area of a target and the shared memory.
struct Transfer {
  RenderTarget target;
  PixelRect area;
  bool puts_back = false;
};

/// Ends a plan, and reads its result into the shared memory.
struct ReadResult {
  void serialize(auto& archive) { archive(tiles, bytes); }
  RawList<RenderTarget> tiles;
  std::size_t bytes = 0;
};

struct Finish {};

using Message = std::variant<Raw<Finish>, Start, Raw<AddTexture>, Raw<DropTexture>, AddProgram,
                             Raw<ClearPass>, Raw<CopyPass>, Draw, Raw<Transfer>, ReadResult>;

/// The first failure since it started.
struct Answer {
  void serialize(auto& archive) { archive(fault, message); }
  std::optional<Fault> fault;
  std::string message;
};

}  // namespace fxreel::worker
