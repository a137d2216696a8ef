#pragma once

#include <filesystem>
#include <mote/document.hpp>
#include <mote/files.hpp>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/edited_file.hpp"

namespace mote::editor {

/// Unsaved work that an editor left behind.
struct Leftover {
  std::filesystem::path copy;      ///< A plist with its pictures embedded.
  std::filesystem::path original;  ///< Absolute if there was such a file, and otherwise just a name.
};

/// Keeps a copy of unsaved work in a folder, where it outlives a kill or a crash.
class Recovery {
 public:
  explicit Recovery(const std::filesystem::path& folder);

  /// Brings this editor's copy up to date, or removes it if `file` has nothing unsaved.
  [[nodiscard]] Result<void> keep(const EditedFile& file);
  /// Removes this editor's copy.
  void release();

  /// What editors that are no longer running left.
  [[nodiscard]] std::vector<Leftover> leftovers() const;
  /// The original, or a new effect if that no longer opens, with the unsaved work as one step on top.
  /// It is in conflict if the original has changed since that work began.
  [[nodiscard]] Result<EditedFile> recover(const Leftover& leftover, const tools::OpenOptions& options = {});
  static void discard(const Leftover& leftover);

 private:
  std::filesystem::path copy_;
  std::optional<Document> document_;  ///< Changing it is quicker than encoding the pictures again.
  std::optional<Effect> kept_;
  std::string kept_note_;
  std::optional<FileLock> lock_;  ///< Tells other editors that the copy is no leftover.
};

}  // namespace mote::editor
