#include "render/batching.hpp"

#include <mote/drawing.hpp>

#include "render/blending.hpp"
#include "render/runs.hpp"

namespace mote {

render::BatchKey render::batch_key(const Material& material, bool ribbon) {
  BatchKey key{.blender = fold(material.blend, 1).blender, .filter = material.filter, .ribbon = ribbon};
  if (const HostTexture* host = material.texture->host()) key.host = *host;
  return key;
}

std::size_t count_batches(const DrawList& list) {
  std::size_t count = 0;
  render::BatchKey open;
  std::size_t shown = 0;
  render::for_each_shown(list.runs, [&](const Run& run) {
    const render::BatchKey key = render::batch_key(*run.material, run.quads.empty());
    if (shown++ % render::kRunsPerPass == 0 || key != open) ++count;
    open = key;
  });
  return count;
}

}  // namespace mote
