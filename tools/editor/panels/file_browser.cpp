#include <algorithm>
#include <array>
#include <mote/files.hpp>
#include <mote/parameters.hpp>
#include <tuple>
#include <utility>

#include "editor/panels/dialogs.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {
namespace {

using namespace ui;
namespace fs = std::filesystem;

class FileBrowser {
 public:
  explicit FileBrowser(FileRequest request) : request_(std::move(request)), name_(request_.new_name) {
    enter(request_.folder);
  }

  bool operator()(const Frame& frame) {
    draw_folder();
    const bool double_clicked = draw_entries(frame);
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    if (text_field("name", next_row(), name_, "A name, or a whole path", ImGuiInputTextFlags_AutoSelectAll) &&
        name_ != warned_of_) {
      warning_.clear();
    }
    draw_text(next_row(16), warning_, {.color = kWarning, .font = Font::small});
    const char* verb = !is_saving() ? "Open" : would_replace() ? "Replace" : "Save";
    Rect rest;
    const auto answer = dialog_buttons(frame, std::array{"Cancel", verb}, &rest);
    if (request_.extra) request_.extra(rest);
    return answer == 0 || ((answer == 1 || double_clicked) && accept());
  }

 private:
  struct Entry {
    bool is_file;
    std::string name;
  };

  [[nodiscard]] bool is_saving() const { return !request_.new_name.empty(); }
  [[nodiscard]] bool would_replace() const { return replacing_ && !warning_.empty(); }

  [[nodiscard]] bool has_wanted_extension(const fs::path& path) const {
    return std::ranges::any_of(request_.extensions,
                               [&](const std::string& wanted) { return same_name(wanted, to_utf8(path.extension())); });
  }

  void enter(const fs::path& folder) {
    std::error_code error;
    const fs::path resolved = canonical(folder.empty() ? "." : folder, error);
    fs::directory_iterator next(resolved, error);
    if (error) {
      warn("Cannot open that folder: " + error.message());
      return;
    }
    request_.folder = resolved;
    warning_.clear();
    entries_.clear();
    scroll_to_top_ = true;
    for (; next != fs::directory_iterator(); next.increment(error)) {
      const Entry entry{!next->is_directory(error), to_utf8(next->path().filename())};
      if (!entry.name.starts_with('.') && (!entry.is_file || has_wanted_extension(next->path())))
        entries_.push_back(entry);
    }
    const auto before = [](const Entry& a, const Entry& b) {
      const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
      return a.is_file != b.is_file ? b.is_file
                                    : std::ranges::lexicographical_compare(a.name, b.name, {}, lower, lower);
    };
    std::ranges::sort(entries_, before);
  }

  void warn(std::string warning, bool replacing = false) {
    warning_ = std::move(warning);
    warned_of_ = name_;
    replacing_ = replacing;
  }

  void draw_folder() {
    Rect strip = next_row();
    const fs::path folder = request_.folder;
    if (icon_button(cut_left(strip, px(kControl)), {Icon::up, "The folder above", false, folder.has_relative_path()})) {
      enter(folder.parent_path());
    }
    // The nearest folders matter most, so a long path loses its beginning.
    std::string shown = to_utf8(folder);
    for (std::size_t slash = 0;
         width_of(shown) > strip.size().x - px(16) && (slash = shown.find_first_of("/\\", 4)) != std::string::npos;) {
      shown = "…" + shown.substr(slash);
    }
    draw_text(inset(strip, px(8, 0)), shown, {.color = kLabel});
  }

  /// Says whether a file was double-clicked.
  bool draw_entries(const Frame& frame) {
    bool double_clicked = false;
    std::optional<fs::path> to_enter;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, kChrome);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(5));
    ImGui::BeginChild("entries", {0, std::min(px(320), frame.area.size().y - px(250))});
    if (std::exchange(scroll_to_top_, false)) ImGui::SetScrollY(0);
    next_row(1);
    for (const Entry& entry : entries_) {
      Rect row = inset(next_row(21), px(4, -2));
      if (!ImGui::IsRectVisible(im(row.min), im(row.max))) continue;
      const Scope scope(entry.name);
      const bool clicked = list_row("entry", row, entry.is_file && entry.name == name_);
      // The second click of a double click on a folder must not pick what now lies beneath it.
      if (clicked && ImGui::GetTime() - entered_at_ > ImGui::GetIO().MouseDoubleClickTime) {
        if (entry.is_file) name_ = entry.name;
        if (!entry.is_file) to_enter = request_.folder / from_utf8(entry.name);
        if (name_ != warned_of_) warning_.clear();
      }
      double_clicked |= entry.is_file && entry.name == name_ && ImGui::IsItemHovered() &&
                        ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      draw_icon(entry.is_file ? Icon::file : Icon::folder, cut_left(row, px(30)).center(),
                entry.is_file ? kDim : kAccent);
      draw_text(row, entry.name);
    }
    if (entries_.empty()) paragraph("No files of the right kind here.", kDim, Font::body, 12);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    if (to_enter) {
      enter(*to_enter);
      entered_at_ = ImGui::GetTime();
    }
    return double_clicked;
  }

  bool accept() {
    focus_name_ = true;
    if (name_.empty()) return false;
    std::error_code ignored;
    fs::path path = (request_.folder / from_utf8(name_)).lexically_normal();
    if (is_directory(path, ignored)) {
      name_ = request_.new_name;
      enter(path);
      return false;
    }
    if (is_saving() && !has_wanted_extension(path)) path += request_.extensions.front();
    if (!is_directory(path.parent_path(), ignored)) {
      warn("There is no such folder.");
    } else if (!is_saving() && !exists(path, ignored)) {
      warn("There is no such file.");
    } else if (is_saving() && exists(path, ignored) && !(would_replace() && replaced_ == path)) {
      replaced_ = path;
      warn(to_utf8(path.filename()) + " exists already. Replace it?", true);
    } else {
      request_.done(path);
      return true;
    }
    return false;
  }

  FileRequest request_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string warning_;
  std::string warned_of_;  ///< The name that the warning is about.
  fs::path replaced_;
  bool replacing_ = false;
  bool focus_name_ = true;
  bool scroll_to_top_ = false;
  double entered_at_ = 0;
};

}  // namespace

Dialog file_browser(FileRequest request) {
  std::string title = request.title;
  return {.title = std::move(title), .width = 640, .body = FileBrowser(std::move(request))};
}

}  // namespace mote::editor
