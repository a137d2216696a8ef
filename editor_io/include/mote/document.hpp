/// An effect file that can be read by key, changed without disturbing its other bytes, converted and saved.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mote/files.hpp>
#include <mote/load.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

namespace io {
struct Source;
}

enum class Format : std::uint8_t { plist, binary_plist, pex, json, felgo_json };

/// What a new file with this name's extension would be: plist, pex or json.
[[nodiscard]] std::optional<Format> format_for(const std::filesystem::path& path);

/// Where a saved file's pictures go.
enum class Pictures : std::uint8_t {
  keep,     ///< Where they are, if they can be. Others go into a plist, and beside a pex or JSON file.
  embed,    ///< Into the file.
  extract,  ///< Beside the file. A different picture of the same name is never overwritten.
};

/// Which of the two counts, where an emitter has one of the document's own textures and a file name that finds another.
enum class PictureBy : std::uint8_t {
  name,     ///< So changing only the name changes the picture.
  texture,  ///< So the file plays exactly what it is given, under another name if need be.
};

/// A picture that a document takes from a file of its own.
struct PictureFile {
  TextureRef texture;
  std::filesystem::path path;
  bool is_new = false;  ///< It is not on the disk until the document is saved.
};

struct Converted;

/// A value as the file spells it, under its full path.
struct Setting {
  std::string key;
  std::string value;

  friend bool operator==(const Setting&, const Setting&) = default;
};

/// Cheap to copy, so a copy serves as an undo step. A call that fails changes nothing.
class Document {
 public:
  /// Needs only a well-formed effect file. Bad values show in `effect`, so that `set` can mend them.
  /// `options.overrides` are not applied; use `set`.
  [[nodiscard]] static Result<Document> open(const std::filesystem::path& path, const LoadOptions& options = {});
  /// The same from bytes that belong at `path`.
  [[nodiscard]] static Result<Document> parse(std::string bytes, const std::filesystem::path& path = {},
                                              const LoadOptions& options = {});
  /// A new XML plist that belongs at `path`. Nothing is written until `save`.
  [[nodiscard]] static Result<Document> create(const EffectDef& definition, const std::filesystem::path& path = {},
                                               const LoadOptions& options = {});

  [[nodiscard]] const std::filesystem::path& path() const;
  [[nodiscard]] Format format() const;
  /// Whether the file's numbers are for a y-down screen, as its `yCoordFlipped` or else its format says.
  [[nodiscard]] bool is_y_down() const;
  /// What `save` would write.
  [[nodiscard]] const std::string& bytes() const;
  /// What loading those bytes gives. Its definition is y-up, whichever way the file is.
  [[nodiscard]] const Result<LoadedEffect>& effect() const;
  /// The effect's definition. If it does not load, as much as can be read, with defaults in place of bad values.
  [[nodiscard]] const EffectDef& definition() const;
  [[nodiscard]] std::vector<PictureFile> picture_files() const;
  /// Every error, warning and note about the file and its effect, in the order of its lines.
  [[nodiscard]] std::vector<Diagnostic> check() const;

  /// The file's own value at a path such as `forces[0].strength`, or the default if it has none. A list or an entry
  /// gives all the values in it, and the empty path those of the whole file, but for embedded pictures and keys that no
  /// path can name.
  [[nodiscard]] Result<std::vector<Setting>> get(std::string_view path = {}) const;
  /// Each assignment is `path=value`, in the file's own values. An index one past a list's end adds an entry.
  [[nodiscard]] Result<void> set(std::span<const std::string> assignments);
  /// Makes the file say `definition`, rewriting only the values that differ. Entries of lists keep their unknown keys
  /// and comments wherever they move. A new picture that its file name does not find goes into a plist, or beside a pex
  /// or JSON file when that is saved, and is renamed if the name finds another. So base the next change on `effect()`.
  /// A pex file cannot take lists (Problem::cannot_hold); `save_as` a plist first.
  [[nodiscard]] Result<void> apply(const EffectDef& definition, PictureBy by = PictureBy::name);

  /// Writes the file as `write_file` does, and its new pictures. To spare a change that another program has made
  /// since `open`, pass `replace_only` the bytes that it had then.
  [[nodiscard]] Result<void> save(const ReplaceCheck& check = {}) const;
  /// The effect as a file at `path`, in the format of its extension. Nothing is written until that is saved.
  /// A text file that keeps its format keeps its layout too, unless it is a plist with junk or miscased keys. A plist
  /// turns y-up. To embed or extract in place, name the document's own path.
  [[nodiscard]] Result<Converted> converted(const std::filesystem::path& path,
                                            Pictures pictures = Pictures::keep) const;
  /// Saves what `converted` gives over any file at `path`, becomes that file, and gives the warnings.
  [[nodiscard]] Result<std::vector<Diagnostic>> save_as(const std::filesystem::path& path,
                                                        Pictures pictures = Pictures::keep);

 private:
  explicit Document(std::shared_ptr<const io::Source> source) : source_(std::move(source)) {}

  std::shared_ptr<const io::Source> source_;
};

struct Converted {
  Document document;
  /// A warning for each thing left out, and notes on what the format's other players would show differently.
  std::vector<Diagnostic> warnings;
};

}  // namespace mote
