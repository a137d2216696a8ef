// Any bytes as an effect file: reading never faults, and whatever loads can be edited and reads back as edited.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <mote/document.hpp>

namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

void edit_by_key(mote::Document document) {
  const std::array<std::string, 3> assignments{"angle=12.5", "gravityy=-3", "emitterName=<a & \"b\">"};
  const mote::Result<void> done = document.set(assignments);
  require(done.has_value(), "a good value can be set in any file that opens");
  require(document.get("angle")->front().value.find("12.5") != std::string::npos, "what is set can be got");
  require(document.get("emitterName")->front().value == "<a & \"b\">", "text stays text");
}

void edit_by_definition(mote::Document document) {
  mote::EffectDef definition = document.effect()->definition();
  const std::string before = document.bytes();
  require(document.apply(definition).has_value(), "a file's own definition applies");
  require(document.bytes() == before || document.format() == mote::Format::binary_plist, "no change, no new byte");

  mote::EmitterDef& emitter = definition.emitters.back();
  emitter.flight.tangential_acceleration.mean = 7;
  emitter.sprite.newest_on_top = !emitter.sprite.newest_on_top;
  if (document.format() != mote::Format::pex) {
    if (!emitter.forces.empty()) emitter.forces.erase(emitter.forces.begin());
    emitter.forces.push_back({.type = mote::ForceType::vortex, .vector = {1, 2}, .strength = 3});
  }
  require(document.apply(definition).has_value(), "a valid definition applies");
  require(document.effect()->definition() == definition, "what is applied reads back");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const mote::Limits limits{.file_bytes = 1U << 20U, .texture_side = 256, .particles = 100'000};
  const auto document = mote::Document::parse({data, data + size}, {}, {.limits = limits});
  if (!document) return 0;
  require(document->get().has_value(), "every value can be listed");
  for (const mote::Diagnostic& diagnostic : document->check()) {
    require(diagnostic.severity != mote::Severity::error || !document->effect(), "a file with an error does not load");
  }
  // A binary plist with damaged text may refuse every change.
  if (document->format() == mote::Format::binary_plist && !mote::Document(*document).set({})) return 0;
  edit_by_key(*document);
  if (document->effect()) edit_by_definition(*document);
  return 0;
}
