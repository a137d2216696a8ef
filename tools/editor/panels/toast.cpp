#include "editor/panels/toast.hpp"

#include <algorithm>
#include <utility>

#include "editor/ui/widgets.hpp"

namespace mote::editor {

using namespace ui;

void Toast::say(std::string text, Severity severity) {
  text_ = std::move(text);
  severity_ = severity;
  seconds_left_ = severity == Severity::note ? 2.5f : 9;
}

void Toast::fail(const Diagnostic& error) {
  // The colour says that it is an error.
  std::string text = to_string(error);
  constexpr std::string_view kWord = "error: ";
  if (error.path.empty() && text.starts_with(kWord)) text.erase(0, kWord.size());
  say(std::move(text), Severity::error);
}

void Toast::draw(const Rect& area, float seconds) {
  seconds_left_ -= std::min(seconds, 0.25f);
  if (seconds_left_ <= 0) text_.clear();
  if (text_.empty()) return;
  ImGui::SetNextWindowPos({area.center().x, area.max.y - px(16)}, ImGuiCond_Always, {0.5f, 1});
  ImGui::SetNextWindowSize({std::min({width_of(text_) + px(52), px(620), area.size().x - px(24)}), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(7));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, kField);
  ImGui::Begin("toast", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  const bool fine = severity_ == Severity::note;
  draw_icon(fine ? Icon::tick : Icon::alert, vec(ImGui::GetCursorScreenPos()) + px(8, 8),
            fine ? kGreen : ink_for(severity_));
  paragraph(text_, kText, Font::body, 24);
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
}

}  // namespace mote::editor
