// Living in a game's context: its clipping and its loss.
#include <optional>
#include <string_view>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

class GlHost : public GlTest {
 protected:
  Material picture{quarters()};
  std::array<Quad, 1> whole{quad_at(kMiddle, kSide)};
  std::array<Vertex, 3> ribbon{{{{0, 0}, {}, kWhite}, {{30, 0}, {}, kWhite}, {{0, 30}, {}, kWhite}}};
  std::vector<mote::Run> scene{{&picture, whole}, {.material = &picture, .ribbon = ribbon}};
};
MOTE_FOR_GL_AND_ES(GlHost);

TEST_P(GlHost, TheViewportScissorAndStencilClip) {
  const Material white{solid(kWhite)};
  const std::vector<mote::Run> runs{{&white, whole}};
  MOTE_GL(glViewport)(8, 8, 32, 16);
  EXPECT_EQ(count_of(draw(runs), kWhite), 32 * 16);

  context.clear(kBlack);
  MOTE_GL(glEnable)(GL_SCISSOR_TEST);
  MOTE_GL(glScissor)(0, 0, 12, 12);
  EXPECT_EQ(count_of(draw(runs), kWhite), 4 * 4);

  MOTE_GL(glEnable)(GL_STENCIL_TEST);
  MOTE_GL(glStencilFunc)(GL_NEVER, 0, 0);
  EXPECT_EQ(count_of(draw(runs), kWhite), 0);
}

TEST_P(GlHost, DrawsIntoTheWindowToo) {
  const Picture expected = draw(scene);
  MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, 0);
  EXPECT_EQ(corners_of(draw(scene)), corners_of(expected));
}

TEST_P(GlHost, RebuildsItselfAfterALostContextWithoutTouchingWhatHasItsOldNames) {
  const Picture expected = draw(scene);
  context.lose();
  // Another renderer makes the very same objects, and so takes every name that this one had.
  GlRenderer other = GlRenderer::create(SDL_GL_GetProcAddress).value();
  const Material green{solid(kGreen)};
  const std::vector<mote::Run> others_scene{{&green, whole}};
  other.draw({others_scene}, kCamera);

  EXPECT_EQ(greatest_difference(draw(scene), expected), 0);
  other.draw({others_scene}, kCamera);
  EXPECT_EQ(count_of(context.read(), kGreen), kSide * kSide);
}

TEST_P(GlHost, DeletesItsObjectsOnlyInItsOwnContext) {
  const auto live_objects = [] {
    int count = 0;
    for (GLuint name = 1; name < 64; ++name) {
      count += MOTE_GL(glIsTexture)(name) + MOTE_GL(glIsBuffer)(name) + MOTE_GL(glIsProgram)(name) +
               MOTE_GL(glIsShader)(name) + MOTE_GL(glIsSampler)(name) + MOTE_GL(glIsVertexArray)(name);
    }
    return count;
  };
  draw(scene);
  context.lose();
  std::optional other = GlRenderer::create(SDL_GL_GetProcAddress).value();
  other->draw({scene}, kCamera);
  const int in_use = live_objects();
  ASSERT_GT(in_use, 0);
  {
    const GlRenderer stale = std::move(renderer);
  }
  EXPECT_EQ(live_objects(), in_use);
  other.reset();
  EXPECT_EQ(live_objects(), 0);
}

TEST_P(GlHost, SaysWhichFunctionIsMissing) {
  const auto created = GlRenderer::create([](const char* name) {
    return std::string_view(name) == "glBindSampler" ? nullptr : SDL_GL_GetProcAddress(name);
  });
  ASSERT_FALSE(created);
  EXPECT_NE(created.error().message.find("glBindSampler"), std::string::npos);
}

TEST_P(GlHost, TakesALoaderThatReturnsFunctions) {
  renderer = GlRenderer::create(+[](const char* name) {
               return reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress(name));
             }).value();
  EXPECT_EQ(draw({{&picture, whole}}).at(0, 0), kRed);
}

TEST(GlLifetime, WithoutAContextThereIsAnErrorAndNoCrash) {
  std::optional<GlRenderer> outliving;
  {
    const GlContext context(GlProfile::core, 4, 4);
    outliving = GlRenderer::create(SDL_GL_GetProcAddress).value();
    SDL_GL_MakeCurrent(nullptr, nullptr);
    EXPECT_EQ(outliving->draw({}, kCamera).error.value().problem, Problem::graphics);
  }
  outliving.reset();
  EXPECT_EQ(GlRenderer::create(SDL_GL_GetProcAddress).error().problem, Problem::graphics);
}

}  // namespace
}  // namespace mote::test
