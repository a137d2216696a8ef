// Random use, extreme values and long runs. These earn their keep under the sanitizers.
#include <algorithm>
#include <cmath>
#include <random>

#include "sim/support/features.hpp"
#include "sim/support/instruction_sets.hpp"
#include "sim/support/playing.hpp"

namespace mote::test {
namespace {

/// What a renderer relies on, whatever the World has been through.
void expect_drawable(World& world) {
  const DrawList list = world.draw_list();
  EXPECT_TRUE(std::ranges::is_sorted(list.runs, {}, &Run::layer));
  for (const Run& run : list.runs) {
    ASSERT_TRUE(run.material != nullptr && run.material->texture != nullptr);
    EXPECT_TRUE(run.quads.empty() || run.ribbon.empty());
    EXPECT_TRUE(run.bases.empty() || run.bases.size() == run.quads.size());
    EXPECT_TRUE(run.frames.empty() || run.frames.size() == run.quads.size());
    if (!run.frames.empty()) {
      EXPECT_LT(std::ranges::max(run.frames), run.material->columns * run.material->rows);
    }
  }
}

/// A game that calls the World at random. A copy makes the same calls again.
class Monkey {
 public:
  Monkey(std::uint32_t seed, const std::vector<Feature>& effects) : random_(seed), effects_(&effects) {}

  void act(World& world) {
    const EffectHandle handle = effect_handles_[below(effect_handles_.size())];
    const std::size_t slot = below(4);
    const Effect& effect = (*effects_)[below(effects_->size())].effect;
    const float x = number();
    const Vec2 place{number(), number()};
    const Transform transform{place, number(), {number(), number()}};
    const bool flag = below(3) == 0;
    const Force force{static_cast<ForceType>(below(7)), place, number()};
    const Collider collider{
        .type = static_cast<ColliderType>(below(3)), .position = place, .radius = x, .hollow = flag};
    const PlayOptions options{
        .position = place, .rotation = x, .layer = static_cast<int>(slot), .keep = flag, .report_events = true};

    // clang-format off
    switch (below(36)) {
      case 0: case 1: case 2: case 3: effect_handles_[below(effect_handles_.size())] = world.play(effect, options); break;
      case 4: world.move_to(handle, place); break;
      case 5: world.teleport(handle, place); break;
      case 6: world.set_transform(handle, transform); break;
      case 7: world.set_parent(handle, transform); break;
      case 8: world.stop(handle); break;
      case 9: world.kill(handle); break;
      case 10: world.restart(handle); break;
      case 11: world.set_paused(handle, flag); break;
      case 12: world.set_emission_paused(handle, flag); break;
      case 13: world.burst(handle, static_cast<int>(below(300)) - 20, slot / 2); break;
      case 14: world.seek(handle, x > 2 ? 2 : x); break;
      case 15: world.set_time_scale(handle, x > 8 ? 8 : x); break;
      case 16: world.set_rate(handle, x, slot / 2); break;
      case 17: std::ignore = world.set(handle, "maxParticles", static_cast<double>(below(400))); break;
      case 18: case 19: set_any(world, handle, x); break;
      case 20: world.set_effect(handle, effect); break;
      case 21: world.replace((*effects_)[below(effects_->size())].effect, effect); break;
      case 22: world.remove_force(std::exchange(forces_[slot], world.add_force(force))); break;
      case 23: world.set_force(forces_[slot], force); break;
      case 24: world.remove_collider(std::exchange(colliders_[slot], world.add_collider(collider))); break;
      case 25: world.set_collider(colliders_[slot], collider); break;
      case 26: world.apply_impulse({place, x, number()}); break;
      case 27: world.set_particle_budget(slot * 200); break;
      case 28: world.update(std::array{0.0f, -1.0f, kNan, 3600.0f}[slot]); break;
      default: world.update(static_cast<float>(below(50)) / 1000);
    }
    // clang-format on
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  float number() {
    constexpr std::array kOdd{0.0f, -1.0f, 1e-40f, 3e38f, -3e38f, 1e12f, kNan, kInfinity};
    return below(10) == 0 ? kOdd[below(kOdd.size())]
                          : static_cast<float>(below(1000)) / (below(2) == 0 ? 500.0f : 5.0f);
  }

  void set_any(World& world, EffectHandle handle, float value) {
    std::ignore = world.set(handle, emitter_parameters()[below(emitter_parameters().size())].key, double{value});
  }

  std::mt19937 random_;
  const std::vector<Feature>* effects_;
  std::array<EffectHandle, 6> effect_handles_{};
  std::array<ForceHandle, 4> forces_{};
  std::array<ColliderHandle, 4> colliders_{};
};

TEST(RandomCalls, LeaveTheWorldDrawableAndReplayExactlyFromASnapshotOnAnyInstructionSet) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  const std::vector<Feature> effects = features();
  Snapshot snapshot;
  std::size_t particles_seen = 0;
  for (std::uint32_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    World world({.y_axis = seed % 2 == 0 ? YAxis::up : YAxis::down});
    Monkey monkey(seed, effects);
    for (int round = 0; round < 5; ++round) {
      world.save(snapshot);
      Monkey again = monkey;
      for (int call = 0; call < 40; ++call) {
        monkey.act(world);
        expect_drawable(world);
      }
      particles_seen += world.particle_count();
      const std::uint64_t hash = world.state_hash();
      const Picture picture = picture_of(world);

      world.restore(snapshot);
      const OnInstructionSet other(targets[seed % targets.size()]);
      for (int call = 0; call < 40; ++call) again.act(world);
      ASSERT_EQ(world.state_hash(), hash) << "round " << round;
      ASSERT_TRUE(std::ranges::equal(picture_of(world).points, picture.points,
                                     [](Vec2 a, Vec2 b) {
                                       const bool is_in_reach = length(a) < 1e9f || length(b) < 1e9f;
                                       return a == b || !is_in_reach;
                                     }))
          << "round " << round;
    }
  }
  EXPECT_GT(particles_seen, 5000U);
}

/// Calls `visit(field, path)` for each number that is in use, in lists too.
template <class Visit>
void for_each_number(const std::vector<Field>& fields, const std::string& prefix, const Visit& visit) {
  for (const Field& field : fields) {
    if (!field.in_use()) continue;
    const std::string path = prefix + std::string(field.parameter().key);
    const ParameterType type = field.parameter().type;
    if (type == ParameterType::number || type == ParameterType::integer) visit(field, path);
    for (std::size_t index = 0; index < field.size(); ++index) {
      for_each_number(field.entry(index), path + "." + std::to_string(index) + ".", visit);
    }
  }
}

std::array<double, 4> extremes_of(const Parameter& parameter) {
  const auto [min, max] = parameter.allowed;
  return {min, max, std::clamp(1e-40, min, max), std::clamp(3e9, min, max)};
}

/// Plays the definition if it is within the limits.
void expect_playable(const EffectDef& definition) {
  const Result<Effect> effect = Effect::create(definition);
  if (!effect) return;
  Playing playing(*effect, {.report_events = true});
  playing.world.move_to(playing.effect, {30, 10});
  playing.step(2, 7);
  expect_drawable(playing.world);
  std::ignore = playing.world.bounds(playing.effect);
  std::size_t pool = 0;
  for (const EmitterDef& emitter : definition.emitters) pool += static_cast<std::size_t>(emitter.max_particles);
  EXPECT_LE(playing.world.particle_count(), pool);
  EXPECT_EQ(playing.world.draw_list().quad_count(), playing.particles().size());
}

TEST(ExtremeValues, EachParameterOfEachFeatureAtItsLimits) {
  const std::vector<Feature> all = features();
  EffectDef classic = all[0].effect.definition();
  for (const Feature& feature : all) {
    EffectDef definition = feature.effect.definition();
    const bool tries_all = &feature == &all.front() || &feature == &all.back();
    for_each_number(fields_of(definition), "", [&](const Field& field, const std::string& path) {
      const Value usual = field.get();
      const Result<Field> in_classic = find_field(classic, path);
      if (!tries_all && in_classic && in_classic->in_use() && in_classic->get() == usual) return;
      for (const double extreme : extremes_of(field.parameter())) {
        SCOPED_TRACE(testing::Message() << feature.name << ": " << path << " = " << extreme);
        ASSERT_TRUE(field.set(extreme));
        expect_playable(definition);
      }
      ASSERT_TRUE(field.set(usual));
    });
  }
}

TEST(ExtremeValues, ManyAtOnce) {
  std::mt19937 random(3);
  for (const Feature& feature : features()) {
    for (int trial = 0; trial < 10; ++trial) {
      SCOPED_TRACE(testing::Message() << feature.name << ", trial " << trial);
      EffectDef definition = feature.effect.definition();
      for_each_number(fields_of(definition), "", [&](const Field& field, const std::string& path) {
        if (random() % 6 != 0 || path.ends_with("maxParticles") || path.ends_with("prewarm")) return;
        ASSERT_TRUE(field.set(extremes_of(field.parameter())[random() % 4]));
      });
      expect_playable(definition);
    }
  }
}

TEST(ExtremeValues, AHugeTimeScaleCatchUpOrPrewarmDoesNotHang) {
  Playing playing(stream(1, 2.5f), {.time_scale = 3e38f, .prewarm = 3e38f}, {.max_catch_up = 3e38f});
  playing.world.update(3e38f);
  EXPECT_GT(playing.world.time(playing.effect), 3600);
  EXPECT_NEAR(playing.count(), 2.5, 0.5);
}

TEST(ExtremeValues, AParticleMayLiveLongerThanTicksCanCount) {
  for (const float variance : {0.0f, 1e9f}) {
    EmitterDef emitter = shot({60, 0}, 1e10f);
    emitter.life.variance = variance;
    Playing playing(emitter);
    EXPECT_TRUE(is_near(playing.step(145, 144).first().position, {60 * 145 / 144.0f, 0}));
    EXPECT_TRUE(is_near(playing.first().color, Color{}));
  }
}

TEST(Soak, AfterADayMemoryIsFlatAndMotionAsSmoothAsEver) {
  EmitterDef emitter = stream(7);
  emitter.max_particles = 16;
  emitter.flight.speed.mean = 144;
  emitter.finish_size.mean = 154;
  Playing playing(emitter);
  World& world = playing.world;
  const Effect one_shot = compiled(puff(4, 0.03f));
  Spread live;
  const auto play_for_hours = [&](int hours) {
    for (int quarter_second = 0; quarter_second < hours * 3600 * 4; ++quarter_second) {
      if (quarter_second % 4 == 0) world.play(one_shot);
      world.update(0.25f);
      if (world.time(playing.effect) > 1) live.add(static_cast<double>(world.particle_count()));
    }
    std::ignore = world.draw_list();
    return world.memory_bytes();
  };
  const std::size_t early = play_for_hours(1);
  EXPECT_EQ(play_for_hours(23), early);
  EXPECT_DOUBLE_EQ(world.time(playing.effect), 24 * 3600);
  EXPECT_TRUE(live.min >= 6 && live.max <= 8) << live.min << " to " << live.max;

  const Particle watched = playing.last();
  for (int frame = 1; frame <= 100; ++frame) {
    const std::vector<Particle> particles = playing.step(1, 144).particles();
    const Particle now = particles.at(watched.id - particles.at(0).id);
    ASSERT_NEAR(now.position.x - watched.position.x, frame, 0.01);
    ASSERT_NEAR(now.size - watched.size, frame, 0.01);
  }
}

}  // namespace
}  // namespace mote::test
