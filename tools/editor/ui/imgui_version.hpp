/// All that differs between the versions of Dear ImGui that we build with, from 1.86 to 1.92.
#pragma once

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <array>

namespace mote::editor::ui {

/// Before 1.92 fonts are bitmaps of one size, which we make as dense as the screen and upload ourselves.
inline constexpr bool kFontsAreBaked = IMGUI_VERSION_NUM < 19200;

inline void upload_fonts([[maybe_unused]] float density) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().FontGlobalScale = 1 / density;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/// Before 1.87 the back end reads the mouse and the modifier keys as they are now, which on a slow machine is well
/// ahead of the events it has been given. This puts them back in step.
class InputAsOfEvents {
 public:
  void note(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION)
      mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
    if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return;
    mouse_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
    for (std::size_t index = 0; index < kButtons.size(); ++index) {
      if (event.button.button == kButtons[index]) down_[index] = event.type == SDL_MOUSEBUTTONDOWN;
    }
  }

  void apply() const {
#if IMGUI_VERSION_NUM < 18700
    ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMousePosValid() || SDL_GetMouseFocus() != nullptr) io.MousePos = mouse_;
    for (std::size_t index = 0; index < down_.size(); ++index) io.MouseDown[index] = down_[index];
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
#endif
  }

 private:
  static constexpr std::array<int, 3> kButtons{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};

  ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
  std::array<bool, kButtons.size()> down_{};
  int modifiers_ = 0;
};

}  // namespace mote::editor::ui
