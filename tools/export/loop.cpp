#include "export/loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "common/framing.hpp"
#include "common/showcase.hpp"
#include "common/timing.hpp"
#include "export/rhythm.hpp"

namespace mote::tools {
namespace {

constexpr std::size_t kMostPlays = 1000;  // Of one emitter, alive at once.
constexpr double kSameTick = 1e-6;

/// A Run does not say which emitter it is from, but its material has that emitter's aspect. This makes those differ,
/// in the last digit.
EffectDef with_distinct_aspects(EffectDef effect) {
  std::set<float> taken;
  for (EmitterDef& emitter : effect.emitters) {
    float& aspect = emitter.sprite.aspect;
    const float toward = aspect > 1 ? 0 : 2;
    while (!taken.insert(aspect).second) aspect = std::nextafter(aspect, toward);
  }
  return effect;
}

/// Puts the runs of many plays, oldest play first, in the order that one play would draw their particles in.
void sort_by_emitter(std::vector<Run>& runs, const EffectDef& effect) {
  std::vector<std::pair<std::tuple<std::ptrdiff_t, bool, std::ptrdiff_t>, Run>> placed;
  for (const Run& run : runs) {
    const auto emitter = std::ranges::find(effect.emitters, run.material->aspect,
                                           [](const EmitterDef& each) { return each.sprite.aspect; });
    const std::ptrdiff_t newness = emitter->sprite.newest_on_top ? std::ssize(placed) : -std::ssize(placed);
    placed.push_back({{emitter - effect.emitters.begin(), run.ribbon.empty(), newness}, run});
  }
  std::ranges::sort(placed, {}, [](const auto& each) { return each.first; });
  std::ranges::transform(placed, runs.begin(), [](const auto& each) { return each.second; });
}

}  // namespace

Result<Loop> Loop::create(const Effect& effect, const Clip& clip) {
  const Result<Effect> marked = Effect::create(with_distinct_aspects(effect.definition()));
  if (!marked) return tl::unexpected(marked.error());
  Loop loop(*marked, clip);
  const Parts parts = split_for_loop(marked->definition(), clip.start, clip.length);

  const Result<Effect> rest = Effect::create(parts.rest);
  if (!rest) return tl::unexpected(rest.error());
  const double settled = std::max<double>(clip.start, timing_of(effect.definition()).settled);
  loop.tracks_.push_back({*rest, clip.length * kTicksPerSecond / clip.frames, settled * kTicksPerSecond});
  loop.play_again(loop.tracks_.back());

  for (const Repeat& repeat : parts.repeats) {
    const Result<Effect> part = Effect::create(repeat.definition);
    if (!part) return tl::unexpected(part.error());
    Track track{*part, static_cast<double>(repeat.period) / clip.frames, static_cast<double>(repeat.phase),
                repeat.period};
    if (const Result<void> warm = loop.warm_up(track); !warm) return tl::unexpected(warm.error());
    loop.tracks_.push_back(std::move(track));
  }
  return loop;
}

/// Whole laps of the showcase's path in each loop. A loop shorter than a lap gets a smaller path, at the same speed.
Vec2 Loop::position(const Track& track) const {
  const double lapped = kShowcaseLap * std::max(std::round(clip_.length / kShowcaseLap), 1.0);
  const double loops = (track.tick - track.origin) / (track.ticks_per_frame * clip_.frames);
  return showcase_position(effect_, clip_.start + lapped * loops) *
         static_cast<float>(std::min(clip_.length / lapped, 1.0));
}

void Loop::play_again(Track& track) const {
  track.world.stop(track.emitting);
  std::erase_if(track.plays, [&](EffectHandle play) { return !track.world.contains(play); });
  track.emitting = track.world.play(track.effect, {.position = position(track), .seed = clip_.seed});
  track.plays.push_back(track.emitting);
}

void Loop::advance(Track& track, double to_tick) const {
  while (to_tick - track.tick > kSameTick && (track.period > 0 || track.world.effect_count() > 0)) {
    const double next_tick = std::floor(track.tick) + 1;
    const double reached = to_tick > next_tick - kSameTick ? next_tick : to_tick;
    const double step = reached - std::exchange(track.tick, reached);
    const Vec2 place = position(track);
    for (const EffectHandle play : track.plays) track.world.move_to(play, place);
    track.world.update(static_cast<float>(step / kTicksPerSecond));
    if (track.period > 0 && std::fmod(reached, track.period) == 0) play_again(track);
  }
}

/// Plays whole loops until the first play is gone. It stops at each frame, as the clip will, so that every play that
/// is then alive has had the same calls.
Result<void> Loop::warm_up(Track& track) const {
  play_again(track);
  const EffectHandle first = track.emitting;
  while (track.world.contains(first)) {
    if (track.tick > kLongestRepeatedLife + 2.0 * track.period) {
      return failure(Problem::over_limit, "--seamless",
                     "particles that live for over ten minutes cannot repeat; shorten their lives, or render no loop");
    }
    if (track.plays.size() > kMostPlays) {
      return failure(Problem::over_limit, "--seamless",
                     fmt::format("particles would outlive {} loops; make the clip longer", kMostPlays));
    }
    for (int index = 0; index < clip_.frames; ++index) advance(track, track.origin + index * track.ticks_per_frame);
    track.origin += track.period;
  }
  return {};
}

DrawList Loop::frame(int index) {
  runs_.clear();
  for (Track& track : tracks_) {
    advance(track, track.origin + index * track.ticks_per_frame);
    const DrawList list = track.world.draw_list();
    runs_.insert(runs_.end(), list.runs.begin(), list.runs.end());
  }
  sort_by_emitter(runs_, effect_.definition());
  return {runs_};
}

}  // namespace mote::tools
