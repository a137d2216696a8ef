/// The rules: break as many rocks as you can in a minute. The world has y down, and angles are clockwise degrees.
#pragma once

#include <cmath>
#include <mote/camera.hpp>
#include <mote/world.hpp>
#include <numbers>
#include <random>
#include <vector>

namespace game {

using mote::Vec2;

inline constexpr Vec2 kScreen{1024, 640};
inline constexpr float kRoundSeconds = 60;
inline constexpr float kDroneOrbit = 74;

/// Layers. The ship and the rocks are drawn between the two.
inline constexpr int kBehind = 0;
inline constexpr int kInFront = 1;

inline Vec2 heading(float degrees) {
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  return {std::cos(radians), std::sin(radians)};
}

struct Effects {
  mote::Effect exhaust, drone, shield, shot, blast, nova, nebula;
};

struct Controls {
  float turn = 0;  ///< From -1, left, to 1.
  bool thrust = false;
  bool fire = false;
  bool nova = false;
};

struct Body {
  Vec2 position{};
  Vec2 velocity{};
  float angle = 0;
  float spin = 0;
  float radius = 0;  ///< 0 once it is destroyed.
};

struct Shot {
  Body body;
  mote::EffectHandle glow;
  float seconds_left = 0.75f;
};

class Game {
 public:
  explicit Game(Effects effects);

  void start_round();
  void update(const Controls& controls, float dt);
  /// What a fair player would do now. It flies the ship between rounds.
  [[nodiscard]] Controls autopilot() const;
  [[nodiscard]] bool in_round() const { return seconds_left > 0; }

  mote::World world{{.y_axis = mote::YAxis::down}};
  mote::Camera camera{.size = kScreen};
  Body ship{.angle = -30, .radius = 14};
  std::vector<Body> rocks;
  float seconds_left = 0;
  int score = 0;
  int best = 0;
  int chain = 0;  ///< Rocks broken in quick succession. Each is worth more than the last.

 private:
  void fly(const Controls& controls, float dt);
  void shoot(bool fire, float dt);
  void move_rocks(float dt);
  void collide();
  void break_rocks(Vec2 center, float reach);
  void release_nova();
  void follow(float dt);
  float random(float low, float high) { return std::uniform_real_distribution(low, high)(dice_); }

  Effects effects_;
  mote::EffectHandle exhaust_, drone_, shield_, nebula_;
  std::vector<Shot> shots_;
  std::minstd_rand dice_{7};
  Vec2 focus_{};
  float drone_angle_ = 0;
  float shake_ = 0;
  // Seconds until each ends.
  float reloading_ = 0, recharging_ = 0, stunned_ = 0, chaining_ = 0;
};

}  // namespace game
