#include <mote/check.hpp>

#include "check/notes.hpp"
#include "reading.hpp"

namespace mote {

std::vector<Diagnostic> io::diagnose(const ParsedFile& file, const std::filesystem::path& path,
                                     const Reading& reading) {
  if (!reading.effect) return reading.diagnostics;
  Findings notes;
  note_idle_settings(reading.definition, notes);
  note_solid_squares(reading.definition, notes);
  note_small_pools(reading.definition, notes);
  note_cocos_access(file, path, reading.pictures, notes);
  note_cocos_differences(reading.definition, notes);
  if (is_plist(file.format)) note_cocos_misreadings(file.root, reading.definition.emitters.front(), notes);
  std::vector<Diagnostic> diagnostics = reading.diagnostics;
  for (Diagnostic& note : notes.take()) diagnostics.push_back(std::move(note));
  place_in_file(diagnostics, file.root, path);
  return diagnostics;
}

std::vector<Diagnostic> check_file(const std::filesystem::path& path, const LoadOptions& options) {
  const Result<io::ParsedFile> file = io::read_with(options, path).and_then([&](const std::string& bytes) {
    return io::parse_overridden(bytes, path, options);
  });
  if (!file) return {file.error()};
  return io::diagnose(*file, path, io::read_effect(*file, path, options));
}

std::vector<Diagnostic> check_definition(const EffectDef& definition, const Limits& limits) {
  if (const Result<Effect> effect = Effect::create(definition, limits); !effect) return {effect.error()};
  io::Findings notes;
  io::note_idle_settings(definition, notes);
  io::note_solid_squares(definition, notes);
  io::note_small_pools(definition, notes);
  io::note_cocos_differences(definition, notes);
  return notes.take();
}

}  // namespace mote
