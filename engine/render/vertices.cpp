#include <mote/vertices.hpp>

#include "render/runs.hpp"
#include "render/triangles.hpp"

namespace mote {

void expand(const DrawList& list, Mesh& mesh) {
  mesh.parts.clear();
  render::MeshWriter writer(mesh);
  render::for_each_shown(list.runs, [&](const Run& run) {
    const Material& material = *run.material;
    const Blend blend = render::blend_without_shader(material);
    const std::size_t first = writer.indices().size();
    if (run.quads.empty()) {
      writer.add_ribbon(run, {.blend = blend});
    } else {
      writer.add_quads(run, {.blend = blend, .coarse = false});
    }
    if (writer.indices().size() == first) return;

    const Mesh::Part* last = mesh.parts.empty() ? nullptr : &mesh.parts.back();
    if (!last || last->texture != material.texture || last->blend != blend || last->filter != material.filter) {
      mesh.parts.push_back({material.texture, blend, material.filter, first});
    }
    mesh.parts.back().index_count += writer.indices().size() - first;
  });
  mesh.vertices.resize(writer.vertices().size());
  mesh.indices.resize(writer.indices().size());
}

}  // namespace mote
