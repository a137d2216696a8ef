#pragma once

#include <mote/gl_renderer.hpp>

#include "render/scenes.hpp"

namespace mote::test {

/// Runs under OpenGL and OpenGL ES, and fails if either reports an error.
class GlTest : public testing::TestWithParam<GlProfile> {
 protected:
  void TearDown() override { EXPECT_EQ(MOTE_GL(glGetError)(), GLenum{GL_NO_ERROR}); }

  Picture draw(const std::vector<mote::Run>& runs, Rgba8 background = kBlack, const DrawOptions& options = {}) {
    context.clear(background);
    report = renderer.draw({runs}, kCamera, options);
    EXPECT_FALSE(report.error) << to_string(*report.error);
    return context.read();
  }

  GlContext context{GetParam(), kSide, kSide};
  GlRenderer renderer = GlRenderer::create(SDL_GL_GetProcAddress).value();
  DrawReport report;
};

}  // namespace mote::test

#define MOTE_FOR_GL_AND_ES(suite)                                                    \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(GlProfile::core, GlProfile::es), \
                           [](const auto& each) { return each.param == GlProfile::es ? "Es" : "Core"; })
