/// Small effects whose numbers are easy to work out.
#pragma once

#include <map>
#include <string>

#include "support/program.hpp"

namespace mote::test {

using NumericKeys = std::map<std::string, double>;

/// Writes a plist of endless, still, white, additive dots 20 pixels wide, one a tick, with `changes` made to it.
inline std::string write_dots(const ScratchFolder& folder, NumericKeys changes = {},
                              std::string_view name = "dots.plist") {
  changes.insert({{"maxParticles", 200},
                  {"emissionRate", 60},
                  {"particleLifespan", 1},
                  {"duration", -1},
                  {"moteVersion", 1},
                  {"startParticleSize", 20},
                  {"finishParticleSize", -1},
                  {"blendFuncSource", 770},
                  {"blendFuncDestination", 1}});
  for (const std::string end : {"startColor", "finishColor"}) {
    for (const char* channel : {"Red", "Green", "Blue", "Alpha"}) changes.insert({end + channel, 1});
  }
  std::string plist = "<plist version=\"1.0\"><dict>\n";
  for (const auto& [key, value] : changes)
    plist += "<key>" + key + "</key><real>" + std::to_string(value) + "</real>\n";
  return folder.write(name, plist + "</dict></plist>\n");
}

}  // namespace mote::test
