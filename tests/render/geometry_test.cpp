// What needs no driver: the camera, plain vertices and the estimate of overdraw.
#include <mote/vertices.hpp>
#include <numbers>

#include "render/scenes.hpp"
#include "sim/support/instruction_sets.hpp"

namespace mote::test {
namespace {

testing::AssertionResult is_at(Vec2 found, Vec2 expected, float tolerance = 1e-3f) {
  if (std::hypot(found.x - expected.x, found.y - expected.y) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << found.x << ", " << found.y << " is not " << expected.x << ", " << expected.y;
}

Mesh mesh_of(const std::vector<Run>& runs) {
  Mesh mesh;
  expand({runs}, mesh);
  return mesh;
}

TEST(CameraTest, PixelsPutTheOriginInTheUsualCorner) {
  const Camera camera = Camera::pixels(800, 600);
  EXPECT_TRUE(is_at(camera.world_to_screen({800, 600}, YAxis::down) * Vec2{10, 20}, {10, 20}));
  EXPECT_TRUE(is_at(camera.world_to_screen({1600, 1200}, YAxis::up) * Vec2{10, 20}, {20, 1160}));
  EXPECT_TRUE(is_at(camera.world_to_clip(YAxis::down) * Vec2{0, 0}, {-1, 1}));
  EXPECT_EQ(camera.visible(), (Rect{{0, 0}, {800, 600}}));
}

TEST(CameraTest, TurnedClockwiseItSeesWhatIsToTheRightAtTheTop) {
  const Camera camera{{100, 100}, {40, 20}, 90};
  for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
    EXPECT_TRUE(is_at(camera.world_to_screen({400, 200}, y_axis) * Vec2{110, 100}, {200, 0}));
  }
  EXPECT_TRUE(is_at(camera.visible().min, {90, 80}));
  EXPECT_TRUE(is_at(camera.visible().max, {110, 120}));
}

TEST(CameraTest, ScreenToWorldUndoesWorldToScreen) {
  const Camera camera{{-30, 70}, {-320, 100}, 33};
  for (const YAxis y_axis : {YAxis::up, YAxis::down}) {
    const Vec2 on_screen = camera.world_to_screen({640, 480}, y_axis) * Vec2{12, 34};
    EXPECT_TRUE(is_at(camera.screen_to_world({640, 480}, y_axis) * on_screen, {12, 34}));
  }
}

TEST(MaterialTest, FramesRunAlongEachRowOfTheRegion) {
  const Material material{.texture = quarters(), .region = {{0.25f, 0.5f}, {1, 1}}, .columns = 3, .rows = 2};
  EXPECT_EQ(material.frame(0), (Rect{{0.25f, 0.5f}, {0.5f, 0.75f}}));
  EXPECT_EQ(material.frame(2), (Rect{{0.75f, 0.5f}, {1, 0.75f}}));
  EXPECT_EQ(material.frame(4), (Rect{{0.5f, 0.75f}, {0.75f, 1}}));
}

TEST(Expand, CornersFollowTheQuadsFormulaAtEveryAngle) {
  const Material material{.texture = quarters(), .aspect = 2};
  const Mat2 basis{{1, 0.5f}, {-0.25f, 3}};
  std::vector<Quad> quads;
  for (int rotation = 0; rotation < 65'536; rotation += 97)
    quads.push_back({{5, 7}, 40, static_cast<std::uint16_t>(rotation), kWhite});
  const Mesh mesh = mesh_of({{.material = &material, .quads = quads, .basis = basis, .size_unit = 0.5f}});
  ASSERT_EQ(mesh.vertices.size(), 4 * quads.size());
  for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
    const Vertex& vertex = mesh.vertices[index];
    const Quad& quad = quads[index / 4];
    const float angle = static_cast<float>(quad.rotation) * std::numbers::pi_v<float> / 32'768;
    const Vec2 corner{vertex.uv.x == 0 ? -20.0f : 20.0f, vertex.uv.y == 0 ? 10.0f : -10.0f};
    const Mat2 clockwise{{std::cos(angle), -std::sin(angle)}, {std::sin(angle), std::cos(angle)}};
    ASSERT_TRUE(is_at(vertex.position, Vec2{5, 7} + basis * (clockwise * corner)));
  }
}

TEST(Expand, JoinsLikeRunsAndLeavesOutWhatCannotShow) {
  const Material additive{quarters(), {BlendFactor::src_alpha, BlendFactor::dst_alpha}};
  const Material replace{additive.texture, kReplace};
  const std::array quads{quad_at({}, 4), quad_at({}, 4, kBlack), quad_at({}, 0), quad_at({}, 4, {255, 255, 255, 0})};
  Mesh mesh = mesh_of({{&additive, quads}, {&additive, quads}, {&replace, quads}});
  ASSERT_EQ(mesh.parts.size(), 2U);
  EXPECT_EQ(mesh.parts[0].blend, kAdditive);
  EXPECT_EQ(mesh.parts[0].index_count, 2U * 6);
  EXPECT_EQ(mesh.parts[1].first_index, 2U * 6);
  EXPECT_EQ(mesh.parts[1].index_count, 3U * 6);
  EXPECT_EQ(std::ranges::max(mesh.indices), 5U * 4 - 1);

  expand({}, mesh);
  EXPECT_TRUE(mesh.vertices.empty() && mesh.indices.empty() && mesh.parts.empty());
}

TEST(Expand, KeepsLightThatOnlyAnSrgbOrFloatingPointTargetShows) {
  const Material material{quarters(), kAdditive};
  const std::array quads{quad_at({}, 4, {20, 20, 20, 5})};  // 0.4 of a plain 8-bit step, and 5 of sRGB's first.
  EXPECT_EQ(mesh_of({{&material, quads}}).indices.size(), 6U);
}

TEST(Expand, ColoursCarryTintOpacityAndPremultiplying) {
  const Material material{.texture = quarters(), .premultiply_color = true};
  const std::array quads{quad_at({}, 4, {200, 200, 100, 204})};
  const std::vector ribbon(19, Vertex{{}, {}, quads[0].color});
  const Color tint{1, 0.5f, 1, 0.5f};
  const Mesh mesh = mesh_of(
      {{.material = &material, .quads = quads, .tint = tint}, {.material = &material, .ribbon = ribbon, .tint = tint}});
  EXPECT_EQ(std::ranges::count(mesh.vertices, Rgba8{80, 40, 40, 102}, &Vertex::color), 4 + 19);
}

TEST(Expand, AFrameStopsHalfATexelShortOfItsNeighbours) {
  const Material material{.texture = quarters(), .columns = 2, .rows = 2};
  const std::array quads{quad_at({}, 4)};
  const std::array<std::uint16_t, 1> frames{1};
  const Mesh mesh = mesh_of({{.material = &material, .quads = quads, .frames = frames}});
  EXPECT_TRUE(is_at(mesh.vertices.at(0).uv, {8.5f / 16, 0}, 0));
  EXPECT_TRUE(is_at(mesh.vertices.at(2).uv, {1, 7.5f / 16}, 0));
}

TEST(Expand, ARibbonsCoordinatesStayOnTheTextureEvenIfTheyAreNotNumbers) {
  const Material material{quarters()};
  const std::array ribbon{Vertex{{0, 0}, {NAN, NAN}, kWhite}, Vertex{{9, 0}, {-3, INFINITY}, kWhite},
                          Vertex{{0, 9}, {0.5f, 0.25f}, kWhite}};
  const Mesh mesh = mesh_of({{.material = &material, .ribbon = ribbon}});
  EXPECT_EQ(mesh.vertices.at(0).uv, (Vec2{0, 0}));
  EXPECT_EQ(mesh.vertices.at(1).uv, (Vec2{0, 1}));
  EXPECT_EQ(mesh.vertices.at(2).uv, (Vec2{0.5f, 0.25f}));
}

TEST(Expand, ARibbonLosesTheTrianglesThatOnlyJoinIt) {
  const Material material{quarters()};
  std::vector<Vertex> ribbon;
  for (const Vec2 at : {Vec2{0, 0}, {0, 1}, {1, 0}, {1, 0}, {5, 5}, {5, 5}, {5, 6}, {6, 5}})
    ribbon.push_back({at, {}, kWhite});
  EXPECT_EQ(mesh_of({{.material = &material, .ribbon = ribbon}}).indices,
            (std::vector<std::uint32_t>{0, 1, 2, 5, 6, 7}));
}

/// A hundred quads that differ in every way, and a few of which cannot show.
struct VariedQuads {
  VariedQuads() {
    for (int index = 0; index < 100; ++index) {
      const auto at = static_cast<float>(index);
      const Rgba8 color{to_byte(index / 99.0), 77, 200, to_byte(index % 7 / 6.0)};
      quads.push_back(quad_at({at, -3 * at}, index % 11, color, index / 101.0));
      bases.push_back({{1, at / 50}, {-0.5f, 2}});
      frames.push_back(static_cast<std::uint16_t>(index % 5));
    }
  }

  [[nodiscard]] mote::Run run(std::size_t first, std::size_t count) const {
    return {.material = &material,
            .quads = std::span(quads).subspan(first, count),
            .bases = std::span(bases).subspan(first, count),
            .frames = std::span(frames).subspan(first, count),
            .tint = {1, 0.5f, 0.9f, 0.8f}};
  }

  Material material{.texture = quarters(), .premultiply_color = true, .columns = 2, .rows = 2};
  std::vector<Quad> quads;
  std::vector<Mat2> bases;
  std::vector<std::uint16_t> frames;
};

bool same_vertices(std::span<const Vertex> a, std::span<const Vertex> b) {
  return std::ranges::equal(a, b, [](const Vertex& one, const Vertex& other) {
    return one.position == other.position && one.uv == other.uv && one.color == other.color;
  });
}

TEST(Expand, ARunOfAnyLengthGivesWhatItsQuadsGiveAloneOnEveryInstructionSet) {
  const VariedQuads varied;
  std::vector<Vertex> alone;
  for (std::size_t count = 1; count <= varied.quads.size(); ++count) {
    const Mesh last = mesh_of({varied.run(count - 1, 1)});
    alone.insert(alone.end(), last.vertices.begin(), last.vertices.end());
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      const OnInstructionSet chosen(target);
      const Mesh mesh = mesh_of({varied.run(0, count)});
      ASSERT_TRUE(same_vertices(mesh.vertices, alone)) << count << " on " << hwy::TargetName(target);
      ASSERT_EQ(mesh.indices.size(), alone.size() / 4 * 6);
    }
  }
  EXPECT_EQ(alone.size(), 4U * 77);  // All but those of size 0 or alpha 0.
}

TEST(Expand, NeighboursInMemoryKeepWhatSetsThemApart) {
  const VariedQuads varied;
  const Material other{quarters(), kAdditive};
  const auto plain = [&](std::size_t first) {
    return mote::Run{&varied.material, std::span(varied.quads).subspan(first, 30)};
  };
  std::vector<mote::Run> seconds(8, plain(30));
  seconds[1].material = &other;
  seconds[2].tint.g = 0.5f;
  seconds[3].size_unit = 2;
  seconds[4].basis = varied.bases[9];
  seconds[5].bases = varied.run(30, 30).bases;
  seconds[6].frames = varied.run(30, 30).frames;
  seconds[7] = plain(31);
  const auto joins_faithfully = [](const mote::Run& first, const mote::Run& second) {
    std::vector<Vertex> apart = mesh_of({first}).vertices;
    std::ranges::copy(mesh_of({second}).vertices, std::back_inserter(apart));
    return same_vertices(mesh_of({first, second}).vertices, apart);
  };
  for (std::size_t index = 0; index < seconds.size(); ++index) {
    EXPECT_TRUE(joins_faithfully(plain(0), seconds[index])) << index;
  }
  EXPECT_TRUE(joins_faithfully(varied.run(0, 30), varied.run(30, 30)));
}

TEST(CountBatches, RunsThatContinueEachOtherCountAsOne) {
  const Material material{quarters()};
  const std::vector quads(65'537, quad_at({}, 4));
  std::vector<mote::Run> runs;
  runs.reserve(quads.size());
  for (const Quad& quad : quads) runs.push_back({&material, {&quad, 1}});
  EXPECT_EQ(count_batches({runs}), 1U);
  std::ranges::reverse(runs);
  EXPECT_EQ(count_batches({runs}), 2U);
}

TEST(Overdraw, CountsWhatIsInView) {
  const Material material{quarters()};
  const std::array quads{quad_at(kMiddle, 1000), quad_at({0, 32}, 64), quad_at({-99, 0}, 64)};
  const std::array<Vertex, 3> ribbon{{{{16, 16}, {}, kWhite}, {{48, 16}, {}, kWhite}, {{16, 48}, {}, kWhite}}};
  const std::vector<mote::Run> runs{{&material, quads}, {.material = &material, .ribbon = ribbon}};
  EXPECT_NEAR(overdraw({runs}, kCamera), 1 + 0.5 + 0.125, 1e-4);
}

TEST(DrawListTest, LayersPicksARange) {
  const std::vector<mote::Run> runs{{.layer = -2}, {.layer = 0}, {.layer = 0}, {.layer = 3}};
  const DrawList middle = DrawList{runs, YAxis::down}.layers(-1, 2);
  EXPECT_EQ(middle.runs.data(), &runs[1]);
  EXPECT_EQ(middle.runs.size(), 2U);
  EXPECT_EQ(middle.y_axis, YAxis::down);
}

}  // namespace
}  // namespace mote::test
