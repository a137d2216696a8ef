// From a DrawList to the driver, and whole frames to the last pixel.
#include <algorithm>
#include <array>
#include <chrono>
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
constexpr Rgba8 kBackground{0, 0, 0, 255};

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
  const auto submit = [&](const DrawList& list) { check_drawn(renderer.draw(list, kScreen)); };
  for (int frame = 0; frame < 8; ++frame) submit(scene.world.draw_list());  // Until all of its buffers have been used.
  time_submission(state, scene, submit);
}

/// Up to SDL's queue of commands. Emptying that is not timed.
void submit_to_sdl(benchmark::State& state, Scene& scene) {
  const test::SdlScreen screen("opengl", kScreenWidth, kScreenHeight);
  const SDL_Rect one_pixel{0, 0, 1, 1};
  SDL_RenderSetClipRect(screen.get(), &one_pixel);
  SdlRenderer renderer = must(SdlRenderer::create(screen.get()));
  bool timing = false;
  time_submission(state, scene, [&](const DrawList& list) {
    check_drawn(renderer.draw(list, kScreen));
    if (timing) state.PauseTiming();
    SDL_RenderFlush(screen.get());
    if (timing) state.ResumeTiming();
    timing = true;
  });
}

void expand_to_vertices(benchmark::State& state, Scene& scene) {
  Mesh mesh;
  time_submission(state, scene, [&](const DrawList& list) { expand(list, mesh); });
}

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// How many times as long a whole frame takes with plain quads. A machine's speed can drift from one benchmark to the
/// next by as much as trimming gains, so each frame is drawn both ways in turn, and the median ratio is taken.
template <class Draw>
double gain_from_trimming(Scene& scene, const Draw& draw) {
  std::array<double, 5> gains{};
  for (double& gain : gains) {
    DrawList list;
    const double update = seconds_for([&] { list = scene.frame(); });
    const double plain = seconds_for([&] { draw(list, {.trim = false}); });
    const double trimmed = seconds_for([&] { draw(list, {.trim = true}); });
    gain = (update + plain) / (update + trimmed);
  }
  std::ranges::sort(gains);
  return gains[gains.size() / 2];
}

/// Times the update, the DrawList and `draw`, after a first frame that may upload and compile.
template <class Draw>
void time_whole_frames(benchmark::State& state, Scene& scene, const Draw& draw) {
  draw(scene.frame(), {});
  std::size_t drawn = 0;
  while (state.KeepRunning()) {
    const DrawList list = scene.frame();
    draw(list, {});
    drawn += list.quad_count();
  }
  count_particles(state, drawn);
  state.counters["gain"] = gain_from_trimming(scene, draw);
}

void whole_frames_on_gl(benchmark::State& state, Scene& scene) {
  const test::GlContext context(test::GlProfile::core, kScreenWidth, kScreenHeight);
  GlRenderer renderer = must(GlRenderer::create(SDL_GL_GetProcAddress));
  state.SetLabel(reinterpret_cast<const char*>(MOTE_GL(glGetString)(GL_RENDERER)));
  time_whole_frames(state, scene, [&](const DrawList& list, const DrawOptions& options) {
    context.clear(kBackground);
    check_drawn(renderer.draw(list, kScreen, options));
    MOTE_GL(glFinish)();
  });
}

void whole_frames_on_sdl(benchmark::State& state, Scene& scene) {
  const test::SdlScreen screen("opengl", kScreenWidth, kScreenHeight);
  SdlRenderer renderer = must(SdlRenderer::create(screen.get()));
  time_whole_frames(state, scene, [&](const DrawList& list, const DrawOptions& options) {
    screen.clear(kBackground);
    check_drawn(renderer.draw(list, kScreen, options));
    benchmark::DoNotOptimize(screen.read(1, 1));
  });
}

/// Two effects in turn, so that no run can be joined to the next.
Scene unlike_neighbours(Size size) {
  const EmitterDef emitter = classic(Flying::gravity);
  Scene scene;
  scene.play(std::array{effect_of(emitter, size.particles), effect_of(emitter, size.particles)}, size.effects);
  return scene;
}

void add_submission(Suite& suite, const std::string& ending, Size size, const Suite::Make& make) {
  suite.add("submit/gl" + ending, make, submit_to_gl);
  suite.add("submit/vertices" + ending, make, expand_to_vertices);
  if (size.particles < 1'000'000) suite.add("submit/sdl" + ending, make, submit_to_sdl)->Iterations(3);
}

}  // namespace

void add_render_benchmarks(Suite& suite) {
  for (const Size size : {kOneLarge, kManySmall, Size{10'000, 10}, Size{1, 1'000'000}}) {
    add_submission(suite, "/" + size.name(), size, [size] { return scene_of(classic(Flying::gravity), size); });
    if (size.effects == 1) continue;
    add_submission(suite, "_unlike/" + size.name(), size, [size] { return unlike_neighbours(size); });
  }
  const auto mixed = [] { return mixed_scene(100); };
  suite.add("whole_frame/gl", mixed, whole_frames_on_gl)->Iterations(1)->UseRealTime();
  suite.add("whole_frame/sdl", mixed, whole_frames_on_sdl)->Iterations(1)->UseRealTime();
}

}  // namespace mote::bench
