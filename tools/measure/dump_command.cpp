#include "measure/dump_command.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <mote/world.hpp>

#include "common/effect_source.hpp"

namespace mote::tools {
namespace {

/// Each number has the fewest digits that read back as the same float.
void print_rows(std::uint64_t seed, std::uint64_t frame, std::span<const Particle> particles) {
  fmt::memory_buffer rows;
  for (const Particle& p : particles) {
    fmt::format_to(fmt::appender(rows), FMT_COMPILE("{},{},{},{},{},{},{},{},{},{},{},{}\n"), seed, frame, p.id, p.life,
                   p.position.x, p.position.y, p.size, p.rotation, p.color.r, p.color.g, p.color.b, p.color.a);
  }
  std::fwrite(rows.data(), 1, rows.size(), stdout);
}

void dump_seed(World& world, const Effect& effect, std::uint64_t seed, const DumpOptions& options) {
  const EffectHandle handle = world.play(effect, {.seed = static_cast<std::uint32_t>(seed)});
  std::uint64_t played = 0;
  for (const Interval& frames : options.frames) {
    for (std::uint64_t frame = frames.first; frame <= frames.last && world.contains(handle); ++frame) {
      for (; played < frame && world.contains(handle); ++played) world.update(1 / options.fps);
      print_rows(seed, frame, world.particles(handle));
    }
  }
  world.kill(handle);
}

}  // namespace

Exit run_dump(const DumpOptions& options) {
  const Result<Effect> effect = open_effect(options.file, options.open);
  if (!effect) return fail(effect.error());
  fmt::print("seed,frame,id,life,x,y,size,rotation,r,g,b,a\n");
  World world;
  for (const Interval& seeds : options.seeds) {
    for (std::uint64_t seed = seeds.first; seed <= seeds.last && std::ferror(stdout) == 0; ++seed) {
      dump_seed(world, *effect, seed, options);
    }
  }
  return Exit::done;
}

}  // namespace mote::tools
