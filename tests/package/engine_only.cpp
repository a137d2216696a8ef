#include <mote/world.hpp>

int main() {
  const auto effect = mote::Effect::create({.emitters = {{.max_particles = 10, .life = {1}, .start_size = {8}}}});
  if (!effect) return 1;
  mote::World world;
  world.burst(world.play(*effect), 7);
  return world.particle_count() == 7 ? 0 : 1;
}
