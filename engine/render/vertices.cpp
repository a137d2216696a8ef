#include <mote/vertices.hpp>

#include "render/triangles.hpp"

namespace mote {

void expand(const DrawList& list, Mesh& mesh) {
  mesh.vertices.clear();
  mesh.indices.clear();
  mesh.parts.clear();
  for (const Run& run : list.runs) {
    if (!render::shows(run)) continue;
    const Material& material = *run.material;
    const Blend blend = render::on_opaque(material.blend);
    const std::size_t first = mesh.indices.size();
    render::triangulate(run, {.frames = render::FrameMap(material), .blend = blend, .coarse = false}, mesh);
    if (mesh.indices.size() == first) continue;

    const Mesh::Part* last = mesh.parts.empty() ? nullptr : &mesh.parts.back();
    if (!last || last->texture != material.texture || last->blend != blend || last->filter != material.filter) {
      mesh.parts.push_back({material.texture, blend, material.filter, first});
    }
    mesh.parts.back().index_count += mesh.indices.size() - first;
  }
}

}  // namespace mote
