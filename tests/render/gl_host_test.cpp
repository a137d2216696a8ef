// Living in a game's context: its state, its clipping, and its loss.
#include <map>
#include <optional>
#include <string_view>

#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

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
  MOTE_GL(glLinkProgram)(program);
  return program;
}

class GlHost : public GlTest {
 protected:
  [[nodiscard]] static bool desktop() { return GetParam() == GlProfile::core; }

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

  Material picture{quarters()};
  Material odd_width{solid({40, 90, 10, 100}, 3, 5)};
  std::array<Quad, 1> whole{quad_at(kMiddle, kSide)};
  std::array<Vertex, 3> ribbon{{{{0, 0}, {}, kWhite}, {{30, 0}, {}, kWhite}, {{0, 30}, {}, kWhite}}};
  std::vector<mote::Run> scene{{&picture, whole}, {&odd_width, whole}, {.material = &picture, .ribbon = ribbon}};
};
MOTE_FOR_GL_AND_ES(GlHost);

TEST_P(GlHost, UnusualStateNeitherChangesThePictureNorIsChanged) {
  const Picture expected = draw(scene);
  context.clear(kBlack);
  set_unusual_state();
  ASSERT_EQ(MOTE_GL(glGetError)(), GLenum{GL_NO_ERROR});
  const auto before = whole_state();
  ASSERT_GT(before.size(), 150U);
  {
    GlRenderer fresh = GlRenderer::create(SDL_GL_GetProcAddress).value();
    EXPECT_TRUE(fresh.upload(picture));
    EXPECT_FALSE(fresh.draw({scene}, kCamera).error);
  }
  ASSERT_EQ(MOTE_GL(glGetError)(), GLenum{GL_NO_ERROR});
  for (const auto& [name, values] : whole_state()) EXPECT_EQ(values, before.at(name)) << std::hex << name;
  EXPECT_EQ(greatest_difference(context.read(), expected), 0);
}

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
