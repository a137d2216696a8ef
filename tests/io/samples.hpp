/// Small effect files, and ways to look at what they give.
///
/// The pictures in data/ are 2x2, but for orange.jpg. Those with colour and alpha hold, before any premultiplying,
/// (255, 0, 0, 255), (0, 255, 0, 128) above (0, 0, 255, 64), (200, 100, 50, 0).
#pragma once

#include <gtest/gtest.h>
#include <libdeflate.h>

#include <mote/document.hpp>
#include <mote/files.hpp>
#include <ostream>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"

namespace mote::test {

inline std::string sample_file(const std::string& name) {
  return read_file(MOTE_SOURCE_DIR "/tests/io/data/" + name).value();
}

/// `members` start on line 4.
inline std::string plist_with(const std::string& members) {
  return "<plist version=\"1.0\">\n<dict>\n\t<key>maxParticles</key><integer>50</integer>\n" + members +
         "\n</dict>\n</plist>\n";
}

inline std::string member(const std::string& key, const std::string& text, const std::string& tag = "string") {
  return "\t<key>" + key + "</key><" + tag + ">" + text + "</" + tag + ">";
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string base64_of(std::string_view bytes) {
  constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U; };
    text += kAlphabet[(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

inline std::string compressed(std::string_view bytes,
                              decltype(&libdeflate_gzip_compress) compress = libdeflate_gzip_compress) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  std::string packed(bytes.size() + 100, '\0');
  packed.resize(compress(compressor, bytes.data(), bytes.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

inline std::string embedded(const std::string& picture) {
  return member("textureImageData", base64_of(compressed(sample_file(picture))));
}

/// The value, with the error's text as the failure if there is none.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
Diagnostic error_of(const Result<T>& result) {
  if (result) throw std::runtime_error("there was no error");
  return result.error();
}

inline EmitterDef emitter_of(const std::string& bytes) {
  return must(load_from_memory(bytes)).definition().emitters.front();
}
inline EffectDef definition_of(const Document& document) { return must(document.effect()).definition(); }

/// The diagnostics of one kind that a check gives.
inline std::vector<Diagnostic> found_in(const Document& document, Problem problem) {
  std::vector<Diagnostic> found = document.check();
  std::erase_if(found, [&](const Diagnostic& diagnostic) { return diagnostic.problem != problem; });
  return found;
}

inline std::vector<std::string> keys_of(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> keys;
  keys.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) keys.push_back(diagnostic.key);
  return keys;
}

using Keys = std::vector<std::string>;

/// Equal in every value and pixel, wherever the pictures are kept.
inline bool look_alike(EffectDef a, EffectDef b) {
  TextureCache textures;
  for (EffectDef* effect : {&a, &b}) {
    for (EmitterDef& emitter : effect->emitters) {
      emitter.sprite.texture = textures.share(material_of(emitter.sprite).texture);
      emitter.shape.mask = textures.share(emitter.shape.mask);
      emitter.sprite.texture_file_name = emitter.shape.mask_file_name = "";
    }
  }
  return a == b;
}

inline const std::string kSamplePex = R"(<particleEmitterConfig>
  <!-- a torch -->
  <texture name="dot.png"/>
  <maxParticles value="50"/>
  <particleLifeSpan value="2.00"/>
  <angle value="270.00"></angle>
  <gravity x="1.00" y='30.00'/>
  <tangentialAcceleration value="5"/>
  <startColor alpha="0.5" red="1" green="0.25" blue="0"/>
  <FinishParticleSizeVariance value="3"/>
  <editorZoom value="2"/>
</particleEmitterConfig>
)";

inline const std::string kSampleJson = R"({
  "maxParticles": 50,
  // a torch
  "particleLifespan": 2.0,
  "angle": -90,
  "gravityy": "30",
  "editor": {"zoom": [2, true, null]}
}
)";

inline const std::string kSampleFelgo = R"({ "Torch": {
  "maxParticles": 50.0,
  "duration": 0,
  "rotation": 270,
  "gravity": "1.0, 30.0",
  "startColor": "#ff3300",
  "visible": true
} })";

/// One of each text format that this build reads.
inline std::vector<std::string> text_samples() {
  return {plist_with(member("angle", "90", "real") + embedded("rgba.png") + "<!-- x --><key>forces</key><array><dict>" +
                     member("type", "wind") + "</dict></array>"),
          kSamplePex,
#ifdef MOTE_WITH_JSON
          kSampleJson, kSampleFelgo
#endif
  };
}

}  // namespace mote::test
