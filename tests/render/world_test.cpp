// From a World, and from real files, to pixels.
#include <filesystem>
#include <mote/load.hpp>
#include <mote/world.hpp>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

class WorldDrawing : public GlTest {
 protected:
  /// Holds one still particle of `size`.
  static EmitterDef one_particle(TextureRef texture, float size, Blend blend = {}) {
    EmitterDef emitter;
    emitter.max_particles = 1;
    emitter.life = {100, 0};
    emitter.start_size = emitter.finish_size = {size, 0};
    emitter.start_color.mean = emitter.finish_color.mean = {1, 1, 1, 1};
    emitter.sprite = {.texture = std::move(texture), .blend = blend};
    return emitter;
  }

  static EffectHandle show(World& world, const EmitterDef& emitter, const PlayOptions& options) {
    const EffectHandle handle = world.play(Effect::create({.emitters = {emitter}}).value(), options);
    world.burst(handle, 1);
    return handle;
  }

  Picture draw_world(World& world) {
    context.clear(kBlack);
    report = renderer.draw(world.draw_list(), kCamera);
    return context.read();
  }
};
MOTE_FOR_GL_AND_ES(WorldDrawing);

TEST_P(WorldDrawing, SpritesAreUprightAndTurnClockwiseWhicheverWayYPoints) {
  for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
    World world({.y_axis = y_axis});
    EmitterDef emitter = one_particle(quarters(), kSide);
    show(world, emitter, {.position = kMiddle});
    EXPECT_EQ(corners_of(draw_world(world)), (std::array{kRed, kGreen, kBlue, kWhite}));
    show(world, emitter, {.position = kMiddle, .rotation = 90});
    EXPECT_EQ(corners_of(draw_world(world)), (std::array{kBlue, kRed, kWhite, kGreen}));
    emitter.start_rotation = emitter.finish_rotation = {270, 0};
    show(world, emitter, {.position = kMiddle});
    EXPECT_EQ(corners_of(draw_world(world)), (std::array{kGreen, kWhite, kRed, kBlue}));
  }
}

TEST_P(WorldDrawing, OpacityFadesAnAdditiveEffect) {
  World world;
  const EmitterDef emitter = one_particle(solid(kWhite), kSide, {BlendFactor::one, BlendFactor::one});
  world.set_opacity(show(world, emitter, {.position = kMiddle, .tint = {1, 0.5f, 0}}), 0.4f);
  EXPECT_TRUE(is_near(draw_world(world).at(9, 9), {102, 51, 0, 255}));
}

TEST_P(WorldDrawing, TheTextureOfAnEffectThatIsGoneIsFreed) {
  World world;
  const EffectHandle handle = show(world, one_particle(quarters(), 9), {.position = kMiddle});
  draw_world(world);
  EXPECT_EQ(renderer.texture_count(), 1U);
  world.kill(handle);
  world.update(0.1f);
  draw_world(world);
  EXPECT_EQ(renderer.texture_count(), 0U);
}

/// Each file by itself, so that no other hides it.
void expect_trimming_unseen(const std::filesystem::path& folder) {
  constexpr int kPixels = 96;
  const GlContext context(GlProfile::core, kPixels, kPixels);
  GlRenderer renderer = GlRenderer::create(SDL_GL_GetProcAddress).value();
  int seen = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".plist") continue;
    const auto effect = load(entry.path());
    if (!effect) continue;
    World world;
    const std::optional<Rect> bounds = world.bounds(world.play(*effect, {.seed = 1, .prewarm = 0.3f}));
    if (!bounds) continue;
    std::array<Picture, 2> pictures;
    for (const bool trim : {false, true}) {
      context.clear({30, 60, 90, 255});
      EXPECT_FALSE(renderer.draw(world.draw_list(), Camera::showing(*bounds), {.trim = trim}).error);
      pictures[trim ? 1 : 0] = context.read();
    }
    // Moving a corner moves samples by a 256th of a pixel or so, which shows where a shrunken texture has an edge.
    int changed = 0;
    for (std::size_t index = 0; index < pictures[0].pixels.size(); ++index) {
      if (pictures[0].pixels[index] != pictures[1].pixels[index] &&
          !is_near(pictures[0].pixels[index], pictures[1].pixels[index], 8))
        ++changed;
    }
    EXPECT_LE(changed, kPixels * kPixels / 200) << entry.path();
    ++seen;
  }
  EXPECT_GT(seen, 10);
}

TEST(RealFiles, TrimmingIsNotSeenInTheShippedEffects) { expect_trimming_unseen(MOTE_SOURCE_DIR "/effects"); }

TEST(RealFiles, TrimmingIsNotSeenInTheCorpus) {
  const char* corpus = std::getenv("MOTE_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "MOTE_CORPUS is not set";
  expect_trimming_unseen(corpus);
}

}  // namespace
}  // namespace mote::test
