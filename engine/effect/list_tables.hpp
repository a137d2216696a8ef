/// The tables of the entries of list parameters.
#pragma once

#include "effect/binding.hpp"

namespace mote::detail {

/// Keeps squares and sums of lengths, speeds and strengths well inside a float.
inline constexpr Range kBounded{-1e12, 1e12};
inline constexpr Range kNotNegative{0, kBounded.max};
inline constexpr Range kShare{0, 1};
inline constexpr Range kPlace{-500, 500};

constexpr bool is_placed(const Force& f) {
  return f.type == ForceType::attractor || f.type == ForceType::repeller || f.type == ForceType::vortex;
}
constexpr bool is_wind(const Force& f) { return f.type == ForceType::wind; }
constexpr bool has_vector(const Force& f) { return is_placed(f) || is_wind(f); }
constexpr bool has_strength(const Force& f) { return !is_wind(f); }
constexpr bool is_mutual(const Force& f) { return f.type == ForceType::mutual; }
constexpr bool is_clamped(const Force& f) { return is_placed(f) || is_mutual(f); }
constexpr bool is_turbulence(const Force& f) { return f.type == ForceType::turbulence; }

constexpr bool is_line(const Collider& c) { return c.type == ColliderType::line; }
constexpr bool is_box(const Collider& c) { return c.type == ColliderType::box; }
constexpr bool is_circle(const Collider& c) { return c.type == ColliderType::circle; }
constexpr bool has_inside(const Collider& c) { return !is_line(c); }
constexpr bool bounces(const Collider& c) { return c.response == Response::bounce; }

constexpr bool repeats(const Burst& b) { return b.repeats > 0; }

// clang-format off
inline constexpr std::array kCurveKeyTable{
    row<&CurveKey::time>({.key = "time", .help = "From 0 at the start to 1 at the end.", .allowed = kShare}),
    row<&CurveKey::value>({.key = "value", .help = "The factor at that time.", .typical = {0, 2}, .allowed = {-1e4, 1e4}}),
};

inline constexpr std::array kGradientKeyTable{
    row<&GradientKey::time>({.key = "time", .help = "From 0 at the start to 1 at the end.", .allowed = kShare}),
    row<&GradientKey::color, &Color::r>({.key = "red", .help = "Factor on red.", .allowed = kShare}),
    row<&GradientKey::color, &Color::g>({.key = "green", .help = "Factor on green.", .allowed = kShare}),
    row<&GradientKey::color, &Color::b>({.key = "blue", .help = "Factor on blue.", .allowed = kShare}),
    row<&GradientKey::color, &Color::a>({.key = "alpha", .help = "Factor on alpha.", .allowed = kShare}),
};

inline constexpr std::array kColorTable{
    row<&Color::r>({.key = "red", .help = "Factor on red.", .allowed = kShare}),
    row<&Color::g>({.key = "green", .help = "Factor on green.", .allowed = kShare}),
    row<&Color::b>({.key = "blue", .help = "Factor on blue.", .allowed = kShare}),
    row<&Color::a>({.key = "alpha", .help = "Factor on alpha.", .allowed = kShare}),
};

inline constexpr std::array kPointTable{
    row<&Vec2::x>({.key = "x", .help = "To the right of the emitter.", .unit = "px", .typical = kPlace, .allowed = kBounded}),
    row<&Vec2::y>({.key = "y", .help = "Above the emitter.", .unit = "px", .typical = kPlace, .allowed = kBounded, .mirrored = true}),
};

inline constexpr std::array kBurstTable{
    row<&Burst::time>({.key = "time", .help = "When, counted from the start of each cycle.", .unit = "s", .typical = {0, 5}, .allowed = kNotNegative}),
    row<&Burst::count>({.key = "count", .help = "Particles to emit, as far as the pool has room.", .typical = {1, 500}, .allowed = {0, 1e9}}),
    row<&Burst::repeats>({.key = "repeats", .help = "Further bursts after the first.", .typical = {0, 20}, .allowed = {0, 1e9}}),
    row<&Burst::interval>({.key = "interval", .help = "Time from one burst to the next.", .unit = "s", .typical = {0.02, 2}, .allowed = {0.001, kBounded.max}, .in_use = when<repeats>}),
};

inline constexpr std::array<Choice, 7> kForceTypes{{{"attractor", 0}, {"repeller", 1}, {"mutual", 2}, {"wind", 3}, {"drag", 4}, {"vortex", 5}, {"turbulence", 6}}};
inline constexpr std::array kForceTable{
    row<&Force::type>({.key = "type", .help = "The kind of force.", .choices = kForceTypes}),
    row<&Force::vector, &Vec2::x>({.key = "x", .help = "Where the force is; for wind, its push to the right.", .unit = "px", .typical = kPlace, .allowed = kBounded, .in_use = when<has_vector>}),
    row<&Force::vector, &Vec2::y>({.key = "y", .help = "Where the force is; for wind, its push upward.", .unit = "px", .typical = kPlace, .allowed = kBounded, .mirrored = true, .in_use = when<has_vector>}),
    row<&Force::strength>({.key = "strength", .help = "Its meaning depends on the type.", .typical = {0, 500000}, .allowed = kBounded, .in_use = when<has_strength>}),
    row<&Force::min_distance>({.key = "minDistance", .help = "Anything nearer counts as this far.", .unit = "px", .typical = {1, 100}, .allowed = kNotNegative, .in_use = when<is_clamped>}),
    row<&Force::max_distance>({.key = "maxDistance", .help = "Anything farther counts as this far. 0 means 50 for a repeller or vortex, otherwise 25.", .unit = "px", .typical = {0, 500}, .allowed = kNotNegative, .in_use = when<is_clamped>}),
    row<&Force::radius>({.key = "radius", .help = "The force does nothing beyond it; 0 means no limit.", .unit = "px", .typical = {0, 500}, .allowed = kNotNegative, .in_use = when<is_placed>}),
    row<&Force::scale>({.key = "scale", .help = "The width of an eddy.", .unit = "px", .typical = {5, 400}, .allowed = {0.001, kBounded.max}, .in_use = when<is_turbulence>}),
    row<&Force::churn>({.key = "churn", .help = "How often the pattern of eddies changes.", .unit = "1/s", .typical = {0, 5}, .allowed = {0, 60}, .in_use = when<is_turbulence>}),
    row<&Force::seed>({.key = "seed", .help = "Picks the pattern of eddies.", .typical = {0, 100}, .allowed = {-2e9, 2e9}, .in_use = when<is_turbulence>}),
    row<&Force::exact>({.key = "exact", .help = "Works out every pair even above 1,024 particles, which is slow.", .in_use = when<is_mutual>}),
};

inline constexpr std::array<Choice, 3> kColliderTypes{{{"line", 0}, {"box", 1}, {"circle", 2}}};
inline constexpr std::array<Choice, 2> kResponses{{{"bounce", 0}, {"kill", 1}}};
inline constexpr std::array kColliderTable{
    row<&Collider::type>({.key = "type", .help = "The shape that particles hit.", .choices = kColliderTypes}),
    row<&Collider::position, &Vec2::x>({.key = "x", .help = "A line's start, or the centre.", .unit = "px", .typical = kPlace, .allowed = kBounded}),
    row<&Collider::position, &Vec2::y>({.key = "y", .help = "A line's start, or the centre.", .unit = "px", .typical = kPlace, .allowed = kBounded, .mirrored = true}),
    row<&Collider::end, &Vec2::x>({.key = "x2", .help = "A line's end.", .unit = "px", .typical = kPlace, .allowed = kBounded, .in_use = when<is_line>}),
    row<&Collider::end, &Vec2::y>({.key = "y2", .help = "A line's end.", .unit = "px", .typical = kPlace, .allowed = kBounded, .mirrored = true, .in_use = when<is_line>}),
    row<&Collider::size, &Vec2::x>({.key = "width", .help = "A box's whole width.", .unit = "px", .typical = {0, 1000}, .allowed = kNotNegative, .in_use = when<is_box>}),
    row<&Collider::size, &Vec2::y>({.key = "height", .help = "A box's whole height.", .unit = "px", .typical = {0, 1000}, .allowed = kNotNegative, .in_use = when<is_box>}),
    row<&Collider::rotation>({.key = "rotation", .help = "Turns a box clockwise.", .unit = "°", .typical = {-180, 180}, .allowed = kBounded, .mirrored = true, .in_use = when<is_box>}),
    row<&Collider::radius>({.key = "radius", .help = "A circle's radius.", .unit = "px", .typical = {0, 500}, .allowed = kNotNegative, .in_use = when<is_circle>}),
    row<&Collider::hollow>({.key = "hollow", .help = "Keeps particles in, not out. With the response kill, leaving kills.", .in_use = when<has_inside>}),
    row<&Collider::response>({.key = "response", .help = "What a hit does to the particle.", .choices = kResponses}),
    row<&Collider::bounce>({.key = "bounce", .help = "The share of the speed into the surface that comes back.", .allowed = kShare, .in_use = when<bounces>}),
    row<&Collider::friction>({.key = "friction", .help = "Sliding speed lost for each unit of speed that the impact changes.", .allowed = kNotNegative, .in_use = when<bounces>}),
};

inline constexpr std::array<Choice, 3> kTriggers{{{"birth", 0}, {"death", 1}, {"collision", 2}}};
inline constexpr std::array kSubEmitterTable{
    row<&SubEmitter::trigger>({.key = "type", .help = "What must happen to a particle.", .choices = kTriggers}),
    row<&SubEmitter::emitter>({.key = "emitter", .help = "The name of the emitter that emits there. It then emits only when triggered."}),
    row<&SubEmitter::count>({.key = "count", .help = "Particles to emit each time, as far as its pool has room.", .typical = {1, 100}, .allowed = {0, 1e9}}),
    row<&SubEmitter::probability>({.key = "probability", .help = "The share of particles that trigger it.", .allowed = kShare}),
    row<&SubEmitter::inherit_velocity>({.key = "inheritVelocity", .help = "The share of the particle's velocity that is passed on.", .allowed = kBounded}),
    row<&SubEmitter::inherit_color>({.key = "inheritColor", .help = "Multiplies the new particles' red, green and blue by the particle's."}),
};
// clang-format on

}  // namespace mote::detail
