#include <gif_lib.h>
#include <gtest/gtest.h>
#include <webp/demux.h>

#include <algorithm>
#include <mote/image.hpp>
#include <mote/load.hpp>
#include <set>

#include "export/export.hpp"
#include "export/image.hpp"
#include "export/label.hpp"
#include "samples.hpp"

namespace mote::test {
namespace {

using tools::Extent;
using tools::Image;

struct Animation {
  std::vector<Image> frames;
  int milliseconds = 0;
};

/// Premultiplied.
Image read_png(const std::string& path) {
  const TextureRef texture = load_texture(path).value();
  Image image({texture->width(), texture->height()});
  std::ranges::copy(texture->pixels(), image.rgba.begin());
  return image;
}

/// Premultiplied.
Animation read_webp(const std::string& bytes) {
  const std::vector<std::uint8_t> copy(bytes.begin(), bytes.end());
  const WebPData data{copy.data(), copy.size()};
  const WebPAnimDecoderOptions options{MODE_rgbA, 0, {}};
  Animation animation;
  WebPAnimDecoder* const decoder = WebPAnimDecoderNew(&data, &options);
  WebPAnimInfo info{};
  WebPAnimDecoderGetInfo(decoder, &info);
  for (std::uint8_t* pixels = nullptr; WebPAnimDecoderGetNext(decoder, &pixels, &animation.milliseconds) != 0;) {
    Image& image = animation.frames.emplace_back(
        Extent{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)});
    std::copy_n(pixels, image.rgba.size(), image.rgba.begin());
  }
  WebPAnimDecoderDelete(decoder);
  return animation;
}

Animation read_gif(const std::string& path) {
  Animation animation;
  GifFileType* const gif = DGifOpenFileName(path.c_str(), nullptr);
  const int count = gif != nullptr && DGifSlurp(gif) == GIF_OK ? gif->ImageCount : 0;
  for (int index = 0; index < count; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, index, &control);
    animation.milliseconds += 10 * control.DelayTime;
    const SavedImage& saved = gif->SavedImages[index];
    Image& image = animation.frames.emplace_back(Extent{gif->SWidth, gif->SHeight});
    for (std::size_t i = 0; i < image.rgba.size() / 4; ++i) {
      if (saved.RasterBits[i] == control.TransparentColor) continue;
      const auto [red, green, blue] = saved.ImageDesc.ColorMap->Colors[saved.RasterBits[i]];
      std::ranges::copy(std::array<GifByteType, 4>{red, green, blue, 255}, &image.rgba[4 * i]);
    }
  }
  DGifCloseFile(gif, nullptr);
  return animation;
}

/// The greatest difference in red, green or blue between `part` and what is under it at (x, y) of `whole`.
int color_difference(const Image& part, const Image& whole, int x = 0, int y = 0) {
  int most = 0;
  for (int row = 0; row < part.size.height; ++row) {
    for (int i = 0; i < 4 * part.size.width; ++i) {
      if (i % 4 != 3) most = std::max(most, std::abs(part.at(0, row)[i] - whole.at(x, y + row)[i]));
    }
  }
  return most;
}

std::vector<int> pixel_at(const Image& image, int x, int y) { return {image.at(x, y), image.at(x, y) + 4}; }

class Render : public testing::Test {
 protected:
  /// Returns the path of the output.
  std::string render(const std::string& output, std::vector<std::string> arguments, const char* size = "48x32") {
    arguments.insert(arguments.begin(), {"render", "-o", output, "--size", size});
    const Outcome outcome = run_mote(arguments, folder.path());
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, output + "\n");
    return folder / output;
  }

  ScratchFolder folder;
};

TEST_F(Render, ATransparentPictureKeepsAddedLight) {
  const Image clear = read_png(render("火.png", {"fire"}));
  const Image black = read_png(render("black.png", {"fire", "--background", "black"}));
  EXPECT_EQ(clear.size, (Extent{48, 32}));
  EXPECT_EQ(pixel_at(clear, 0, 0), (std::vector{0, 0, 0, 0}));
  EXPECT_EQ(pixel_at(black, 0, 0), (std::vector{0, 0, 0, 255}));
  EXPECT_GT(clear.at(24, 20)[0], 200);
  EXPECT_LE(color_difference(clear, black), 2);
}

TEST_F(Render, TheViewIsFromTheEmitterWithUpAtTheTop) {
  const std::string dots =
      write_dots(folder, {{"offsetx", 12}, {"offsety", 8}, {"startParticleSize", 8}, {"sourcePositiony", 900}});
  const Image image = read_png(render("a.png", {dots, "--view=-24,-16,48,32", "--background", "#102030"}));
  EXPECT_EQ(pixel_at(image, 36, 8), (std::vector{255, 255, 255, 255}));
  EXPECT_EQ(pixel_at(image, 36, 24), (std::vector{16, 32, 48, 255}));
  EXPECT_EQ(pixel_at(image, 12, 8), (std::vector{16, 32, 48, 255}));
}

TEST_F(Render, AnEffectThatMultipliesIsGivenAGround) {
  const Image image = read_png(render("a.png", {write_dots(folder, {{"blendFuncSource", 774}})}));
  EXPECT_EQ(pixel_at(image, 0, 0), (std::vector{102, 102, 102, 255}));
  EXPECT_EQ(image.at(24, 16)[0], 255);
}

TEST_F(Render, TheSeedAloneDecidesThePicture) {
  const Image first = read_png(render("a.png", {"flower", "--seed", "5"}));
  EXPECT_EQ(read_png(render("b.png", {"flower", "--seed", "5"})).rgba, first.rgba);
  EXPECT_NE(read_png(render("c.png", {"flower", "--seed", "6"})).rgba, first.rgba);
}

TEST_F(Render, EveryKindOfOutputShowsTheSameMoment) {
  const Image still = read_png(render("still.png", {"fire", "--time", "1.5", "--background", "black"}));
  const std::vector<std::string> clip{"fire", "--start", "1", "--time", "1", "--fps", "6", "--background", "black"};

  render("a.webp", clip);
  const Animation webp = read_webp(folder.read("a.webp"));
  ASSERT_EQ(webp.frames.size(), 6U);
  EXPECT_EQ(webp.milliseconds, 1000);
  EXPECT_LE(color_difference(still, webp.frames[3]), 1);
  EXPECT_GT(color_difference(still, webp.frames[2]), 16);

  const Animation gif = read_gif(render("a.gif", clip));
  ASSERT_EQ(gif.frames.size(), 6U);
  EXPECT_EQ(gif.milliseconds, 1000);
  EXPECT_LE(color_difference(still, gif.frames[3]), 16);
  EXPECT_EQ(pixel_at(gif.frames[3], 0, 0), (std::vector{0, 0, 0, 255}));

  std::vector<std::string> cells = clip;
  cells.insert(cells.end(), {"--sheet", "2x3"});
  const Image sheet = read_png(render("sheet.png", cells));
  ASSERT_EQ(sheet.size, (Extent{96, 96}));
  EXPECT_LE(color_difference(still, sheet, 48, 32), 1);
}

TEST_F(Render, AnAnimationOfAnEffectThatEndsDoesNotOpenOnNothing) {
  const Image first = read_gif(render("a.gif", {"hit", "--background", "black"})).frames.at(0);
  EXPECT_GT(color_difference(first, Image(first.size)), 100);
}

TEST_F(Render, AnimationsCanBeTransparent) {
  render("a.webp", {"sun", "--time", "0.2", "--quality", "80"});
  for (const Animation& animation :
       {read_webp(folder.read("a.webp")),
        read_gif(render("a.gif", {"sun", "--time", "0.2", "--background", "transparent"}))}) {
    ASSERT_EQ(animation.frames.size(), 5U);
    EXPECT_EQ(animation.frames.back().at(0, 0)[3], 0);
    EXPECT_EQ(animation.frames.back().at(24, 16)[3], 255);
  }
}

TEST_F(Render, ASeamlessClipEndsWhereItBegan) {
  const auto jump = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"galaxy", "--time", "1", "--fps", "50"});
    render("a.webp", arguments);
    const Animation clip = read_webp(folder.read("a.webp"));
    return color_difference(clip.frames.at(0), clip.frames.at(49));
  };
  EXPECT_LT(3 * jump({"--seamless"}), jump({}));
}

TEST_F(Render, ASeamlessSheetOfPixelArtHasNoGhosts) {
  // Opaque white squares at their own scale, so any third colour is a mix.
  const std::string dots = write_dots(folder, {{"speed", 30},
                                               {"angleVariance", 180},
                                               {"emissionRate", 9},
                                               {"startParticleSize", 4},
                                               {"blendFuncDestination", 771}});
  folder.write("white.png", encode_png(1, 1, std::vector<std::uint8_t>(4, 255)).value());
  const Image sheet = read_png(render("a.png", {dots, "--set", "textureFileName=white.png", "--seamless", "--sheet",
                                                "4x4", "--view=-24,-16,48,32", "--background", "black"}));
  std::set<std::vector<int>> colors;
  for (int y = 0; y < sheet.size.height; ++y) {
    for (int x = 0; x < sheet.size.width; ++x) colors.insert(pixel_at(sheet, x, y));
  }
  EXPECT_EQ(colors, (std::set<std::vector<int>>{{0, 0, 0, 255}, {255, 255, 255, 255}}));
}

TEST_F(Render, AFolderGivesALabelledSheetOfItsEffectsAlone) {
  write_dots(folder, {{"startColorGreen", 0}, {"finishColorGreen", 0}}, "effects/a.plist");
  write_dots(folder, {}, "effects/deep/b.plist");
  folder.write("effects/package.json", R"({"name": "game"})");
  folder.write("effects/._a.plist", "resource fork");
  const Image sheet = read_png(render("all.png", {"effects"}, "48x48"));
  ASSERT_EQ(sheet.size, (Extent{96, 48 + tools::kLabelHeight}));
  EXPECT_LT(sheet.at(24, 24)[1], 50);
  EXPECT_EQ(sheet.at(72, 24)[1], 255);
  EXPECT_EQ(color_difference(tools::label("b", 48), sheet, 48, 48), 0);
  EXPECT_GT(color_difference(tools::label("b", 48), sheet, 0, 48), 100);
}

TEST_F(Render, ABadFileFailsAContactSheetButLeavesTheRest) {
  const Outcome outcome =
      run_mote({"render", "sun", folder.write("cut.plist", "<plist><dict>"), "-o", folder / "a.png"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_NE(outcome.err.find("cut.plist"), std::string::npos);
  EXPECT_EQ(read_png(folder / "a.png").size.width, 200);
}

TEST_F(Render, RefusedOrCancelledWorkLeavesTheOldFile) {
  const Effect sun = load(MOTE_SOURCE_DIR "/effects/sun.plist").value();
  const std::string file = folder.write("a.gif", "old");
  for (const tools::ExportOptions& options :
       {tools::ExportOptions{.size = Extent{20000, 2}}, {.sheet = Extent{100000, 100000}}, {.time = 3000}}) {
    EXPECT_EQ(tools::export_effect(sun, file, options).error().problem, Problem::over_limit);
  }
  std::vector<float> reports;
  EXPECT_FALSE(tools::export_effect(sun, file, {.time = 1, .size = Extent{8, 8}, .fps = 4}, [&](float done) {
    reports.push_back(done);
    return done < 0.5f;
  }));
  EXPECT_EQ(reports, (std::vector{0.0f, 0.25f, 0.5f}));
  EXPECT_EQ(folder.read("a.gif"), "old");
}

}  // namespace
}  // namespace mote::test
