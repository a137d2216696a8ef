#include "editor/panels/dialogs.hpp"

#include <SDL_keycode.h>

#include <algorithm>
#include <array>
#include <utility>

#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;

class ExportSettings {
 public:
  using Done = std::function<void(const tools::ExportOptions&, const char*)>;
  ExportSettings(float moment, Done done) : moment_(moment), done_(std::move(done)) {}

  bool operator()(const Frame& frame) {
    const std::array<std::string, 4> kinds{"WebP", "GIF", "Sprite sheet", "Still"};
    kind_ = static_cast<Kind>(
        segments(next_row(), kinds, static_cast<std::size_t>(kind_)).value_or(static_cast<std::size_t>(kind_)));
    next_row(2);
    number_pair("Frame size", size_, {.unit = "px"}, {16, 4096});
    if (kind_ == Kind::sheet) number_pair("Columns, rows", grid_, {}, {1, 64});
    if (kind_ == Kind::still) {
      adjust_number("moment", labelled("Moment"), moment_, {.unit = "s"}, {0, 3600}, 0.01);
    } else {
      adjust_number("length", labelled("Length"), length_, {.unit = "s", .meaning = length_ == 0 ? "Automatic" : ""},
                    {0, 60}, 0.01);
      if (kind_ != Kind::sheet) adjust_number("fps", labelled("Frames a second"), fps_, {}, {1, 60}, 1);
      if (toggle("seamless", labelled("Seamless loop"), seamless_)) seamless_ = !seamless_;
    }
    if (kind_ != Kind::gif && toggle("transparent", labelled("Transparent"), transparent_))
      transparent_ = !transparent_;

    Frame keys = frame;
    if (ImGui::GetIO().WantTextInput) keys.pressed.reset();
    const auto answer = dialog_buttons(keys, std::array{"Cancel", "Export…"});
    if (answer == 1) done_(options(), kind_ == Kind::webp ? ".webp" : kind_ == Kind::gif ? ".gif" : ".png");
    return answer.has_value();
  }

 private:
  enum class Kind : std::uint8_t { webp, gif, sheet, still };

  static Rect labelled(const char* label) {
    Rect strip = next_row();
    draw_text(cut_left(strip, px(140)), label, {.color = kLabel});
    return strip;
  }

  static void number_pair(const char* label, std::array<double, 2>& pair, const NumberField& look, Range allowed) {
    const Scope scope{std::string_view(label)};
    const Rect area = labelled(label);
    adjust_number("first", column(area, 0, 2), pair[0], look, allowed, 1);
    adjust_number("second", column(area, 1, 2), pair[1], look, allowed, 1);
  }

  [[nodiscard]] tools::ExportOptions options() const {
    const auto extent = [](std::array<double, 2> pair) {
      return tools::Extent{static_cast<int>(pair[0]), static_cast<int>(pair[1])};
    };
    tools::ExportOptions options{.size = extent(size_), .fps = static_cast<float>(fps_)};
    options.seamless = seamless_ && kind_ != Kind::still;
    if (kind_ == Kind::still || length_ > 0)
      options.time = static_cast<float>(kind_ == Kind::still ? moment_ : length_);
    if (kind_ == Kind::sheet) options.sheet = extent(grid_);
    if (!transparent_) options.background = Color{0, 0, 0, 1};
    return options;
  }

  Kind kind_ = Kind::webp;
  std::array<double, 2> size_{256, 256};
  std::array<double, 2> grid_{4, 4};
  double moment_;
  double length_ = 0;
  double fps_ = tools::ExportOptions{}.fps;
  bool seamless_ = true;
  bool transparent_ = true;
  Done done_;
};

}  // namespace

void draw_dialog(std::optional<Dialog>& dialog, const Frame& frame) {
  if (dialog && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  if (!ImGui::IsPopupOpen("dialog")) return;
  ImGui::SetNextWindowPos(im(frame.area.center()), ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({dialog ? px(dialog->width) : 1, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(px(20, 16)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(9));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_PopupBg, kPanel);
  const bool open = ImGui::BeginPopupModal("dialog", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
  if (!open) return;
  if (dialog) {
    const Scope scope(dialog->title);
    draw_text(next_row(), dialog->title, {.font = Font::strong});
    if (dialog->body(frame)) dialog.reset();
  }
  if (!dialog) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

std::optional<std::size_t> dialog_buttons(const Frame& frame, std::span<const char* const> labels, Rect* rest) {
  next_row(4);
  Rect strip = next_row(30);
  std::optional<std::size_t> chosen;
  if (frame.pressed == Keys{SDLK_ESCAPE}) chosen = 0;
  if (frame.pressed == Keys{SDLK_RETURN} || frame.pressed == Keys{SDLK_KP_ENTER}) chosen = labels.size() - 1;
  for (std::size_t index = labels.size(); index-- > 0;) {
    const Emphasis emphasis = index + 1 == labels.size() ? Emphasis::primary : Emphasis::normal;
    if (button(cut_right(strip, std::max(button_width(labels[index]), px(84))), labels[index], emphasis))
      chosen = index;
    cut_right(strip, px(8));
  }
  if (rest != nullptr) *rest = inset(strip, px(0, 2));
  return chosen;
}

Dialog question(std::string title, std::string text, std::vector<Answer> answers) {
  return {.title = std::move(title),
          .body = [text = std::move(text), answers = std::move(answers)](const Frame& frame) {
            paragraph(text);
            std::vector<const char*> labels(answers.size());
            std::ranges::transform(answers, labels.begin(), &Answer::label);
            const std::optional<std::size_t> chosen = dialog_buttons(frame, labels);
            if (chosen && answers[*chosen].run) answers[*chosen].run();
            return chosen.has_value();
          }};
}

Dialog export_settings(float moment, std::function<void(const tools::ExportOptions&, const char*)> done) {
  return {.title = "Export", .width = 400, .body = ExportSettings(moment, std::move(done))};
}

Dialog shortcut_sheet(std::span<const Command> commands) {
  std::vector<std::pair<std::string, std::string>> lines{
      {"Move the emitter", "Drag the stage"},
      {"Pan", "Right-drag"},
      {"Zoom", "Wheel"},
      {"Change a number", "Drag it"},
      {"Change it finely", "Shift+drag"},
      {"Type a number", "Click it"},
  };
  for (const Command& command : commands) {
    if (command.keys.key == 0 || command.label.empty()) continue;
    lines.emplace_back(command.label.substr(0, command.label.find(':')), name_of(command.keys));
  }
  return {.title = "Shortcuts", .width = 860, .body = [lines](const Frame& frame) {
            constexpr std::size_t kColumns = 3;
            const std::size_t rows = (lines.size() + kColumns - 1) / kColumns;
            for (std::size_t row = 0; row < rows; ++row) {
              const Rect strip = inset(next_row(20), px(-14, 0));
              for (std::size_t index = row; index < lines.size(); index += rows) {
                const Rect cell = inset(column(strip, index / rows, kColumns), px(14, 0));
                draw_text(cell, lines[index].first, {.color = kLabel});
                draw_text(cell, lines[index].second, {.font = Font::small, .align = 1});
              }
            }
            return dialog_buttons(frame, std::array{"Close"}).has_value();
          }};
}

}  // namespace mote::editor
