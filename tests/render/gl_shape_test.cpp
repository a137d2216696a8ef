#include "render/gl_fixture.hpp"

namespace mote::test {
namespace {

class GlShapes : public GlTest {
 protected:
  using Corners = std::array<Rgba8, 4>;

  Material picture{quarters()};
  Material white{solid(kWhite)};
  std::array<Quad, 1> whole{quad_at(kMiddle, kSide)};
};
MOTE_FOR_GL_AND_ES(GlShapes);

TEST_P(GlShapes, ThePictureIsUprightWhicheverWayYPoints) {
  EXPECT_EQ(corners_of(draw({{.material = &picture, .quads = whole}})), (Corners{kRed, kGreen, kBlue, kWhite}));

  const std::array near_origin{quad_at({16, 16}, 32)};
  const std::array<mote::Run, 1> runs{{{.material = &picture, .quads = near_origin, .basis = {{1, 0}, {0, -1}}}}};
  context.clear(kBlack);
  renderer.draw({runs, YAxis::down}, kCamera);
  const Picture seen = context.read();
  EXPECT_EQ((Corners{seen.at(8, 8), seen.at(24, 8), seen.at(8, 24), seen.at(24, 24)}),
            (Corners{kRed, kGreen, kBlue, kWhite}));
}

TEST_P(GlShapes, RotationIsClockwise) {
  whole[0] = quad_at(kMiddle, kSide, kWhite, 0.25);
  EXPECT_EQ(corners_of(draw({{.material = &picture, .quads = whole}})), (Corners{kBlue, kRed, kWhite, kGreen}));
  whole[0] = quad_at(kMiddle, kSide, kWhite, 0.75);
  EXPECT_EQ(corners_of(draw({{.material = &picture, .quads = whole}})), (Corners{kGreen, kWhite, kRed, kBlue}));
}

TEST_P(GlShapes, TurningTheCameraTurnsThePictureTheOtherWay) {
  const std::array<mote::Run, 1> runs{{{.material = &picture, .quads = whole}}};
  context.clear(kBlack);
  renderer.draw({runs}, {kMiddle, {kSide, kSide}, 90});
  EXPECT_EQ(corners_of(context.read()), (Corners{kGreen, kWhite, kRed, kBlue}));
}

TEST_P(GlShapes, AspectActsBeforeRotationAndTheBasisAfter) {
  white.aspect = 3;
  const std::array quads{quad_at(kMiddle, 40, kWhite, 0.25)};
  const Picture seen = draw({{.material = &white, .quads = quads, .basis = {{2, 0}, {0, 1}}, .size_unit = 0.25f}});
  EXPECT_EQ(count_of(seen, kWhite), 20 * 30);
  EXPECT_EQ(seen.at(22, 17), kWhite);
  EXPECT_EQ(seen.at(41, 46), kWhite);
}

TEST_P(GlShapes, EachQuadMayHaveItsOwnBasis) {
  const std::array plain{quad_at({8, 8}, 2, kBlue), quad_at({16, 8}, 2, kBlue)};
  const std::array quads{quad_at({16, 32}, 8, kRed), quad_at({48, 32}, 8, kGreen)};
  const std::array<Mat2, 2> bases{{{{4, 0}, {0, 1}}, {{1, 0}, {0, 5}}}};
  const Picture seen =
      draw({{.material = &white, .quads = plain},
            {.material = &white, .quads = quads, .bases = bases, .basis = {{9, 0}, {0, 9}}, .size_unit = 0.5f}});
  EXPECT_EQ(count_of(seen, kRed), 16 * 4);
  EXPECT_EQ(count_of(seen, kGreen), 4 * 20);
  EXPECT_EQ(count_of(seen, kBlue), 8);
  EXPECT_EQ(report.draw_calls, 1U);
}

TEST_P(GlShapes, FramesRunAlongRowsAndNeverBleed) {
  picture.columns = picture.rows = 2;
  const std::array expected{kRed, kGreen, kBlue, kWhite, kWhite};
  for (std::size_t frame = 0; frame < expected.size(); ++frame) {
    const std::array frames{static_cast<std::uint16_t>(frame)};
    EXPECT_EQ(count_of(draw({{.material = &picture, .quads = whole, .frames = frames}}), expected[frame]),
              kSide * kSide);
  }
}

TEST_P(GlShapes, ARegionNeverBleeds) {
  const auto inside = [](int x, int y) { return x >= 3 && x < 5 && y >= 1 && y < 6; };
  const Material material{.texture = painted(7, 9, [&](int x, int y) { return inside(x, y) ? kGreen : kRed; }),
                          .region = {{3.0f / 7, 1.0f / 9}, {5.0f / 7, 6.0f / 9}}};
  EXPECT_EQ(count_of(draw({{.material = &material, .quads = whole}}), kGreen), kSide * kSide);
}

TEST_P(GlShapes, TheNearestFilterKeepsTexelsSharp) {
  EXPECT_LT(count_of(draw({{.material = &picture, .quads = whole}}), kRed), 32 * 32);
  picture.filter = Filter::nearest;
  EXPECT_EQ(count_of(draw({{.material = &picture, .quads = whole}}), kRed), 32 * 32);
}

TEST_P(GlShapes, RibbonsAreTexturedShadedAndNotJoinedUp) {
  const std::array<Vertex, 4> upper{
      {{{0, 64}, {0, 0}, kWhite}, {{0, 48}, {0, 1}, kWhite}, {{64, 64}, {1, 0}, kWhite}, {{64, 48}, {1, 1}, kWhite}}};
  const std::array<Vertex, 4> lower{
      {{{0, 16}, {0, 0}, kBlack}, {{0, 0}, {0, 1}, kBlack}, {{64, 16}, {1, 0}, kWhite}, {{64, 0}, {1, 1}, kWhite}}};
  const Rgba8 behind{9, 9, 90, 255};
  const Picture seen = draw(
      {{.material = &picture, .ribbon = upper}, {.material = &white, .ribbon = lower, .tint = {1, 0, 0, 1}}}, behind);
  EXPECT_EQ((Corners{seen.at(8, 2), seen.at(56, 2), seen.at(8, 13), seen.at(56, 13)}),
            (Corners{kRed, kGreen, kBlue, kWhite}));
  EXPECT_TRUE(is_near(seen.at(16, 56), {66, 0, 0, 255}));
  EXPECT_EQ(count_of(seen, behind), kSide * 32);
  EXPECT_EQ(report.draw_calls, 1U);
  EXPECT_EQ(report.ribbon_vertices, 8U);
}

TEST_P(GlShapes, AThousandMixedEmittersAreOneCall) {
  std::vector<Material> materials;
  std::vector<Quad> quads;
  const auto color_of = [](int index) { return Rgba8{to_byte(index % 50 / 49.0), 100, to_byte(index % 7 / 6.0), 255}; };
  for (int index = 0; index < 1000; ++index) {
    materials.push_back({solid(color_of(index), 1 + index % 37, 1 + index % 23), index % 2 == 0 ? kAdditive : kOver});
    quads.push_back(
        quad_at(Vec2{static_cast<float>(index % 32), std::floor(static_cast<float>(index) / 32)} * 2 + Vec2{1, 1}, 2));
  }
  std::vector<mote::Run> runs(quads.size());
  for (std::size_t index = 0; index < runs.size(); ++index) runs[index] = {&materials[index], {&quads[index], 1}};

  const Picture seen = draw(runs);
  EXPECT_EQ(report.draw_calls, 1U);
  EXPECT_EQ(count_batches({runs}), 1U);
  for (int index = 0; index < 1000; ++index) ASSERT_EQ(seen.at(index % 32 * 2, 63 - index / 32 * 2), color_of(index));
}

TEST_P(GlShapes, MoreRunsThanATagCanNameAreAllDrawn) {
  const std::array dot{quad_at({1, 1}, 2)};
  const std::array last{quad_at(kMiddle, 2)};
  std::vector<mote::Run> runs(65'536, {.material = &white, .quads = dot});
  runs.push_back({.material = &white, .quads = last, .tint = {0, 1, 0, 1}});
  const Picture seen = draw(runs);
  EXPECT_EQ(count_of(seen, kWhite), 4);
  EXPECT_EQ(count_of(seen, kGreen), 4);
  EXPECT_EQ(report.draw_calls, 2U);
  EXPECT_EQ(count_batches({runs}), 2U);
}

TEST_P(GlShapes, BatchesAreCountedAsTheyAreDrawn) {
  const Material sharp{.texture = white.texture, .filter = Filter::nearest};
  const Material multiply{white.texture, {BlendFactor::dst_color, BlendFactor::zero}};
  const std::array<Vertex, 3> ribbon{};
  const std::vector<mote::Run> runs{{&white, whole},
                                    {&sharp},
                                    {.material = &sharp, .quads = whole, .tint = {.a = 0}},
                                    {&picture, whole},
                                    {&sharp, whole},
                                    {&multiply, whole},
                                    {.material = &white, .ribbon = ribbon},
                                    {&white, whole}};
  draw(runs);
  EXPECT_EQ(report.draw_calls, 5U);
  EXPECT_EQ(report.quads, 5U);
  EXPECT_EQ(count_batches({runs}), 5U);
}

TEST_P(GlShapes, SuccessiveDrawsDoNotOverwriteEachOther) {
  context.clear(kBlack);
  std::vector<Quad> quads(4000, quad_at({-9, -9}, 1));
  for (int x = 0; x < kSide; ++x) {
    quads.back() = quad_at({static_cast<float>(x) + 0.5f, 0.5f}, 1);
    const std::array<mote::Run, 1> runs{
        {{.material = &white, .quads = quads, .tint = {static_cast<float>(x % 2), 1, static_cast<float>(x % 2)}}}};
    renderer.draw({runs}, kCamera);
  }
  const Picture seen = context.read();
  for (int x = 0; x < kSide; ++x) ASSERT_EQ(seen.at(x, kSide - 1), x % 2 == 0 ? kGreen : kWhite);
}

/// The real driver, but for a GPU that never catches up, and with a count of the buffers given fresh storage.
struct BusyGpu {
  static void* find(const char* name) {
    const std::string_view wanted = name;
    if (wanted == "glClientWaitSync") return reinterpret_cast<void*>(&client_wait_sync);
    if (wanted == "glMapBufferRange") return reinterpret_cast<void*>(&map_buffer_range);
    if (wanted == "glBufferData") return reinterpret_cast<void*>(&buffer_data);
    return SDL_GL_GetProcAddress(name);
  }
  static GLenum APIENTRY client_wait_sync(GLsync, GLbitfield, GLuint64 timeout) {
    EXPECT_EQ(timeout, 0U);
    return GL_TIMEOUT_EXPIRED;
  }
  static void* APIENTRY map_buffer_range(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access) {
    EXPECT_TRUE(access & GL_MAP_UNSYNCHRONIZED_BIT);
    EXPECT_GE(offset, written_to) << "a draw may still read this";
    written_to = offset + length;
    return MOTE_GL(glMapBufferRange)(target, offset, length, access);
  }
  static void APIENTRY buffer_data(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    written_to = 0;
    ++fresh_stores;
    MOTE_GL(glBufferData)(target, size, data, usage);
  }

  static inline GLintptr written_to = 0;
  static inline int fresh_stores = 0;
};

TEST(GlStreaming, NeitherWaitsForABusyGpuNorWritesWhatItMayRead) {
  const GlContext context(GlProfile::core, kSide, kSide);
  GlRenderer renderer = GlRenderer::create(BusyGpu::find).value();
  const Material material{solid(kWhite)};
  const std::vector quads(10'000, quad_at({-9, -9}, 1));
  const mote::Run run{&material, quads};
  BusyGpu::fresh_stores = 0;
  for (int draw = 0; draw < 20; ++draw) EXPECT_FALSE(renderer.draw({{&run, 1}}, kCamera).error);
  EXPECT_EQ(BusyGpu::fresh_stores, 4);  // A mebibyte holds five of these draws.
}

TEST(GlLargeRun, AMillionQuadsAreAllDrawn) {
  const GlContext context(GlProfile::core, 1000, 1000);
  GlRenderer renderer = GlRenderer::create(SDL_GL_GetProcAddress).value();
  const Material material{solid(kWhite)};
  std::vector<Quad> quads;
  for (int y = 0; y < 1000; ++y) {
    for (int x = 0; x < 1000; ++x)
      quads.push_back({{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f}, 1, 0, kWhite});
  }
  const std::array<mote::Run, 1> runs{{{&material, quads}}};
  context.clear(kBlack);
  const DrawReport report = renderer.draw({runs}, Camera::pixels(1000, 1000));
  EXPECT_EQ(count_of(context.read(), kWhite), 1'000'000);
  EXPECT_EQ(report.draw_calls, 1U);
  EXPECT_LT(report.bytes_streamed, 20'001'000U);
}

}  // namespace
}  // namespace mote::test
