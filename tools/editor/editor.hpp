#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "editor/model/edited_file.hpp"
#include "editor/model/recovery.hpp"
#include "editor/panels/dialogs.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/panels/sidebar.hpp"
#include "editor/stage/gallery.hpp"
#include "editor/stage/stage.hpp"

namespace mote::editor {

/// The window of `mote edit`. Its layout is in editor.cpp, and its dealings with files in editor_files.cpp.
class Editor {
 public:
  /// Without a file it starts in the gallery.
  Editor(ui::Window& window, std::optional<EditedFile> file, tools::OpenOptions options, Recovery recovery);
  void run();

 private:
  using Action = std::function<void()>;
  struct Menu {
    const char* title;
    std::vector<ui::Command> commands;
  };

  /// What is drawn must live until its frame ends, so whatever replaces a file or a dialog waits for the next.
  void later(Action action) { queue_.push_back(std::move(action)); }
  void show(Dialog dialog);
  [[nodiscard]] bool is_editing() const { return file_ && !in_gallery_; }

  void keep_up(float seconds);
  void draw(const ui::Frame& frame);
  [[nodiscard]] std::vector<Menu> menus();
  [[nodiscard]] std::vector<ui::Command> file_commands();
  [[nodiscard]] std::vector<ui::Command> edit_commands();
  void draw_top_bar(Rect area, const std::vector<Menu>& menus);
  void draw_gallery(Rect area, const ui::Frame& frame);
  void draw_workspace(Rect area, const ui::Frame& frame);
  void draw_banners(Rect& area);

  /// Runs `next` once there are no unsaved changes, or the user has given them up.
  void after_asking(Action next);
  void edit(EditedFile file);
  void open(const tools::EffectSource& source);
  void browse_to_open();
  void take_dropped(const std::filesystem::path& path);
  void save(const Action& then = {});
  void save_as(const Action& then = {});
  void save_to(const std::filesystem::path& path, Pictures pictures, const Action& then);
  void finish_save(const Result<std::vector<std::filesystem::path>>& saved, const Action& then);
  void browse_for_image(std::string title, std::function<void(const std::filesystem::path&)> done);
  void use_picture(const std::filesystem::path& path, PictureUse use);
  void use_backdrop(const std::filesystem::path& path);
  void ask_to_export();
  void export_to(const std::filesystem::path& path, const tools::ExportOptions& options);
  void recover(const Leftover& leftover);

  ui::Window& window_;
  tools::OpenOptions options_;
  Recovery recovery_;
  std::vector<Leftover> leftovers_;
  float seconds_since_copy_ = 0;
  std::optional<EditedFile> file_;
  std::filesystem::path folder_;  ///< Where the file browser starts.

  Gallery gallery_;
  std::optional<Stage> stage_;
  Sidebar sidebar_;
  Inspector inspector_;
  Toast toast_;
  std::optional<Dialog> dialog_;
  std::vector<Action> queue_;
  bool in_gallery_ = true;
  bool showing_guides_ = true;
  bool closed_ = false;
};

}  // namespace mote::editor
