#include "editor/model/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote::editor {
namespace {

constexpr float kRestBetweenLoops = 0.4f;

}  // namespace

Playback::Playback(Effect effect) : effect_(std::move(effect)) { replay(0); }

void Playback::start(Effect effect, Path path) {
  effect_ = std::move(effect);
  path_ = std::move(path);
  position_type_.reset();
  paused = false;
  time_ = 0;
  recenter();
}

void Playback::set_effect(const Effect& effect) {
  if (effect == effect_) return;
  const bool same_emitters = effect.definition().emitters.size() == effect_.definition().emitters.size();
  effect_ = effect;
  if (!paused && same_emitters && world_.is_playing(handle_)) {
    world_.set_effect(handle_, effect_);
  } else {
    replay(time_);
  }
}

void Playback::set_position_type(std::optional<PositionType> type) {
  position_type_ = type;
  replay(time_);
}

void Playback::advance(float seconds) {
  if (paused) return;
  if (world_.is_playing(handle_) && time_ < (looping ? longest_run : kLongestSeek)) {
    run(std::min(seconds * speed, WorldOptions{}.max_catch_up));
    return;
  }
  finished_for_ += seconds;
  if (looping && finished_for_ >= kRestBetweenLoops) restart();
}

void Playback::seek(double seconds) { replay(std::clamp(seconds, 0.0, kLongestSeek)); }

void Playback::step(int ticks) {
  paused = true;
  const double target = (std::round(time_ / kTick) + ticks) * kTick;
  // Going on from here keeps the trail of a drag, which a replay cannot know.
  if (ticks == 1) {
    run(target - time_);
  } else {
    seek(target);
  }
}

void Playback::restart() {
  if (!seed_locked) ++seed_;
  replay(0);
}

void Playback::set_seed(std::uint32_t seed) {
  seed_ = seed;
  replay(time_);
}

void Playback::shift(Vec2 distance) {
  Vec2& shifted = mover == Mover::parent ? parent_shift_ : emitter_shift_;
  shifted = shifted + distance;
  if (paused && distance != Vec2{}) replay(time_);
}

void Playback::set_path(Path path) {
  path_ = std::move(path);
  replay(time_);
}

void Playback::recenter() {
  emitter_shift_ = parent_shift_ = {};
  replay(time_);
}

Vec2 Playback::place_of(Mover which) const {
  const Vec2 shifted = which == Mover::parent ? parent_shift_ : emitter_shift_;
  return path_ && which == mover ? shifted + path_(time_) : shifted;
}

void Playback::run(double seconds) {
  time_ += seconds;
  world_.set_parent(handle_, Transform{.position = place_of(Mover::parent)});
  world_.move_to(handle_, place_of(Mover::emitter));
  world_.update(static_cast<float>(seconds));
}

void Playback::replay(double seconds) {
  time_ = 0;
  finished_for_ = 0;
  world_.kill(handle_);
  handle_ = world_.play(effect_, {.position = place_of(Mover::emitter),
                                  .parent = {.position = place_of(Mover::parent)},
                                  .position_type = position_type_,
                                  .seed = seed_,
                                  .keep = true});
  if (path_) {
    while (seconds - time_ > kTick) run(kTick);
    run(seconds - time_);
  } else if (seconds > 0) {
    world_.seek(handle_, static_cast<float>(seconds));
    time_ = seconds;
  }
}

}  // namespace mote::editor
