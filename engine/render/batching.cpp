#include "render/batching.hpp"

#include <mote/drawing.hpp>

#include "render/blending.hpp"

namespace mote {

render::BatchKey render::batch_key(const Run& run) {
  const Material& material = *run.material;
  BatchKey key{.blender = fold(material.blend, 1).blender, .filter = material.filter, .ribbon = run.quads.empty()};
  if (const HostTexture* host = material.texture->host()) key.host = *host;
  return key;
}

std::size_t count_batches(const DrawList& list) {
  std::size_t count = 0;
  render::BatchKey open;
  std::size_t open_pass = 0;
  for (std::size_t index = 0; index < list.runs.size(); ++index) {
    if (!render::shows(list.runs[index])) continue;
    const render::BatchKey key = render::batch_key(list.runs[index]);
    const std::size_t pass = index / render::kRunsPerPass;
    if (count == 0 || key != open || pass != open_pass) ++count;
    open = key;
    open_pass = pass;
  }
  return count;
}

}  // namespace mote
