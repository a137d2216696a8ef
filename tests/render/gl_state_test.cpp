// Whatever state the game has left OpenGL in, the picture is the same, and the state is the same afterwards.
#include <map>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

constexpr std::array kProfileNames{"Core", "Es", "Compatibility"};

GLuint generated(void (*generate)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return name;
}

GLuint linked_program(GlProfile profile) {
  const GLuint program = MOTE_GL(glCreateProgram)();
  for (const GLenum stage : std::array<GLenum, 2>{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const std::array source{profile == GlProfile::es ? "#version 300 es\n" : "#version 330 core\n",
                            stage == GL_VERTEX_SHADER ? "void main() { gl_Position = vec4(0.0); }" : "void main() {}"};
    const GLuint shader = MOTE_GL(glCreateShader)(stage);
    MOTE_GL(glShaderSource)(shader, 2, source.data(), nullptr);
    MOTE_GL(glCompileShader)(shader);
    MOTE_GL(glAttachShader)(program, shader);
  }
  const char* recorded = "gl_Position";
  MOTE_GL(glTransformFeedbackVaryings)(program, 1, &recorded, GL_INTERLEAVED_ATTRIBS);
  MOTE_GL(glLinkProgram)(program);
  return program;
}

/// Gives the bound framebuffer fresh storage at an attachment.
void attach(GLenum attachment, GLenum format, int samples = 0) {
  const GLuint storage = generated(MOTE_GL(glGenRenderbuffers));
  MOTE_GL(glBindRenderbuffer)(GL_RENDERBUFFER, storage);
  MOTE_GL(glRenderbufferStorageMultisample)(GL_RENDERBUFFER, samples, format, kSide, kSide);
  MOTE_GL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

bool has(const char* extension) { return SDL_GL_ExtensionSupported(extension) == SDL_TRUE; }

class GlState : public GlTest {
 protected:
  [[nodiscard]] static bool desktop() { return GetParam() != GlProfile::es; }

  static std::vector<GLenum> spoiling_switches() {
    std::vector<GLenum> switches{GL_CULL_FACE, GL_DEPTH_TEST, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE};
    if (desktop()) switches.insert(switches.end(), {GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE3});
    return switches;
  }

  static void set_unusual_state() {
    MOTE_GL(glUseProgram)(linked_program(GetParam()));
    MOTE_GL(glBindVertexArray)(generated(MOTE_GL(glGenVertexArrays)));
    for (const int target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_UNIFORM_BUFFER}) {
      MOTE_GL(glBindBuffer)(static_cast<GLenum>(target), generated(MOTE_GL(glGenBuffers)));
    }
    for (GLuint unit = 0; unit < 4; ++unit) {
      MOTE_GL(glActiveTexture)(GL_TEXTURE0 + unit);
      MOTE_GL(glBindTexture)(GL_TEXTURE_2D, generated(MOTE_GL(glGenTextures)));
      MOTE_GL(glBindSampler)(unit, generated(MOTE_GL(glGenSamplers)));
    }
    MOTE_GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 8);
    MOTE_GL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, 3);
    MOTE_GL(glPixelStorei)(GL_UNPACK_SKIP_PIXELS, 2);
    MOTE_GL(glPixelStorei)(GL_UNPACK_SKIP_ROWS, 1);
    for (const GLenum name : spoiling_switches()) MOTE_GL(glEnable)(name);
    MOTE_GL(glCullFace)(GL_FRONT_AND_BACK);
    MOTE_GL(glDepthFunc)(GL_NEVER);
    MOTE_GL(glBlendFuncSeparate)(GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_SRC_ALPHA);
    MOTE_GL(glBlendEquationSeparate)(GL_MIN, GL_FUNC_SUBTRACT);
    MOTE_GL(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    if (!desktop()) return;
    MOTE_GL(glPixelStorei)(GL_UNPACK_SWAP_BYTES, 1);
    MOTE_GL(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
    MOTE_GL(glEnablei)(GL_BLEND, 1);
    MOTE_GL(glColorMaski)(1, GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
  }

  /// Whatever the driver will tell, under every name that OpenGL's state has been given.
  static std::map<GLenum, std::array<GLint, 4>> whole_state() {
    std::map<GLenum, std::array<GLint, 4>> state;
    const auto get = MOTE_GL(glGetIntegerv);
    const auto get_error = MOTE_GL(glGetError);
    std::array<GLint, 1024> values{};
    const auto record = [&](GLenum key) {
      if (get_error() == GL_NO_ERROR) state[key] = {values[0], values[1], values[2], values[3]};
      std::fill_n(values.begin(), 4, 0);
    };
    for (GLenum name = 0x0B00; name < 0x9200; name = name == 0x3010 ? 0x8000 : name + 1) {
      // The clock and free memory change by themselves.
      if (name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904B) || (name >= 0x87FB && name <= 0x87FD)) continue;
      get(name, values.data());
      record(name);
    }
    for (GLenum index = 0; index < 4; ++index) {
      MOTE_GL(glActiveTexture)(GL_TEXTURE0 + index);
      get(GL_TEXTURE_BINDING_2D, &values[0]);
      get(GL_SAMPLER_BINDING, &values[1]);
      MOTE_GL(glGetVertexAttribiv)(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &values[2]);
      if (desktop()) values[3] = MOTE_GL(glIsEnabledi)(GL_BLEND, index);
      record(index);
      if (desktop()) MOTE_GL(glGetIntegeri_v)(GL_COLOR_WRITEMASK, index, values.data());
      record(4 + index);
    }
    MOTE_GL(glActiveTexture)(static_cast<GLenum>(state[GL_ACTIVE_TEXTURE][0]));
    return state;
  }

  /// Draws over what is there with a new renderer, so that its setting up and its uploads meet the state too.
  static void draw_keeping_state(const std::vector<mote::Run>& runs) {
    ASSERT_EQ(MOTE_GL(glGetError)(), GLenum{GL_NO_ERROR});
    const auto before = whole_state();
    ASSERT_GT(before.size(), 150U);
    {
      GlRenderer fresh = GlRenderer::create(SDL_GL_GetProcAddress).value();
      EXPECT_TRUE(fresh.upload(*runs.front().material));
      EXPECT_FALSE(fresh.draw({runs}, kCamera).error);
    }
    ASSERT_EQ(MOTE_GL(glGetError)(), GLenum{GL_NO_ERROR});
    for (const auto& [name, values] : whole_state()) EXPECT_EQ(values, before.at(name)) << std::hex << name;
  }

  void expect_no_effect(const std::function<void()>& change_state) {
    const Picture expected = draw(scene);
    context.clear(kBlack);
    change_state();
    draw_keeping_state(scene);
    // Pixel transfer would change what is read, too.
    if (GetParam() == GlProfile::compatibility) MOTE_GL(glPopAttrib)();
    EXPECT_EQ(greatest_difference(context.read(), expected), 0);
  }

  void SetUp() override {
    if (GetParam() == GlProfile::compatibility) MOTE_GL(glPushAttrib)(GL_PIXEL_MODE_BIT);
  }

  Material picture{quarters()};
  Material odd_width{solid({40, 90, 10, 100}, 3, 5)};
  Material light{solid({60, 60, 60, 255}), kAdditive};
  std::array<Quad, 1> whole{quad_at(kMiddle, kSide)};
  std::array<Vertex, 3> ribbon{{{{0, 0}, {}, kWhite}, {{30, 0}, {}, kWhite}, {{0, 30}, {}, kWhite}}};
  std::vector<mote::Run> scene{
      {&picture, whole}, {&odd_width, whole}, {&light, whole}, {.material = &picture, .ribbon = ribbon}};
};
INSTANTIATE_TEST_SUITE_P(, GlState, testing::Values(GlProfile::core, GlProfile::es, GlProfile::compatibility),
                         [](const auto& each) { return kProfileNames.at(static_cast<std::size_t>(each.param)); });

TEST_P(GlState, BindingsMasksAndUnpacking) { expect_no_effect(set_unusual_state); }

TEST_P(GlState, EverySwitchThatTheDriverHasOnAMultisampledSrgbTarget) {
  GLint single = 0;
  MOTE_GL(glGetIntegerv)(GL_DRAW_FRAMEBUFFER_BINDING, &single);
  attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
  const GLuint multiple = generated(MOTE_GL(glGenFramebuffers));
  MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, multiple);
  attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 4);
  attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 4);
  const auto resolved = [&] {
    MOTE_GL(glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(single));
    MOTE_GL(glBlitFramebuffer)(0, 0, kSide, kSide, 0, 0, kSide, kSide, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, static_cast<GLuint>(single));
    Picture result = context.read();
    MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, multiple);
    context.clear(kBlack);
    return result;
  };
  MOTE_GL(glDisable)(GL_FRAMEBUFFER_SRGB);
  context.clear(kBlack);
  draw_keeping_state(scene);
  const Picture expected = resolved();
  ASSERT_EQ(count_of(expected, kBlack), 0);

  // Settings under which each test, once it is switched on, lets nothing through.
  MOTE_GL(glCullFace)(GL_FRONT_AND_BACK);
  MOTE_GL(glDepthFunc)(GL_NEVER);
  MOTE_GL(glSampleCoverage)(0, GL_FALSE);
  if (desktop()) MOTE_GL(glSampleMaski)(0, 0);
  if (GetParam() == GlProfile::compatibility) {
    MOTE_GL(glAlphaFunc)(GL_NEVER, 0);
    MOTE_GL(glPolygonStipple)(std::array<GLubyte, 128>{}.data());
  }
  std::vector<GLenum> switched;
  for (GLenum name = 0x0B00; name < 0x9700; name = name == 0x4010 ? 0x8000 : name + 1) {
    if (MOTE_GL(glIsEnabled)(name) == GL_FALSE && MOTE_GL(glGetError)() == GL_NO_ERROR) {
      if (name == GL_BLACKHOLE_RENDER_INTEL) continue;  // A profiler's way to turn all drawing off.
      MOTE_GL(glEnable)(name);
      if (MOTE_GL(glGetError)() == GL_NO_ERROR) switched.push_back(name);
    }
  }
  ASSERT_GT(switched.size(), 10U);
  draw_keeping_state(scene);
  for (const GLenum name : switched) MOTE_GL(glDisable)(name);
  EXPECT_EQ(greatest_difference(resolved(), expected), 0);
}

TEST_P(GlState, GreyStaysGreyOnAnSrgbTargetAndFromAnSrgbTexture) {
  constexpr Rgba8 kGrey{127, 127, 127, 255};
  const GLuint name = generated(MOTE_GL(glGenTextures));
  MOTE_GL(glBindTexture)(GL_TEXTURE_2D, name);
  MOTE_GL(glTexStorage2D)(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, 1, 1);
  MOTE_GL(glTexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kGrey);
  attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
  for (const TextureRef& texture : {solid(kGrey), *Texture::from_host(1, 1, GlTextureName{name}, Alpha::straight)}) {
    const Material grey{texture};
    context.clear(kBlack);
    MOTE_GL(glEnable)(GL_FRAMEBUFFER_SRGB);
    draw_keeping_state({{&grey, whole}});
    EXPECT_EQ(context.read().at(9, 9), kGrey);
  }
}

TEST_P(GlState, AnAdvancedBlendEquation) {
  if (!has("GL_KHR_blend_equation_advanced")) GTEST_SKIP() << "the driver has none";
  expect_no_effect([] { MOTE_GL(glBlendEquation)(GL_MULTIPLY_KHR); });
}

TEST_P(GlState, TheBlendingOfOtherDrawBuffers) {
  if (!desktop() && !has("GL_OES_draw_buffers_indexed")) GTEST_SKIP() << "the driver has one blend for all";
  const auto set_equation = reinterpret_cast<PFNGLBLENDEQUATIONIPROC>(
      SDL_GL_GetProcAddress(desktop() ? "glBlendEquationiARB" : "glBlendEquationiOES"));
  expect_no_effect([&] { set_equation(1, GL_MAX); });
  GLint equation = 0;
  MOTE_GL(glGetIntegeri_v)(GL_BLEND_EQUATION_RGB, 1, &equation);
  EXPECT_EQ(equation, GL_MAX);
}

TEST_P(GlState, ARunningTransformFeedback) {
  expect_no_effect([] {
    MOTE_GL(glUseProgram)(linked_program(GetParam()));
    MOTE_GL(glBindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, generated(MOTE_GL(glGenBuffers)));
    MOTE_GL(glBufferData)(GL_TRANSFORM_FEEDBACK_BUFFER, 1024, nullptr, GL_STREAM_READ);
    MOTE_GL(glBeginTransformFeedback)(GL_POINTS);
  });
  MOTE_GL(glEndTransformFeedback)();
}

TEST_P(GlState, OtherDrawBuffersAndTheStencilAreNotWritten) {
  attach(GL_COLOR_ATTACHMENT2, GL_RGBA8);
  const std::array<GLenum, 3> buffers{GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2};
  MOTE_GL(glDrawBuffers)(3, buffers.data());
  expect_no_effect([] {
    // The first quad would shut out the rest.
    MOTE_GL(glClear)(GL_STENCIL_BUFFER_BIT);
    MOTE_GL(glEnable)(GL_STENCIL_TEST);
    MOTE_GL(glStencilFunc)(GL_EQUAL, 0, 255);
    MOTE_GL(glStencilOpSeparate)(GL_FRONT, GL_ZERO, GL_REPLACE, GL_INCR);
    MOTE_GL(glStencilOpSeparate)(GL_BACK, GL_DECR, GL_ZERO, GL_INVERT);
    // With this, a draw to several buffers is an error.
    if (has("GL_KHR_blend_equation_advanced")) MOTE_GL(glBlendEquation)(GL_SCREEN_KHR);
    MOTE_GL(glEnable)(GL_BLEND);
  });
  MOTE_GL(glReadBuffer)(GL_COLOR_ATTACHMENT2);
  EXPECT_EQ(count_of(context.read(), kBlack), kSide * kSide);
}

class GlOldState : public GlState {};
INSTANTIATE_TEST_SUITE_P(, GlOldState, testing::Values(GlProfile::compatibility));

TEST_P(GlOldState, PixelTransferAndAPolygonModeForEachFace) {
  expect_no_effect([] {
    for (const int name : {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE, GL_RED_BIAS, GL_GREEN_BIAS,
                           GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_MAP_COLOR}) {
      MOTE_GL(glPixelTransferf)(static_cast<GLenum>(name), -2);
    }
    MOTE_GL(glPolygonMode)(GL_FRONT, GL_POINT);
    MOTE_GL(glPolygonMode)(GL_BACK, GL_LINE);
  });
}

}  // namespace
}  // namespace mote::test
