#include <mote/load.hpp>

#include "io/samples.hpp"

namespace mote::test {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t count = 0; count < times; ++count) all += text;
  return all;
}

Problem problem_of(const std::string& bytes, const Limits& limits = {}) {
  return error_of(load_from_memory(bytes, {}, {.limits = limits})).problem;
}

std::string embedding(const std::string& bytes) { return plist_with(member("textureImageData", base64_of(bytes))); }

TEST(BadInput, AnEffectCutAtAnyLengthIsRefused) {
  std::vector<std::string> samples = text_samples();
  for (std::string& sample : samples) sample.erase(sample.find_last_not_of('\n') + 1);
  samples.push_back(sample_file("binary.plist"));
  for (const std::string& sample : samples) {
    for (std::size_t length = 0; length < sample.size(); ++length) {
      // Exactly that long, so that a sanitizer sees any read beyond it.
      const std::vector<char> cut(sample.data(), sample.data() + length);
      EXPECT_FALSE(load_from_memory({cut.data(), cut.size()})) << sample.substr(0, length);
    }
  }
}

TEST(BadInput, APictureCutAtAnyLengthIsRefusedOrWhole) {
  for (const std::string& sample : {sample_file("palette.png"), sample_file("apple.png"), sample_file("straight.tiff"),
                                    sample_file("orange.jpg"), compressed(sample_file("rgba.png"))}) {
    const TextureRef whole = must(decode_texture(sample));
    for (std::size_t length = 0; length < sample.size(); ++length) {
      const std::vector<char> cut(sample.data(), sample.data() + length);
      const Result<TextureRef> texture = decode_texture({cut.data(), cut.size()});
      // A TIFF's last tags may be ones that it can do without.
      EXPECT_TRUE(texture ? **texture == *whole : texture.error().problem == Problem::bad_picture) << length;
    }
  }
}

TEST(BadInput, SyntaxErrorsHaveTheirLine) {
  for (const char* members : {"<key>a</key><real>1</integer>", "<real>1</real>", "<<<<<<< HEAD", "<key a>b</key>",
                              "<!-- open", "<key>&#</key>"}) {
    const Diagnostic error = error_of(load_from_memory("\n" + plist_with(members)));
    EXPECT_EQ(error.problem, Problem::bad_syntax) << members;
    EXPECT_EQ(error.line, 5) << members;
  }
  EXPECT_EQ(problem_of("<html><body/></html>"), Problem::not_an_effect);
}

#ifdef MOTE_WITH_JSON
TEST(BadInput, LongJsonStringsKeepTheirTextAndTheLinesOfLaterErrors) {
  const std::string bulk(1000, 'A');
  const std::string start = R"({"maxParticles": 5,
    "plain": "@", "@": "",
    "escaped": "@\/\"\\",
  )";
  const Document document = must(Document::parse(replaced(start, "@", bulk) + "}"));
  EXPECT_EQ(must(document.get()),
            (std::vector<Setting>{{"maxParticles", "5"}, {"plain", bulk}, {bulk, ""}, {"escaped", bulk + R"(/"\)"}}));
  for (const char* mistake : {R"("a": x)", R"("a": 1 "@")", "\"a\": \"@\t\"", R"("a": "@)"}) {
    EXPECT_EQ(error_of(load_from_memory(replaced(start + mistake + "\n\n}", "@", bulk))).line, 4) << mistake;
  }
}
#endif

TEST(BadInput, AnotherEncodingIsNamedWithItsMend) {
  std::vector<std::string> files;
  for (const std::string& sample : text_samples()) {
    std::string little_endian;
    for (const char letter : sample) little_endian += {letter, '\0'};
    const std::string big_endian = '\0' + little_endian.substr(0, little_endian.size() - 1);
    files.insert(files.end(), {little_endian, big_endian, "\xFF\xFE" + little_endian, "\xFE\xFF" + big_endian});
  }
#ifdef MOTE_WITH_JSON
  files.push_back(replaced(kSampleJson, "editor", "\xE9tincelle"));
#endif
  for (const std::string& file : files) {
    const std::string message = error_of(load_from_memory(file)).message;
    EXPECT_TRUE(message.find("encoding") != message.npos && message.ends_with(" as UTF-8")) << message;
  }
}

TEST(BadInput, APictureIsNeverTakenForBrokenJsonOrXml) {
  for (const char* picture : {"rgba.png", "orange.jpg", "straight.tiff"}) {
    for (const char* chance_bytes : {"", "{\"", "<dict "}) {
      EXPECT_EQ(problem_of(sample_file(picture) + chance_bytes), Problem::unsupported) << picture << chance_bytes;
    }
  }
}

TEST(BadInput, ValuesOfTheWrongShapeAreErrors) {
  for (const char* members :
       {"<key>speed</key><dict/>", "<key>forces</key><real>1</real>", "<key>forces</key><array><real>1</real></array>",
        "<key>extraEmitters</key><array><true/></array>", "<key>yCoordFlipped</key><string>up</string>"}) {
    EXPECT_EQ(problem_of(plist_with(members)), Problem::bad_value) << members;
  }
}

TEST(Limits, BoundFilesNestingAndLists) {
  const ScratchFolder folder;
  EXPECT_EQ(error_of(load(folder.write("a.plist", plist_with("")), {.limits = {.file_bytes = 20}})).problem,
            Problem::over_limit);
  EXPECT_EQ(error_of(load(folder.path())).problem, Problem::file_access);
  EXPECT_EQ(problem_of(plist_with(""), {.file_bytes = 20}), Problem::over_limit);
  EXPECT_EQ(problem_of(plist_with("<key>a</key>" + repeated("<array>", 100'000))), Problem::over_limit);
  EXPECT_EQ(problem_of(plist_with(repeated("<!---->", 900'000))), Problem::over_limit);
  EXPECT_EQ(problem_of(plist_with("<key" + repeated(" a=''", 1000) + "/>")), Problem::over_limit);
  for (const std::string list : {"extraEmitters", "forces"}) {
    EXPECT_EQ(problem_of(plist_with("<key>" + list + "</key><array>" + repeated("<dict/>", 300) + "</array>")),
              Problem::over_limit);
  }
#ifdef MOTE_WITH_JSON
  EXPECT_EQ(problem_of("{\"a\":" + repeated("[", 100'000)), Problem::over_limit);
  EXPECT_EQ(problem_of("{\"a\":[" + repeated("0,", 300'000)), Problem::over_limit);
#endif
}

TEST(Limits, BoundPicturesBeforeTheirMemoryIsTaken) {
  const std::string zeros(std::size_t{4} << 20U, '\0');
  EXPECT_EQ(problem_of(embedding(compressed(zeros)), {.file_bytes = 1U << 20U}), Problem::over_limit);
  EXPECT_EQ(problem_of(embedding(compressed(zeros, libdeflate_zlib_compress)), {.file_bytes = 1U << 20U}),
            Problem::over_limit);

  const std::string png = sample_file("rgba.png");
  EXPECT_EQ(problem_of(embedding(std::string(png).replace(16, 8, "\x7F\xFF\xFF\xFF\x7F\xFF\xFF\xFF"))),
            Problem::over_limit);
  for (const char* picture : {"rgba.png", "straight.tiff", "orange.jpg"}) {
    EXPECT_EQ(problem_of(embedding(sample_file(picture)), {.texture_side = 1}), Problem::over_limit) << picture;
  }

  // Two pixels by two, with data that would swell to megabytes.
  const std::string swelling = compressed(zeros, libdeflate_zlib_compress);
  std::string chunk{0, 0, static_cast<char>(swelling.size() >> 8U), static_cast<char>(swelling.size())};
  chunk += "IDAT" + swelling + "sum.";
  EXPECT_EQ(problem_of(embedding(png.substr(0, 33) + chunk + png.substr(png.size() - 12))), Problem::over_limit);
}

#ifdef MOTE_WITH_BINARY_PLIST
TEST(Limits, BoundABinaryPlistThatUnfoldsOrLoops) {
  // Arrays that each hold `next` twice, and then a `true`.
  const auto chain = [](char arrays, const auto& next) {
    std::string objects = "bplist00";
    std::string offsets;
    for (char index = 0; index <= arrays; ++index) {
      offsets += static_cast<char>(objects.size());
      objects += index < arrays ? std::string{'\xA2', next(index), next(index)} : "\x09";
    }
    const auto word = [](std::size_t number) { return std::string(7, '\0') + static_cast<char>(number); };
    return objects + offsets + std::string(6, '\0') + "\x01\x01" + word(offsets.size()) + word(0) +
           word(objects.size());
  };
  const auto following = [](char index) { return static_cast<char>(index + 1); };
  EXPECT_EQ(problem_of(chain(3, following)), Problem::not_an_effect);
  EXPECT_EQ(problem_of(chain(30, following)), Problem::over_limit);
  EXPECT_EQ(problem_of(chain(1, [](char index) { return index; })), Problem::over_limit);
}
#endif

}  // namespace
}  // namespace mote::test
