#include <mote/image.hpp>
#include <mote/load.hpp>

#include "io/samples.hpp"

namespace mote::test {
namespace {

using Pixels = std::vector<std::uint8_t>;

const Pixels kPremultiplied{255, 0, 0, 255, 0, 128, 0, 128, 0, 0, 64, 64, 0, 0, 0, 0};

Pixels pixels_of(const TextureRef& texture) {
  return texture ? Pixels(texture->pixels().begin(), texture->pixels().end()) : Pixels();
}
TextureRef texture_of(const LoadedEffect& effect) { return effect.definition().emitters[0].sprite.texture; }

TEST(Pictures, OfEveryKindDecodeAsInCocos) {
  const std::vector<std::tuple<std::string, Alpha, Pixels>> kinds{
      {"rgba.png", Alpha::premultiplied, kPremultiplied},
      {"rgba16.png", Alpha::premultiplied, kPremultiplied},
      {"palette.png", Alpha::premultiplied, kPremultiplied},
      {"apple.png", Alpha::premultiplied, kPremultiplied},
      {"straight.tiff", Alpha::premultiplied, kPremultiplied},
      {"glowing.tiff", Alpha::premultiplied, {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 64, 200, 100, 50, 0}},
      {"rgb.png", Alpha::straight, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 200, 100, 50, 255}},
      {"grey.png", Alpha::straight, {0, 0, 0, 255, 85, 85, 85, 255, 170, 170, 170, 255, 255, 255, 255, 255}},
      {"grey_alpha.png", Alpha::straight, {0, 0, 0, 255, 85, 85, 85, 128, 170, 170, 170, 64, 255, 255, 255, 0}}};
  for (const auto& [name, alpha, pixels] : kinds) {
    const TextureRef texture = must(decode_texture(sample_file(name)));
    EXPECT_EQ(texture->alpha(), alpha) << name;
    EXPECT_EQ(pixels_of(texture), pixels) << name;
    EXPECT_EQ(*must(decode_texture(must(encode_png(*texture)))) == *texture, name != "glowing.tiff") << name;
  }
  const TextureRef jpeg = must(decode_texture(sample_file("orange.jpg")));
  EXPECT_EQ(jpeg->alpha(), Alpha::straight);
  const Pixels orange{200, 100, 50, 255};
  for (std::size_t at = 0; at < std::size_t{4} * 8 * 8; ++at) EXPECT_NEAR(jpeg->pixels()[at], orange[at % 4], 2);
}

TEST(Pictures, EveryPremultipliedPixelSurvivesAPng) {
  Pixels rgba;
  for (int alpha = 0; alpha < 256; ++alpha) {
    for (int colour = 0; colour < 256; ++colour) {
      rgba.insert(rgba.end(), 3, static_cast<std::uint8_t>(std::min(colour, alpha)));
      rgba.push_back(static_cast<std::uint8_t>(alpha));
    }
  }
  const TextureRef texture = must(Texture::from_pixels(256, 256, rgba, Alpha::premultiplied));
  EXPECT_TRUE(*must(decode_texture(must(encode_png(*texture)))) == *texture);
}

TEST(Pictures, AreEmbeddedRawOrInGzipOrZlib) {
  const std::string png = sample_file("rgba.png");
  for (const std::string& data :
       {base64_of(png), base64_of(compressed(png)), base64_of(compressed(png, libdeflate_zlib_compress)),
        "\n\t" + base64_of(png).insert(9, "\r\n\t"), "data:image/png;base64," + base64_of(png)}) {
    for (const char* tag : {"string", "data"}) {
      EXPECT_EQ(pixels_of(texture_of(must(load_from_memory(plist_with(member("textureImageData", data, tag)))))),
                kPremultiplied);
    }
  }
}

TEST(Pictures, AreSharedByContentAndNeverByName) {
  const LoadOptions options{.textures = std::make_shared<TextureCache>()};
  const auto texture = [&](const char* name, const char* picture) {
    return texture_of(
        must(load_from_memory(plist_with(member("textureFileName", name) + embedded(picture)), {}, options)));
  };
  TextureRef first = texture("a.png", "rgba.png");
  EXPECT_EQ(texture("b.png", "straight.tiff"), first);
  EXPECT_NE(texture("a.png", "rgb.png"), first);
  const std::weak_ptr<const Texture> watcher = std::exchange(first, nullptr);
  EXPECT_TRUE(watcher.expired());
}

class Finding : public testing::Test {
 protected:
  LoadedEffect load_naming(const std::string& name, const std::string& more = "") {
    return must(load(folder_.write("game/fx/a.plist", plist_with(member("textureFileName", name) + more)), options_));
  }
  bool finds(const std::string& name) { return texture_of(load_naming(name)) != nullptr; }

  ScratchFolder folder_;
  LoadOptions options_;
};

TEST_F(Finding, TheExternalFileWinsUnlessItIsDamaged) {
  folder_.write("game/fx/dot.png", sample_file("rgb.png"));
  EXPECT_EQ(texture_of(load_naming("dot.png", embedded("rgba.png")))->alpha(), Alpha::straight);
  EXPECT_EQ(keys_of(found_in(must(Document::open(folder_ / "game/fx/a.plist")), Problem::picture_source)),
            Keys{"textureFileName"});
  folder_.write("game/fx/dot.png", "junk");
  const LoadedEffect effect = load_naming("dot.png", embedded("rgba.png"));
  EXPECT_EQ(pixels_of(texture_of(effect)), kPremultiplied);
  EXPECT_EQ(effect.warnings.at(0).problem, Problem::bad_picture);
}

TEST_F(Finding, AMissingOrDamagedPictureWarnsAndLeavesTheSoftDot) {
  for (const auto& [effect, problem] :
       {std::pair{load_naming("none.png"), Problem::missing_picture},
        {load_naming("", member("spriteFrameUuid", "12-34")), Problem::missing_picture},
        {load_naming("", member("textureImageData", "H4sIAAAA")), Problem::bad_picture}}) {
    EXPECT_EQ(texture_of(effect), nullptr);
    ASSERT_EQ(effect.warnings.size(), 1U);
    EXPECT_EQ(effect.warnings[0].problem, problem);
    EXPECT_EQ(effect.warnings[0].line, 4);
  }
}

TEST_F(Finding, GoesAsWrittenThenByBaseNameThenUnderTheAssetRoot) {
  folder_.write("game/fx/Art/Dot.PNG", sample_file("rgb.png"));
  folder_.write("game/fx/dot.png", sample_file("rgba.png"));
  folder_.write("game/fx/火.png", sample_file("rgba.png"));
  folder_.write("game/images/star.png", sample_file("rgba.png"));
  EXPECT_EQ(texture_of(load_naming("art\\dot.png"))->alpha(), Alpha::straight);
  EXPECT_EQ(texture_of(load_naming("C:\\Users\\me\\DOT.png"))->alpha(), Alpha::premultiplied);
  EXPECT_TRUE(finds("/Users/me/火.png"));
  EXPECT_FALSE(finds("images/star.png"));
  EXPECT_FALSE(finds("../images/star.png"));
  options_.asset_root = folder_ / "game";
  EXPECT_TRUE(finds("Images/star.png"));
  EXPECT_TRUE(finds("/images/star.png"));
  EXPECT_TRUE(finds("../images/star.png"));
}

TEST_F(Finding, NeverLeavesTheFolderAndTheRoot) {
  const std::string outside = folder_.write("game-private/key.png", sample_file("rgba.png"));
  options_.asset_root = folder_ / "game/";
  EXPECT_FALSE(finds(outside));
  EXPECT_FALSE(finds("../../game-private/key.png"));
  std::filesystem::create_symlink(outside, folder_ / "game/fx/link.png");
  std::filesystem::create_directory_symlink(folder_ / "game-private", folder_ / "game/fx/door");
  EXPECT_FALSE(finds("link.png"));
  EXPECT_FALSE(finds("door/key.png"));
}

TEST(FileReader, TakesThePlaceOfTheDisk) {
  Keys asked;
  const LoadOptions options{.read_file = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    asked.push_back(path.generic_string());
    if (path == "fx/a.plist")
      return plist_with(member("textureFileName", "../../dot.png") + member("emissionShape", "mask") +
                        member("shapeMaskFileName", "art\\m.png"));
    if (path == "fx/dot.png" || path == "fx/art/m.png") return sample_file("rgba.png");
    return std::nullopt;
  }};
  const EmitterDef emitter = must(load("fx/a.plist", options)).definition().emitters[0];
  EXPECT_EQ(pixels_of(emitter.sprite.texture), kPremultiplied);
  EXPECT_EQ(emitter.shape.mask, emitter.sprite.texture);
  EXPECT_EQ(asked, (Keys{"fx/a.plist", "fx/dot.png", "fx/art/m.png"}));
  EXPECT_EQ(error_of(load("b.plist", options)).problem, Problem::file_access);
}

}  // namespace
}  // namespace mote::test
