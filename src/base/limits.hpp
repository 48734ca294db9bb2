#pragma once

#include <cstddef>
#include <cstdint>

/// Every limit on input. They lie well above real use and exist so that a slip is refused with its
/// figure instead of exhausting the machine. docs/limits.md lists them for users.
namespace fxreel::limits {

// Files.
constexpr std::size_t scene_file_bytes = 16U << 20U;
constexpr std::size_t asset_file_bytes = 512U << 20U;
constexpr std::size_t embedded_image_bytes = 80U << 20U;  // inflated; a raw 4096 by 4096 TIFF fits
constexpr std::int64_t image_pixels = 16'384 * 12'288;
constexpr std::size_t json_depth = 128;

// A scene's tree.
constexpr std::size_t layers = 50'000;
constexpr std::size_t layer_depth = 32;
constexpr std::size_t preset_depth = 16;
constexpr std::size_t copied_values = 4'000'000;  // by its presets, or by one `*.key`
constexpr std::size_t shots = 1'000;              // at all depths
constexpr std::size_t shot_depth = 8;
constexpr std::size_t values_in_shots = 2'000'000;
constexpr std::size_t camera_shakes = 1'000;
constexpr std::size_t markers = 10'000;    // in one list
constexpr std::size_t controls = 64;       // of one preset
constexpr std::size_t linked_depth = 128;  // layers in a row, through the tree and masks or paths
constexpr double layer_draws = 200'000;    // in a frame; a mask is drawn for each layer that uses it
constexpr double carriers = 256;           // layers that one's place depends on, through parents and paths
constexpr double coordinate = 1'000'000;   // points, either way
constexpr double seconds = 1'000'000;

// One layer.
constexpr std::size_t effects = 16;
constexpr double grid_cells = 512;     // a side
constexpr double mesh_overdraw = 256;  // frames' worth of pixels
constexpr std::size_t surface_corners = 1'000'000;
constexpr std::size_t polygon_corners = 100'000;
constexpr std::size_t tile_cells = 16U << 20U;  // also in all the tile layers of a map
constexpr std::size_t text_characters = 20'000;
constexpr std::size_t fallback_fonts = 32;
constexpr std::size_t font_features = 64;
constexpr std::size_t gradient_colors = 32;
constexpr std::size_t path_points = 1'000'000;   // once its curves are cut into lines
constexpr std::size_t morph_values = 4'000'000;  // the items of a list times its keys
constexpr std::size_t dashes = 32;               // lengths in a pattern
constexpr int beam_branches = 64;
constexpr int beam_kinks = 1'024;
constexpr double ribbon_life = 60;     // seconds
constexpr double outline_width = 256;  // points
constexpr std::size_t palette_colors = 256;
constexpr int lut_side = 160;
constexpr std::size_t sprite_frames = 65'536;
constexpr std::size_t tagged_frames = 4'000'000;        // in all the animations of a file
constexpr std::int64_t sprite_pixels = 16'384 * 8'192;  // in all the frames that a layer plays

// Shaders.
constexpr std::size_t shader_file_bytes = 2U << 20U;
constexpr std::size_t shader_tokens = 500'000;  // of one program, with all that it includes
constexpr std::size_t shader_include_depth = 32;
constexpr double shader_compile_seconds = 5;  // of CPU time
constexpr std::size_t shader_compile_bytes = 1U << 30U;
constexpr std::size_t shader_passes = 32;
constexpr std::size_t shader_inputs = 1'000;
constexpr std::size_t shader_images = 16;    // that one pass reads, as GLES 3.0 promises
constexpr std::size_t shader_values = 200;   // vectors of uniforms that one pass reads; GLES 3.0 promises 224
constexpr int shader_side = 8'192;           // pixels, of a buffer or an image that is drawn for a shader
constexpr double shader_buffer_bytes = 4e9;  // in all the buffers of one
constexpr int shader_loop_turns = 60'000;    // for one pixel on a software driver, which gives up at 65,535
constexpr double feedback_ticks = 1'000'000;  // to reach a frame

// Particles.
constexpr double particles = 20'000'000;    // alive at once, in the whole scene
constexpr double birth_rate = 100'000'000;  // a second
constexpr std::size_t bursts = 1'000;
constexpr std::size_t force_fields = 256;  // attractors, and vortices
constexpr double spawned = 1'000'000;      // from one particle
constexpr double emitter_particles = 1'000'000;
constexpr std::size_t nozzle_points = 1'000'000;
constexpr std::size_t cycle_spans = 10'000;
constexpr std::size_t engine_nodes = 200'000;  // in a game engine's scene, with all its instances
constexpr std::size_t instance_depth = 32;
constexpr int generated_image_side = 4'096;  // pixels, of a gradient or noise that an importer works out
constexpr int flip_book_side = 256;          // frames
constexpr std::size_t particle_textures = 256;
constexpr int particle_atlas_side =
    8'192;                         // pixels, once several pictures or a sprite file's frames are packed
constexpr int trail_points = 256;  // behind one particle; each counts as a particle

// Time.
constexpr double fps = 1'000;
constexpr double step_rate = 10'000;
constexpr double lead_time = 600;            // seconds simulated before time 0
constexpr std::int64_t steps = 20'000'000;   // to reach a frame: 46 hours at the default rate
constexpr std::int64_t frames = 10'000'000;  // in one command
constexpr double quiet_warmup = 1e10;  // particle steps before time 0; more is minutes, and gets a warning

// Output.
constexpr int output_side = 16'384;   // pixels
constexpr int sheet_padding = 256;    // pixels
constexpr double sheet_pixels = 1e9;  // in all the frames of one, once trimmed
constexpr std::size_t captions = 10'000;
constexpr std::size_t table_file_bytes = 16U << 20U;  // of strings or captions
constexpr std::size_t sweep_cells = 1'024;            // for one scene
constexpr std::size_t report_picture_bytes = 24U << 20U;
constexpr std::size_t errors = 1'000;
constexpr int threads = 256;

}  // namespace fxreel::limits
