/// How many particles cocos2d-x shows, given that its removal of dead particles can take a live one with them.
#pragma once

#include <mote/definition.hpp>

namespace mote::io {

inline constexpr int kMostDrawnByCocos = 10'922;

/// Mean numbers of live particles. They are estimates, always the same for one emitter, from playing only its
/// particles' lives by cocos2d-x's rules. The pool must be `kMostDrawnByCocos` at most, and the mean life not negative.
struct CocosCount {
  double shown = 0;
  double without_loss = 0;  ///< What mote shows at the same rate.
};

/// Of an endless emitter once it has settled, and of any other while it shows some.
[[nodiscard]] CocosCount usual_cocos_count(const EmitterDef& emitter);
/// Over the second that has this moment in its middle.
[[nodiscard]] CocosCount cocos_count_at(const EmitterDef& emitter, float seconds);

}  // namespace mote::io
