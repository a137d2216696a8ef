#include "editor/ui/window.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <chrono>
#include <mote/files.hpp>
#include <thread>
#include <utility>

#include "editor/ui/imgui_version.hpp"
#include "editor/ui/theme.hpp"
#include "export/gl_calls.hpp"

namespace mote::editor::ui {
namespace {

constexpr Vec2 kWindowSize{1280, 720};
constexpr Vec2 kLeastWindowSize{1000, 560};
constexpr std::array<int, 8> kKeysThatRepeat{SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN, 'z', 'y', '=', '-'};
constexpr int kIdleMilliseconds = 100;
constexpr int kFramesToSettle = 3;  // A click or a shortcut opens a popup or a text field over this many frames.

/// Where the system does not scale windows by itself, the screen's dots per inch say how much to.
float scale_of_screen(std::string_view driver, const SDL_Rect& screen) {
  if (driver == "cocoa" || driver == "wayland") return 1;
  float dots_per_inch = 0;
  // A remote or virtual screen has no size in inches.
  if (SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr) != 0) return screen.h >= 2000 ? 2 : 1;
  const float largest =
      std::min(static_cast<float>(screen.w) / kWindowSize.x, static_cast<float>(screen.h) / kWindowSize.y);
  return std::max(std::min(std::round(dots_per_inch / 96 * 4), std::floor(largest * 4)) / 4, 1.f);
}

Keys keys_of(const SDL_Keysym& key) {
  // Where the keyboard has no Latin letters, shortcuts go by their places.
  const bool is_other_letter =
      key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  return {is_other_letter ? 'a' + (key.scancode - SDL_SCANCODE_A) : key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
          (key.mod & KMOD_SHIFT) != 0};
}

/// ImGui sees one state of the input in each frame, so a click or a key needs a frame to itself, however slow that is.
/// Plain typing does not, and so keeps up.
bool needs_own_frame(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN) return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  const Keys keys = keys_of(event.key.keysym);
  const bool is_modifier = keys.key >= SDLK_LCTRL && keys.key <= SDLK_RGUI;
  const bool is_typing = ImGui::GetIO().WantTextInput && !keys.ctrl && keys.key >= ' ' && keys.key <= '~';
  return event.key.repeat == 0 && !is_modifier && !is_typing;
}

/// Escape closes the menus and dropdowns that are open, and then means nothing else.
void close_popups_on_escape(Frame& frame) {
  const int open = ImGui::GetCurrentContext()->OpenPopupStack.Size;
  if (frame.pressed != Keys{SDLK_ESCAPE} || ImGui::IsAnyItemActive() || open == 0) return;
  ImGui::ClosePopupsExceptModals();
  if (ImGui::GetCurrentContext()->OpenPopupStack.Size < open) frame.pressed.reset();
}

tl::unexpected<Diagnostic> no_window() {
  return failure(Problem::graphics, "", std::string("cannot open a window with OpenGL 3.3: ") + SDL_GetError());
}

}  // namespace

struct Window::Parts {
  using Clock = std::chrono::steady_clock;

  Parts() = default;
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    if (context != nullptr) SDL_GL_MakeCurrent(window, context);
    if (painter) {
      painter.reset();
      ImGui_ImplOpenGL3_Shutdown();
      ImGui_ImplSDL2_Shutdown();
      ImGui::DestroyContext();
    }
    if (context != nullptr) tools::delete_current_context();
    if (window != nullptr) SDL_DestroyWindow(window);
    SDL_Quit();
  }

  void take_events(Frame& frame) {
    SDL_PumpEvents();
    SDL_Event event;
    for (bool first = true; SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
         first = false) {
      const bool alone = needs_own_frame(event);
      if (alone && !first) break;
      if ((alone || event.type == SDL_KEYDOWN) && frames_since_click < kFramesToSettle) break;
      SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
      take(event, frame);
      if (alone) break;
    }
  }

  void take(const SDL_Event& event, Frame& frame) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    input.note(event);
    frames_since_event = 0;
    if (event.type == SDL_MOUSEBUTTONUP) frames_since_click = 0;
    if (event.type == SDL_QUIT) frame.close = true;
    if (event.type == SDL_KEYDOWN) {
      const Keys keys = keys_of(event.key.keysym);
      if (event.key.repeat == 0 || std::ranges::count(kKeysThatRepeat, keys.key) > 0) frame.pressed = keys;
      const bool moves_focus = keys.key == SDLK_TAB || keys.key == SDLK_RETURN || (keys.ctrl && keys.key <= '~');
      if (moves_focus && event.key.repeat == 0) frames_since_click = 0;
    }
    if (event.type == SDL_DROPFILE) frame.dropped.push_back(from_utf8(event.drop.file));
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
  }

  SDL_Window* window = nullptr;
  SDL_GLContext context = nullptr;
  std::optional<Painter> painter;
  Toolkit toolkit;
  InputAsOfEvents input;
  ImGuiID active_control = 0;
  bool gesture_ended = true;
  int frames_since_click = kFramesToSettle;
  int frames_since_event = 0;
  Clock::duration refresh_period{};
  Clock::time_point last_frame = Clock::now();
};

Window::Window(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Window::Window(Window&&) noexcept = default;
Window::~Window() = default;

Result<Window> Window::open(float scale) {
  auto parts = std::make_unique<Parts>();
  SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "system");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  const std::string_view driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
  if (driver == "offscreen" || driver == "dummy") {
    return failure(Problem::graphics, "",
                   "there is no display to open a window on; `mote render FILE -o OUT.png` draws without one");
  }

  SDL_Rect screen{};
  SDL_GetDisplayUsableBounds(0, &screen);
  parts->toolkit.scale = scale > 0 ? scale : scale_of_screen(driver, screen);
  const auto fitted = [&](float length, int room) {
    return std::min(static_cast<int>(length * parts->toolkit.scale), room);
  };
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  parts->window = SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   fitted(kWindowSize.x, screen.w), fitted(kWindowSize.y, screen.h),
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (parts->window == nullptr) return no_window();
  SDL_SetWindowMinimumSize(parts->window, fitted(kLeastWindowSize.x, screen.w), fitted(kLeastWindowSize.y, screen.h));
  parts->context = SDL_GL_CreateContext(parts->window);
  if (parts->context == nullptr) return no_window();
  SDL_GL_SetSwapInterval(1);
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(0, &mode);
  // A little short, so that it holds back only where the swap does not wait.
  parts->refresh_period = std::chrono::microseconds(950'000 / std::max(mode.refresh_rate, 60));

  Result<GlRenderer> renderer = GlRenderer::create(SDL_GL_GetProcAddress);
  if (!renderer) return tl::make_unexpected(renderer.error());
  parts->painter.emplace(std::move(*renderer));
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().UserData = &parts->toolkit;
  ImGui_ImplSDL2_InitForOpenGL(parts->window, parts->context);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  apply_theme();
  return Window(std::move(parts));
}

Frame Window::begin_frame(bool animated) {
  Parts& parts = *parts_;
  const bool hidden = (SDL_GetWindowFlags(parts.window) & SDL_WINDOW_MINIMIZED) != 0;
  if ((hidden || !animated) && parts.frames_since_event > kFramesToSettle)
    SDL_WaitEventTimeout(nullptr, kIdleMilliseconds);
  std::this_thread::sleep_until(parts.last_frame + parts.refresh_period);

  Frame frame;
  const auto now = Parts::Clock::now();
  frame.seconds = std::chrono::duration<float>(now - std::exchange(parts.last_frame, now)).count();
  parts.frames_since_click = std::min(parts.frames_since_click + 1, kFramesToSettle);
  parts.frames_since_event = std::min(parts.frames_since_event, kFramesToSettle) + 1;
  parts.take_events(frame);

  SDL_GL_MakeCurrent(parts.window, parts.context);
  ImGui_ImplSDL2_NewFrame();
  parts.input.apply();
  const ImGuiIO& io = ImGui::GetIO();
  ImGui_ImplOpenGL3_NewFrame();
  parts.toolkit.fonts.update(parts.toolkit.scale, io.DisplayFramebufferScale.x);
  ImGui::NewFrame();
  close_popups_on_escape(frame);
  parts.toolkit.mouse_rested = vec(io.MouseDelta) == Vec2{} ? parts.toolkit.mouse_rested + frame.seconds : 0;
  if (frame.pressed || ImGui::IsAnyMouseDown()) parts.toolkit.mouse_rested = -1;
  frame.area = {{}, vec(io.DisplaySize)};
  return frame;
}

void Window::end_frame() {
  const ImGuiID before = std::exchange(parts_->active_control, ImGui::GetActiveID());
  parts_->gesture_ended = parts_->active_control == 0 || (before != 0 && before != parts_->active_control);
  ImGui::Render();
  clear_window(kLine);  // It shows between the panels.
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  parts_->painter->clear();
  SDL_GL_SwapWindow(parts_->window);
}

bool Window::gesture_ended() const { return parts_->gesture_ended; }

Painter& Window::painter() { return *parts_->painter; }

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(parts_->window)) SDL_SetWindowTitle(parts_->window, title.c_str());
}

}  // namespace mote::editor::ui
