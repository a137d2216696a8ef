// From a World, and from real files, to pixels.
#include <filesystem>
#include <mote/load.hpp>
#include <mote/sdl_renderer.hpp>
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

TEST_P(WorldDrawing, SetChangesWhatIsPremultipliedForParticlesInFlight) {
  World world;
  const TextureRef veil = painted(4, 4, [](int, int) { return Rgba8{255, 255, 255, 128}; }, Alpha::straight);
  EmitterDef emitter = one_particle(veil, kSide, {BlendFactor::one, BlendFactor::one});
  emitter.start_color.mean.a = emitter.finish_color.mean.a = 0.25f;
  const EffectHandle handle = show(world, emitter, {.position = kMiddle});
  for (const auto& [value, level] : {std::pair{"both", 32}, {"texture", 128}, {"color", 64}, {"auto", 255}}) {
    ASSERT_TRUE(world.set(handle, "premultiplyAlpha", std::string(value)));
    EXPECT_NEAR(draw_world(world).at(9, 9).r, level, 1) << value;
  }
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

constexpr int kThumbnailSide = 96;
constexpr Rgba8 kSlate{30, 60, 90, 255};

/// Each file by itself, so that no other hides it. `picture_of` draws a list on slate.
template <class PictureOf>
void expect_trimming_unseen(const std::filesystem::path& folder, const PictureOf& picture_of) {
  int seen = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".plist") continue;
    const auto effect = load(entry.path());
    if (!effect) continue;
    World world;
    const std::optional<Rect> bounds = world.bounds(world.play(*effect, {.seed = 1, .prewarm = 0.3f}));
    if (!bounds) continue;
    SCOPED_TRACE(entry.path());
    const Picture whole = picture_of(world.draw_list(), Camera::showing(*bounds), {.trim = false});
    const Picture trimmed = picture_of(world.draw_list(), Camera::showing(*bounds), {.trim = true});
    // Moving a corner moves samples by a 256th of a pixel or so, which shows where a shrunken texture has an edge.
    int changed = 0;
    for (std::size_t index = 0; index < whole.pixels.size(); ++index) {
      if (whole.pixels[index] != trimmed.pixels[index] && !is_near(whole.pixels[index], trimmed.pixels[index], 8))
        ++changed;
    }
    EXPECT_LE(changed, kThumbnailSide * kThumbnailSide / 200);
    if (count_of(whole, kSlate) < kThumbnailSide * kThumbnailSide) ++seen;
  }
  EXPECT_GT(seen, 10);
}

class RealFiles : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (folder == nullptr) GTEST_SKIP() << "MOTE_CORPUS is not set";
  }

  const char* folder = GetParam() == "Shipped" ? MOTE_SOURCE_DIR "/effects" : std::getenv("MOTE_CORPUS");
};
INSTANTIATE_TEST_SUITE_P(, RealFiles, testing::Values("Shipped", "Corpus"),
                         [](const auto& files) { return files.param; });

TEST_P(RealFiles, TrimmingIsNotSeenOnGl) {
  const GlContext context(GlProfile::core, kThumbnailSide, kThumbnailSide);
  GlRenderer renderer = GlRenderer::create(SDL_GL_GetProcAddress).value();
  expect_trimming_unseen(folder, [&](const DrawList& list, const Camera& camera, const DrawOptions& options) {
    context.clear(kSlate);
    EXPECT_FALSE(renderer.draw(list, camera, options).error);
    return context.read();
  });
}

TEST_P(RealFiles, TrimmingIsNotSeenOnSdl) {
  const SdlScreen screen("opengl", kThumbnailSide, kThumbnailSide);
  SdlRenderer renderer = SdlRenderer::create(screen.get()).value();
  expect_trimming_unseen(folder, [&](const DrawList& list, const Camera& camera, const DrawOptions& options) {
    screen.clear(kSlate);
    EXPECT_FALSE(renderer.draw(list, camera, options).error);
    return screen.read(kThumbnailSide, kThumbnailSide);
  });
}

}  // namespace
}  // namespace mote::test
