#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "editor/model/draft.hpp"
#include "editor/model/starters.hpp"

namespace mote::editor {

/// As a person might have left it: CRLF, a comment, a key that nobody knows and numbers spelled several ways.
inline constexpr std::string_view kSparkFile =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n"
    "<plist version=\"1.0\">\r\n"
    "<dict>\r\n"
    "  <!-- for the torch -->\r\n"
    "  <key>maxParticles</key> <integer>40</integer>\r\n"
    "  <key>particleLifespan</key> <real>1.500000</real>\r\n"
    "  <key>duration</key> <real>-1</real>\r\n"
    "  <key>angle</key> <string>90</string>\r\n"
    "  <key>speed</key> <real>100</real>\r\n"
    "  <key>startParticleSize</key> <real>8.0</real>\r\n"
    "  <key>startColorRed</key> <real>0.7607843137254902</real>\r\n"
    "  <key>startColorAlpha</key> <real>1</real>\r\n"
    "  <key>blendFuncSource</key> <integer>770</integer>\r\n"
    "  <key>blendFuncDestination</key> <integer>1</integer>\r\n"
    "  <key>studioNote</key> <string>approved</string>\r\n"
    "</dict>\r\n"
    "</plist>\r\n";

inline std::string replaced(std::string_view text, std::string_view old_part, std::string_view new_part) {
  return std::string(text).replace(text.find(old_part), old_part.size(), new_part);
}

/// Waits for a condition, for as long as a heavily loaded machine might need.
template <class Condition>
[[nodiscard]] bool eventually(Condition holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
  return true;
}

inline Effect effect_of(std::vector<EmitterDef> emitters) { return Effect::create({std::move(emitters)}).value(); }

/// One whole step that sets the selected emitter's speed.
inline void set_speed(Draft& draft, float speed) {
  EmitterDef emitter = draft.emitter();
  emitter.flight.speed.mean = speed;
  ASSERT_TRUE(draft.change("Speed", emitter));
  draft.settle();
}

inline float speed_of(const Draft& draft) { return draft.emitter().flight.speed.mean; }

}  // namespace mote::editor
