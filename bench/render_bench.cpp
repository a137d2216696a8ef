// From a DrawList to the driver, and whole frames to the last pixel.
#include <mote/gl_renderer.hpp>
#include <mote/sdl_renderer.hpp>
#include <mote/vertices.hpp>
#include <string_view>

#include "scene.hpp"
#include "support/gl_context.hpp"

namespace mote::bench {
namespace {

constexpr int kScreenWidth = 1920;
constexpr int kScreenHeight = 1080;
constexpr Camera kScreen = Camera::pixels(kScreenWidth, kScreenHeight);

void check_drawn(const DrawReport& report) {
  if (report.error) give_up(*report.error);
}

/// The real driver without its draw calls, in which a software driver would run the vertex shader.
void* driver_that_draws_nothing(const char* name) {
  if (std::string_view(name) != "glDrawElementsInstanced") return SDL_GL_GetProcAddress(name);
  return reinterpret_cast<void*>(+[](GLenum, GLsizei, GLenum, const void*, GLsizei) {});
}

/// Times `submit` on one DrawList, after a first call that may upload and allocate.
template <class Submit>
void time_submission(benchmark::State& state, Scene& scene, const Submit& submit) {
  const DrawList list = scene.world.draw_list();
  submit(list);
  while (state.KeepRunning()) submit(list);
  count_particles(state, list.quad_count() * static_cast<std::size_t>(state.iterations()));
}

void submit_to_gl(benchmark::State& state, Scene& scene) {
  const test::GlContext context(test::GlProfile::core, kScreenWidth, kScreenHeight);
  GlRenderer renderer = must(GlRenderer::create(driver_that_draws_nothing));
  time_submission(state, scene, [&](const DrawList& list) { check_drawn(renderer.draw(list, kScreen)); });
}

/// Up to SDL's queue of commands. Emptying that is not timed.
void submit_to_sdl(benchmark::State& state, Scene& scene) {
  SDL_SetHint("SDL_VIDEODRIVER", "offscreen");
  SDL_InitSubSystem(SDL_INIT_VIDEO);
  SDL_GL_ResetAttributes();
  SDL_Window* window = nullptr;
  SDL_Renderer* sdl = nullptr;
  SDL_CreateWindowAndRenderer(kScreenWidth, kScreenHeight, SDL_WINDOW_HIDDEN, &window, &sdl);
  const SDL_Rect one_pixel{0, 0, 1, 1};
  SDL_RenderSetClipRect(sdl, &one_pixel);
  {
    SdlRenderer renderer = must(SdlRenderer::create(sdl));
    bool timing = false;
    time_submission(state, scene, [&](const DrawList& list) {
      check_drawn(renderer.draw(list, kScreen));
      if (timing) state.PauseTiming();
      SDL_RenderFlush(sdl);
      if (timing) state.ResumeTiming();
      timing = true;
    });
  }
  SDL_DestroyRenderer(sdl);
  SDL_DestroyWindow(window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void expand_to_vertices(benchmark::State& state, Scene& scene) {
  Mesh mesh;
  time_submission(state, scene, [&](const DrawList& list) { expand(list, mesh); });
}

void draw_whole_frames(benchmark::State& state, Scene& scene, const DrawOptions& options) {
  const test::GlContext context(test::GlProfile::core, kScreenWidth, kScreenHeight);
  GlRenderer renderer = must(GlRenderer::create(SDL_GL_GetProcAddress));
  const auto frame = [&] {
    const DrawList list = scene.frame();
    context.clear({0, 0, 0, 255});
    check_drawn(renderer.draw(list, kScreen, options));
    MOTE_GL(glFinish)();
    return list.quad_count();
  };
  frame();
  std::size_t drawn = 0;
  while (state.KeepRunning()) drawn += frame();
  count_particles(state, drawn);
  state.SetLabel(reinterpret_cast<const char*>(MOTE_GL(glGetString)(GL_RENDERER)));
}

}  // namespace

void add_render_benchmarks(Suite& suite) {
  for (const Size size : {kOneLarge, kManySmall, Size{10'000, 10}, Size{1, 1'000'000}}) {
    const auto make = [size] { return scene_of(classic(Flying::gravity), size); };
    suite.add("submit/gl/" + size.name(), make, submit_to_gl);
    suite.add("submit/vertices/" + size.name(), make, expand_to_vertices);
    if (size.particles < 1'000'000) suite.add("submit/sdl/" + size.name(), make, submit_to_sdl)->Iterations(3);
  }
  // Both take the same number of frames, and so draw the same ones.
  for (const bool trim : {false, true}) {
    const auto measure = [trim](benchmark::State& state, Scene& scene) {
      draw_whole_frames(state, scene, {.trim = trim});
    };
    suite
        .add(
            trim ? "whole_frame/mixed_files/trimmed" : "whole_frame/mixed_files/plain_quads",
            [] { return mixed_scene(100); }, measure)
        ->Iterations(1)
        ->UseRealTime();
  }
}

}  // namespace mote::bench
