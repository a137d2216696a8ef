#include "game.hpp"

#include <algorithm>

namespace game {
namespace {

constexpr float kField = 950;  ///< Rocks are kept within this distance of the ship.
constexpr float kSmallestRock = 15;
constexpr float kNovaReach = 300;

float length(Vec2 v) { return std::hypot(v.x, v.y); }
float degrees_of(Vec2 v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi_v<float>; }
bool touches(const Body& rock, Vec2 center, float reach) {
  return rock.radius > 0 && length(rock.position - center) < rock.radius + reach;
}

void drift(Body& body, float dt) {
  body.position = body.position + body.velocity * dt;
  body.angle += body.spin * dt;
}

}  // namespace

Game::Game(Effects effects) : effects_(std::move(effects)) {
  using enum mote::PositionType;
  nebula_ = world.play(effects_.nebula, {.position_type = grouped, .layer = kBehind});
  // Free particles stay where they were born, so exhaust hangs in space behind the ship.
  exhaust_ = world.play(effects_.exhaust, {.position_type = free, .layer = kBehind});
  // Relative ones follow the parent. The drone circles the ship, and its tail is an arc however fast the ship flies.
  drone_ = world.play(effects_.drone, {.position_type = relative, .layer = kInFront});
  // Grouped ones follow the emitter, so the shield moves as one piece.
  shield_ = world.play(effects_.shield, {.position_type = grouped, .layer = kInFront});

  for (int i = 0; i < 30; ++i) {
    rocks.push_back({.position = heading(random(0, 360)) * random(260, kField),
                     .velocity = heading(random(0, 360)) * 50,
                     .spin = random(-40, 40),
                     .radius = random(25, 62)});
  }
}

void Game::start_round() {
  seconds_left = kRoundSeconds;
  score = chain = 0;
  recharging_ = stunned_ = 0;
}

void Game::update(const Controls& controls, float dt) {
  for (float* timer : {&seconds_left, &reloading_, &recharging_, &stunned_, &chaining_}) {
    *timer = std::max(0.f, *timer - dt);
  }
  if (chaining_ == 0) chain = 0;
  fly(stunned_ > 0 ? Controls{} : controls, dt);
  shoot(controls.fire && stunned_ == 0, dt);
  if (controls.nova && recharging_ == 0) release_nova();
  move_rocks(dt);
  collide();
  follow(dt);
  world.update(dt);
}

void Game::fly(const Controls& controls, float dt) {
  ship.spin = stunned_ > 0 ? 900 * stunned_ : controls.turn * 250;
  if (controls.thrust) ship.velocity = ship.velocity + heading(ship.angle) * (560 * dt);
  ship.velocity = ship.velocity * std::exp(-1.3f * dt);
  drift(ship, dt);
  drone_angle_ = std::fmod(drone_angle_ + 260 * dt, 360.f);

  world.set_transform(exhaust_, {.position = ship.position - heading(ship.angle) * 12, .rotation = ship.angle});
  world.set_emission_paused(exhaust_, !controls.thrust);
  world.set_parent(drone_, mote::Transform{.position = ship.position});
  world.move_to(drone_, heading(drone_angle_) * kDroneOrbit);
  world.move_to(shield_, ship.position);
  world.set_emission_paused(shield_, recharging_ > 0);
}

void Game::shoot(bool fire, float dt) {
  if (fire && reloading_ == 0) {
    reloading_ = 0.13f;
    const Vec2 aim = heading(ship.angle);
    const Body body{.position = ship.position + aim * 18, .velocity = ship.velocity + aim * 720, .radius = 8};
    shots_.push_back({body, world.play(effects_.shot, {.position = body.position, .layer = kInFront})});
  }
  for (Shot& shot : shots_) {
    drift(shot.body, dt);
    shot.seconds_left -= dt;
    world.move_to(shot.glow, shot.body.position);
    if (std::ranges::any_of(rocks, [&](const Body& rock) { return touches(rock, shot.body.position, 8); })) {
      break_rocks(shot.body.position, shot.body.radius);
      shot.seconds_left = 0;
    }
    if (shot.seconds_left <= 0) world.stop(shot.glow);  // Its tail fades, and then it removes itself.
  }
  std::erase_if(shots_, [](const Shot& shot) { return shot.seconds_left <= 0; });
}

void Game::move_rocks(float dt) {
  for (Body& rock : rocks) drift(rock, dt);
  std::erase_if(rocks, [&](const Body& rock) { return !touches(rock, ship.position, kField); });

  const float haste = in_round() ? 1 - seconds_left / kRoundSeconds : 0.3f;
  if (static_cast<float>(rocks.size()) < 38 + 30 * haste) {
    const float from = random(0, 360);
    rocks.push_back({.position = ship.position + heading(from) * (kField - 120),
                     .velocity = heading(from + random(140, 220)) * random(50, 110 + 110 * haste),
                     .spin = random(-40, 40),
                     .radius = random(30, 62)});
  }
}

void Game::collide() {
  break_rocks(ship.position + heading(drone_angle_) * kDroneOrbit, 6);
  const auto hit = std::ranges::find_if(rocks, [&](const Body& r) { return touches(r, ship.position, ship.radius); });
  if (hit == rocks.end() || stunned_ > 0) return;
  if (recharging_ == 0) {
    release_nova();
    return;
  }
  ship.velocity = heading(degrees_of(ship.position - hit->position)) * 420;
  stunned_ = 1.2f;
  chain = 0;
  shake_ = 16;
  world.play(effects_.blast, {.position = ship.position, .layer = kInFront, .tint = {1, 0.3f, 0.4f, 1}});
}

void Game::break_rocks(Vec2 center, float reach) {
  for (std::size_t i = 0, count = rocks.size(); i < count; ++i) {
    if (!touches(rocks[i], center, reach)) continue;
    const Body rock = rocks[i];
    rocks[i].radius = 0;

    const float scale = 0.35f + rock.radius / 55;
    world.apply_impulse({.position = rock.position, .strength = 200, .radius = 4 * rock.radius});
    world.play(effects_.blast, {.position = rock.position, .scale = {scale, scale}, .layer = kInFront});
    shake_ = std::max(shake_, rock.radius / 9);

    chaining_ = 1.5f;
    chain = std::min(chain + 1, 99);
    if (in_round()) score += 10 * chain;
    best = std::max(best, score);

    const float piece = rock.radius * 0.6f;
    if (piece < kSmallestRock) continue;
    for (const float side : {-55.f, 55.f}) {
      const Vec2 away = heading(degrees_of(rock.position - center) + side + random(-20, 20));
      rocks.push_back({.position = rock.position + away * piece,
                       .velocity = rock.velocity * 0.5f + away * random(60, 130),
                       .spin = random(-120, 120),
                       .radius = piece});
    }
  }
}

void Game::release_nova() {
  recharging_ = 7;
  world.apply_impulse({.position = ship.position, .strength = 700, .radius = 2 * kNovaReach});
  world.play(effects_.nova, {.position = ship.position, .layer = kInFront});
  break_rocks(ship.position, kNovaReach);
  shake_ = 14;
}

void Game::follow(float dt) {
  focus_ = focus_ + (ship.position + ship.velocity * 0.45f - focus_) * (1 - std::exp(-4 * dt));
  shake_ *= std::exp(-7 * dt);
  camera.center = focus_ + heading(random(0, 360)) * shake_;
  world.move_to(nebula_, focus_);
}

Controls Game::autopilot() const {
  const auto distance = [&](const Body& rock) { return length(rock.position - ship.position); };
  const auto nearest = std::ranges::min_element(rocks, {}, distance);
  if (nearest == rocks.end()) return {.thrust = true};
  const Vec2 lead = (nearest->velocity - ship.velocity) * (distance(*nearest) / 720);
  const float off = std::remainder(degrees_of(nearest->position + lead - ship.position) - ship.angle, 360.f);
  return {.turn = std::clamp(off / 15, -1.f, 1.f),
          .thrust = std::abs(off) < 50 && distance(*nearest) > 150,
          .fire = std::abs(off) < 14};
}

}  // namespace game
