#include "check/cocos_count.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace mote::io {
namespace {

constexpr float kTick = 1 / 60.0f;

/// One playing of an emitter. Its arithmetic is in floats, as cocos2d-x's is.
class LifePool {
 public:
  enum class Removal : std::uint8_t { exact, as_cocos };

  LifePool(const EmitterDef& emitter, Removal removal, std::mt19937& random)
      : emitter_(emitter), removal_(removal), random_(random) {}

  [[nodiscard]] bool is_over() const { return !is_emitting_ && lives_.empty(); }

  /// Gives the number of particles after it.
  std::size_t tick() {
    if (is_emitting_) emit();
    int dead = 0;
    for (float& life : lives_) {
      life -= kTick;
      dead += life <= 0 ? 1 : 0;
    }
    if (dead > 0) remove_dead();
    return lives_.size();
  }

 private:
  void emit() {
    const auto pool = static_cast<float>(emitter_.max_particles);
    const float interval = emitter_.life.mean > 0 ? 1 / (pool / emitter_.life.mean) : 0;
    if (const float room = pool - static_cast<float>(lives_.size()); room > 0) {
      counter_ += kTick;
      const auto births = static_cast<int>(interval > 0 ? std::min(room, counter_ / interval) : room);
      counter_ -= interval * static_cast<float>(births);
      for (int birth = 0; birth < births; ++birth) {
        const float spread = static_cast<float>(random_() >> 8U) * 0x1p-23f - 1;
        lives_.push_back(emitter_.life.mean + emitter_.life.variance * spread);
      }
    }
    elapsed_ += kTick;
    is_emitting_ = emitter_.emission.duration == kForever || elapsed_ <= emitter_.emission.duration;
  }

  /// A dead particle's slot goes to the last live one. If there is none after it, cocos2d-x takes the one before.
  void remove_dead() {
    const auto is_dead = [](float life) { return life <= 0; };
    for (auto slot = std::ranges::find_if(lives_, is_dead); slot != lives_.end();) {
      const auto index = slot - lives_.begin();
      while (!lives_.empty() && is_dead(lives_.back())) lives_.pop_back();
      if (index >= std::ssize(lives_)) {
        if (removal_ == Removal::as_cocos && !lives_.empty()) lives_.pop_back();
        return;
      }
      *slot = lives_.back();
      lives_.pop_back();
      slot = std::find_if(lives_.begin() + index, lives_.end(), is_dead);
    }
  }

  const EmitterDef& emitter_;
  Removal removal_;
  std::mt19937& random_;
  std::vector<float> lives_;  ///< Seconds left, in the order of the pool's slots.
  float counter_ = 0;
  float elapsed_ = 0;
  bool is_emitting_ = true;
};

/// The means from one time to another, in seconds. Ticks in which an effect that ends shows nothing are left out.
CocosCount mean_count(const EmitterDef& emitter, float from, float to) {
  // A small pool varies more, and is played more often for the same work. That is counted in ticks of one particle.
  constexpr std::size_t kEnoughWork = 2'000'000;
  constexpr std::size_t kWorkOfATick = 16;
  const auto first_counted = static_cast<int>(from / kTick);
  const auto ticks = static_cast<int>(to / kTick);
  const bool is_endless = emitter.emission.duration == kForever;
  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a check must say the same each time.
  CocosCount sums;
  int counted = 0;
  for (std::size_t work = 0; work < kEnoughWork;) {
    LifePool lossy(emitter, LifePool::Removal::as_cocos, random);
    LifePool exact(emitter, LifePool::Removal::exact, random);
    for (int tick = 0; tick < ticks && !(lossy.is_over() && exact.is_over()); ++tick) {
      const std::size_t shown = lossy.tick();
      const std::size_t due = exact.tick();
      work += kWorkOfATick + due;
      if (tick < first_counted || (!is_endless && shown + due == 0)) continue;
      sums.shown += static_cast<double>(shown);
      sums.without_loss += static_cast<double>(due);
      ++counted;
    }
  }
  return counted == 0 ? sums : CocosCount{sums.shown / counted, sums.without_loss / counted};
}

}  // namespace

CocosCount usual_cocos_count(const EmitterDef& emitter) {
  constexpr float kLongestSettling = 30;  // Seconds.
  constexpr float kShortestSettling = 1;
  if (emitter.emission.duration != kForever) return mean_count(emitter, 0, 2 * kLongestSettling);
  const float longest_life = emitter.life.mean + std::abs(emitter.life.variance);
  const float settling = std::clamp(2 * longest_life, kShortestSettling, kLongestSettling);
  return mean_count(emitter, settling, 2 * settling);
}

CocosCount cocos_count_at(const EmitterDef& emitter, float seconds) {
  constexpr float kHalfWindow = 0.5f;  // Seconds.
  return mean_count(emitter, seconds - kHalfWindow, seconds + kHalfWindow);
}

}  // namespace mote::io
