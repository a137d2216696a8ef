// Running a family of stages. The build lists each family's files, and makes a StageList of them.
#if defined(MOTE_SIM_STAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIM_STAGE_INL
#undef MOTE_SIM_STAGE_INL
#else
#define MOTE_SIM_STAGE_INL
#endif

#include "sim/program/stage.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

template <class Stage>
concept HasTables = requires { &Stage::tables; };

template <class Stage>
constexpr StageInfo info_of() {
  if constexpr (HasTables<Stage>) {
    return {Stage::needs, Stage::tables};
  } else {
    return {Stage::needs, nullptr};
  }
}

/// The stages are inlined into the caller's loop, so that particles stay in registers from one to the next.
template <class... Stages>
struct StageList {
  static_assert(sizeof...(Stages) <= 64);
  static constexpr std::array<StageInfo, sizeof...(Stages)> kInfo{info_of<Stages>()...};

  template <Phase kPhase>
  MOTE_INLINE static bool uses(const StageSet& set) {
    std::uint64_t in_phase = 0, index = 0;
    ((in_phase |= std::uint64_t{Stages::kPhase == kPhase} << index++), ...);
    return (set.used & in_phase) != 0;
  }

  /// Runs those of one phase that the set uses.
  template <Phase kPhase, class Particles>
  MOTE_INLINE static void run(const StageSet& set, Particles& particles) {
    std::size_t index = 0;
    (run_if_used<kPhase, Stages>(set, index++, particles), ...);
  }

 private:
  template <Phase kPhase, class Stage, class Particles>
  MOTE_INLINE static void run_if_used(const StageSet& set, std::size_t index, Particles& particles) {
    if constexpr (Stage::kPhase == kPhase) {
      if ((set.used >> index & 1U) == 0) return;
      if constexpr (HasTables<Stage>) {
        Stage::run(particles, set.tables[index]);
      } else {
        Stage::run(particles);
      }
    }
  }
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
