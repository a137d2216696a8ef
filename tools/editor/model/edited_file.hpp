#pragma once

#include <filesystem>
#include <map>
#include <mote/document.hpp>
#include <mote/reloader.hpp>
#include <optional>
#include <string>
#include <vector>

#include "common/effect_source.hpp"
#include "editor/model/draft.hpp"

namespace mote::editor {

/// The version of a file that unsaved work was made on.
struct BaseVersion {
  std::string bytes{};
  std::vector<std::string> pictures{};  ///< The names of those that the work has left as the file had them.
  /// The files that the work has taken pictures from, by the picture's place in `pictures_of`.
  std::map<std::size_t, std::filesystem::path> chosen{};

  friend bool operator==(const BaseVersion&, const BaseVersion&) = default;
};

/// A Save As that has been worked out, so that the user can be asked before anything is written.
struct PlannedSave {
  Document document;
  std::vector<Diagnostic> warnings;  ///< What the new file would lose, or other programs would show differently.
  ReplaceCheck check;                ///< Passes only what was at the path when the plan was made.
};

/// A Draft, and the file that it came from and goes back to.
class EditedFile {
 public:
  /// A shipped effect opens as a copy that has no file yet. The overrides become the first unsaved change.
  /// A bad value opens as its default, which is unsaved work too, and is among the `diagnostics` until it is saved.
  [[nodiscard]] static Result<EditedFile> open(const tools::EffectSource& source,
                                               const tools::OpenOptions& options = {});
  /// A new effect with one emitter, and no file yet.
  [[nodiscard]] static EditedFile untitled(std::string name = "untitled.plist", const tools::OpenOptions& options = {});

  [[nodiscard]] Draft& draft() { return draft_; }
  [[nodiscard]] const Draft& draft() const { return draft_; }
  /// The file's name, or the one to suggest for it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Absolute; empty until there is a file.
  [[nodiscard]] std::filesystem::path path() const;
  /// Whether closing would lose anything.
  [[nodiscard]] bool is_modified() const;

  /// Rewrites only the values that changed, and gives the picture files that it had to add. The file then plays what
  /// the draft shows. Refused while there is no file, or while `is_in_conflict`.
  [[nodiscard]] Result<std::vector<std::filesystem::path>> save();
  /// Writes nothing.
  [[nodiscard]] Result<PlannedSave> plan_save_as(const std::filesystem::path& path, Pictures pictures = Pictures::keep);
  /// As `save`. The draft becomes what the new file holds, and undo brings back what that could not.
  [[nodiscard]] Result<std::vector<std::filesystem::path>> save_as(const PlannedSave& plan);

  /// Call each frame. Takes in changes to the file and its pictures, as a step that can be undone, and says whether
  /// it did. A change to the file that would replace unsaved work, or does not load, is a conflict instead.
  bool follow_disk();
  [[nodiscard]] bool is_in_conflict() const { return in_conflict_; }
  /// Ends a conflict in favour of the disk.
  [[nodiscard]] Result<void> reload();
  /// Ends a conflict in favour of the draft, which the next save writes over the other version.
  void keep_mine();

  /// Whether the file's numbers are for a y-down screen, as it would be saved now. False while there is no file.
  [[nodiscard]] bool is_y_down() const;
  /// Changes the file's `yCoordFlipped` and keeps its other numbers, which mirrors the effect. Needs a file.
  [[nodiscard]] Result<void> turn_over();

  [[nodiscard]] BaseVersion base_version() const;
  /// Makes the draft work that was left unsaved, as one step. If the file has changed since `base`, that is a conflict.
  /// Pictures that the work did not touch are taken as they are now.
  [[nodiscard]] Result<void> restore(EffectDef work, const BaseVersion& base);

  /// About the file as it would be saved now.
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

  /// Loads a picture, and gives the name by which the file should know it.
  struct Picture {
    std::string name;
    TextureRef texture;
    bool is_copy = false;  ///< The file could not find it by any name, so it would be saved with a copy.
  };
  [[nodiscard]] Result<Picture> load_picture(const std::filesystem::path& path);

 private:
  EditedFile(const Effect& effect, std::string name, LoadOptions options);

  [[nodiscard]] Result<Document> open_document(const std::filesystem::path& path) const;
  [[nodiscard]] Result<Document> with_changes() const;
  [[nodiscard]] Result<Converted> as_plist() const;
  [[nodiscard]] Result<Converted> as_first_file(const std::filesystem::path& path) const;
  [[nodiscard]] ReplaceCheck spare_changes() const;
  Result<std::vector<std::filesystem::path>> write(const Document& document, const ReplaceCheck& check,
                                                   std::string label);
  [[nodiscard]] Result<void> check_disk();
  Result<void> replace_draft(std::string label, EffectDef loaded);
  Result<void> adopt(Document document, std::string label);
  void take_changed_choices();
  enum class IfGone : std::uint8_t { keep, drop };
  bool take_changed_pictures(IfGone if_gone);

  Draft draft_;
  Effect saved_;
  std::string name_;
  LoadOptions options_;
  std::optional<Document> document_;        ///< The last good version on disk.
  std::optional<std::string> known_bytes_;  ///< What is on disk, as far as the user has accepted it.
  std::vector<Diagnostic> bad_values_;      ///< The errors of the file on disk, which `document_` has mended.
  bool saved_turned_over_ = false;          ///< What the draft said of that when it last agreed with `document_`.
  bool in_conflict_ = false;
  std::vector<PictureFile> chosen_;  ///< Pictures loaded since the last save, but for those taken as copies.
  Reloader reloader_;
  World unused_world_;  ///< A Reloader needs one; the stage takes changes from the draft.
};

}  // namespace mote::editor
