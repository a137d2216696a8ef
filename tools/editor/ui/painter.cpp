#include "editor/ui/painter.hpp"

#include <algorithm>
#include <mote/definition.hpp>
#include <utility>

#include "editor/ui/theme.hpp"
#include "export/gl_calls.hpp"

namespace mote::editor::ui {
namespace {

/// Calls glViewport or glScissor, which count the screen's pixels from the bottom left.
void set_gl_rectangle(decltype(&glViewport) function, const Rect& area) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixels = [&](float length) {
    return static_cast<int>(std::lround(length * io.DisplayFramebufferScale.x));
  };
  function(pixels(area.min.x), pixels(io.DisplaySize.y - area.max.y), std::max(pixels(area.size().x), 0),
           std::max(pixels(area.size().y), 0));
}

}  // namespace

void Painter::paint(const Rect& area, Job job) {
  jobs_.emplace_back([this, area, job = std::move(job)](const Rect& clip) {
    set_gl_rectangle(MOTE_GL(glViewport), area);
    set_gl_rectangle(MOTE_GL(glScissor), clip);
    job(renderer_);
  });
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        const ImVec4 clip = command->ClipRect;
        (*static_cast<decltype(jobs_)::value_type*>(command->UserCallbackData))({{clip.x, clip.y}, {clip.z, clip.w}});
        set_gl_rectangle(MOTE_GL(glViewport), {{}, vec(ImGui::GetIO().DisplaySize)});
      },
      &jobs_.back());
}

void Painter::paint(const Rect& area, TextureRef picture) {
  const float texels_per_pixel = std::max(static_cast<float>(picture->width()) / area.size().x,
                                          static_cast<float>(picture->height()) / area.size().y);
  paint(area, [picture = std::move(picture), view = area.size() * texels_per_pixel](GlRenderer& renderer) {
    draw_picture(renderer, picture, {.size = view});
  });
}

void clear_window(ImU32 color) {
  const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color);
  MOTE_GL(glClearColor)(channels.x, channels.y, channels.z, channels.w);
  MOTE_GL(glClear)(GL_COLOR_BUFFER_BIT);
}

void draw_picture(GlRenderer& renderer, const TextureRef& picture, const Camera& camera) {
  const auto height = static_cast<float>(picture->height());
  const Material material = material_of({.texture = picture, .aspect = static_cast<float>(picture->width()) / height});
  const Quad quad{.center = {}, .size = 1, .rotation = 0, .color = {255, 255, 255, 255}};
  const Run run{.material = &material, .quads = {&quad, 1}, .size_unit = height};
  renderer.draw({.runs = {&run, 1}}, camera);
}

}  // namespace mote::editor::ui
