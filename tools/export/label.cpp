#include "export/label.hpp"

#include <imgui.h>

#include <algorithm>
#include <vector>

namespace mote::tools {

// Dear ImGui's own font is one that every machine has. It holds Latin-1, and shows the rest as `?`.
Image label(std::string_view utf8, int width) {
  ImFontAtlas atlas;
  atlas.AddFontDefault();
  unsigned char* ink = nullptr;
  Extent page;
  atlas.GetTexDataAsAlpha8(&ink, &page.width, &page.height);
#if IMGUI_VERSION_NUM >= 19200
  ImFontBaked* const font = atlas.Fonts[0]->GetFontBaked(atlas.Fonts[0]->LegacySize);
#else
  const ImFont* const font = atlas.Fonts[0];
#endif

  std::vector<const ImFontGlyph*> glyphs;
  for (const char c : utf8) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0U) != 0x80) glyphs.push_back(font->FindGlyph(byte < 0x80 ? byte : '?'));
  }
  const auto advance = static_cast<int>(font->FindGlyph('m')->AdvanceX);
  glyphs.resize(std::min(glyphs.size(), static_cast<std::size_t>(std::max(width / advance - 1, 0))));

  Image strip({width, kLabelHeight}, {0.11f, 0.12f, 0.15f});
  int pen = (width - advance * static_cast<int>(glyphs.size())) / 2;
  for (const ImFontGlyph* glyph : glyphs) {
    const auto left = static_cast<int>(glyph->U0 * static_cast<float>(page.width));
    const auto top = static_cast<int>(glyph->V0 * static_cast<float>(page.height));
    for (int y = 0; y < static_cast<int>(glyph->Y1 - glyph->Y0); ++y) {
      for (int x = 0; x < static_cast<int>(glyph->X1 - glyph->X0); ++x) {
        if (ink[(top + y) * page.width + left + x] < 128) continue;
        std::fill_n(strip.at(pen + static_cast<int>(glyph->X0) + x, 4 + static_cast<int>(glyph->Y0) + y), 3, 220);
      }
    }
    pen += advance;
  }
  return strip;
}

}  // namespace mote::tools
