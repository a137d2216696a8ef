// Lending a block of particles to forces.
#if defined(MOTE_KERNELS_BODIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNELS_BODIES_INL
#undef MOTE_KERNELS_BODIES_INL
#else
#define MOTE_KERNELS_BODIES_INL
#endif

#include "sim/kernels/fall-inl.hpp"
#include "sim/kernels/forces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::kernels::HWY_NAMESPACE {

MOTE_INLINE Bodies own_bodies(const Movers& movers) {
  const Block& block = movers.block;
  return {{movers.position.x, movers.position.y},
          {},
          movers.velocity,
          block.pool.stores(Stream::mass) ? block[Stream::mass] : nullptr,
          *block[Stream::mass],
          block.size};
}

/// A block's particles taken into the world's space, for forces that stand there.
class WorldBodies {
 public:
  MOTE_INLINE WorldBodies(const Movers& movers, const Affine& outer)
      : movers_(movers), outer_(outer), bodies_(own_bodies(movers)) {
    const Block& block = movers.block;
    const Affine shared = outer * block.pool.shared_frame();
    turned_ = block.pool.stores(Stream::basis_xx) || shared.basis != Mat2{};
    if (!turned_ && !block.pool.stores(Stream::origin_x)) {
      bodies_.offset = shared.origin;
      return;
    }
    const Frames frames(block);
    for (std::size_t i = 0; i < block.size; i += kLanes) {
      const Vec2s local = movers.position[i];
      positions_.points().set(i, turned_ ? all(outer) * (frames[i] * local) : all(outer) * frames.origin(i) + local);
      if (turned_) kicks_.points().set(i, all(Vec2{}));
    }
    bodies_.position = {positions_.x.data(), positions_.y.data()};
    if (turned_) bodies_.velocity = kicks_.points();
  }

  [[nodiscard]] MOTE_INLINE const Bodies& bodies() const { return bodies_; }

  /// Hands what the forces did back to the pool.
  MOTE_INLINE void finish() {
    if (!turned_) return;
    const Frames frames(movers_.block);
    for (std::size_t i = 0; i < movers_.block.size; i += kLanes) {
      const Mat2s to_own_axes = inverse(all(outer_.basis) * frames.basis(i));
      movers_.velocity.set(i, movers_.velocity[i] + to_own_axes * kicks_.points()[i]);
    }
  }

 private:
  PointRows positions_, kicks_;
  const Movers& movers_;
  Affine outer_;
  Bodies bodies_;
  bool turned_;  ///< The particles' axes are not the world's, so changes of velocity go through `kicks_`.
};

}  // namespace mote::sim::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
