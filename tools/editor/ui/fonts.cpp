#include "editor/ui/fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <cmath>
#include <memory>

#include "editor/ui/imgui_version.hpp"

namespace mote::editor::ui {
namespace {

constexpr std::string_view kFamilies =
    "Inter,Segoe UI,Helvetica Neue,Noto Sans,Roboto,Ubuntu,Cantarell,Liberation Sans,DejaVu Sans Condensed,DejaVu "
    "Sans,sans-serif";

struct FontStyle {
  float height;
  bool bold;
};
constexpr std::array<FontStyle, 4> kFontStyles{{{16, false}, {16, true}, {14, false}, {28, true}}};

/// ImGui reads plain outlines only, and stops the program on any other font.
bool imgui_can_read(const FcPattern* font) {
  FcChar8* format = nullptr;
  FcBool color = FcFalse;
  FcBool outline = FcFalse;
  FcBool variable = FcFalse;
  int index = 0;
  FcPatternGetBool(font, FC_COLOR, 0, &color);
  FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
  FcPatternGetBool(font, FC_VARIABLE, 0, &variable);
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  if (FcPatternGetString(font, FC_FONTFORMAT, 0, &format) != FcResultMatch || color || !outline) return false;
  const std::string_view name = reinterpret_cast<const char*>(format);
  const bool has_variations = variable || index > 0xFFFF;
  return name == "TrueType" || (name == "CFF" && !has_variations);
}

}  // namespace

void Fonts::require(std::string_view text) {
  while (!text.empty()) {
    FcChar32 character = 0;
    const int bytes =
        FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character, static_cast<int>(text.size()));
    if (bytes > 1 && character <= IM_UNICODE_CODEPOINT_MAX) {
      stale_ |= beyond_ascii_.insert(static_cast<ImWchar>(character)).second;
    }
    text.remove_prefix(bytes > 0 ? static_cast<std::size_t>(bytes) : 1);
  }
}

/// Gives each character to the most wanted font that has it.
std::vector<Fonts::Face> Fonts::faces_for(bool bold) const {
  const std::string name = std::string(kFamilies) + (bold ? ":weight=180" : ":weight=80");
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
      FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);

  std::set<ImWchar> missing = beyond_ascii_;
  for (ImWchar character = ' '; character <= '~'; ++character) missing.insert(character);
  std::vector<Face> faces;
  for (int rank = 0; sorted && rank < sorted->nfont && !missing.empty(); ++rank) {
    const FcPattern* font = sorted->fonts[rank];
    FcCharSet* characters = nullptr;
    FcChar8* file = nullptr;
    if (!imgui_can_read(font) || FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
        FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) {
      continue;
    }
    Face face{.file = reinterpret_cast<const char*>(file), .ranges = {}};
    FcPatternGetInteger(font, FC_INDEX, 0, &face.index);
    face.index &= 0xFFFF;  // The rest picks an instance of a variable font.
    std::erase_if(missing, [&](ImWchar character) {
      const bool has = FcCharSetHasChar(characters, character);
      if (has) face.ranges.insert(face.ranges.end(), 2, character);
      return has;
    });
    if (face.ranges.empty()) continue;
    face.ranges.push_back(0);
    faces.push_back(std::move(face));
  }
  return faces;
}

void Fonts::update(float scale, float density) {
  if (!stale_ && scale == scale_ && density == density_) return;
  stale_ = false;
  scale_ = scale;
  density_ = density;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  faces_ = {faces_for(false), faces_for(true)};
  for (std::size_t index = 0; index < fonts_.size(); ++index) {
    ImFontConfig config;
    config.SizePixels = std::round(kFontStyles[index].height * scale) * (kFontsAreBaked ? density : 1);
    config.RasterizerMultiply = 1.1f;  // Light text on a dark ground looks thinner than it is.
    const std::vector<Face>& faces = faces_[kFontStyles[index].bold ? 1 : 0];
    if (faces.empty()) fonts_[index] = atlas.AddFontDefault(&config);
    for (const Face& face : faces) {
      config.FontNo = static_cast<decltype(config.FontNo)>(face.index);
      fonts_[index] = atlas.AddFontFromFileTTF(face.file.c_str(), config.SizePixels, &config, face.ranges.data());
      config.MergeMode = true;
    }
  }
  upload_fonts(density);
}

}  // namespace mote::editor::ui
