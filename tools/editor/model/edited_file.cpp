#include "editor/model/edited_file.hpp"

#include <algorithm>
#include <array>
#include <mote/check.hpp>
#include <mote/files.hpp>
#include <mote/parameters.hpp>
#include <tuple>
#include <utility>

#include "editor/model/starters.hpp"

namespace mote::editor {
namespace {

/// `loaded`, with the very textures of `known` wherever they are equal, so that only real changes show.
EffectDef with_textures_of(const EffectDef& known, EffectDef loaded) {
  const auto reuse = [](TextureRef& picture, const TextureRef& old) {
    if (picture && old && *picture == *old) picture = old;
  };
  for (std::size_t index = 0; index < std::min(known.emitters.size(), loaded.emitters.size()); ++index) {
    reuse(loaded.emitters[index].sprite.texture, known.emitters[index].sprite.texture);
    reuse(loaded.emitters[index].shape.mask, known.emitters[index].shape.mask);
  }
  return loaded;
}

tl::unexpected<Diagnostic> no_file_yet() {
  return failure(Problem::file_access, "", "this effect has no file yet; use Save as");
}

Result<void> set_y_down(Document& document, bool y_down) {
  if (document.is_y_down() == y_down) return {};
  return document.set(std::array{std::string(y_down ? "yCoordFlipped=-1" : "yCoordFlipped=1")});
}

/// Puts defaults in place of a document's bad values, and gives their errors. Refused if more than single values would
/// go.
Result<std::vector<Diagnostic>> reset_bad_values(Document& document) {
  EffectDef readable = document.definition();
  std::vector<Diagnostic> errors = document.check();
  std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::error; });
  for (Diagnostic& error : errors) {
    const Result<Field> field = find_field(readable, error.key);
    if (error.problem != Problem::bad_value || !field || field->parameter().type == ParameterType::list) {
      return tl::make_unexpected(error);
    }
    error.message += "\nSaving replaces it with the value shown here.";
  }
  const Result<void> done = errors.empty() ? Result<void>() : document.apply(readable);
  return done.map([&] { return errors; });
}

}  // namespace

EditedFile::EditedFile(const Effect& effect, std::string name, LoadOptions options)
    : draft_(effect), saved_(effect), name_(std::move(name)), options_(std::move(options)) {
  options_.read_file = nullptr;  // Whatever it came from, it goes to the disk.
}

Result<EditedFile> EditedFile::open(const tools::EffectSource& source, const tools::OpenOptions& open_options) {
  const LoadOptions options = tools::load_options(source, {.assets = open_options.assets});
  std::error_code ignored;
  auto document = Document::open(source.shipped ? source.path : absolute(source.path, ignored), options);
  if (!document) return tl::make_unexpected(document.error());

  Document wanted = *document;
  const Result<void> set = open_options.overrides.empty() ? Result<void>() : wanted.set(open_options.overrides);
  const auto bad_values = set.and_then([&] { return reset_bad_values(wanted); });
  if (!bad_values) return tl::make_unexpected(bad_values.error());
  if (!wanted.effect()) return tl::make_unexpected(wanted.effect().error());

  // The history starts from the file as it is or, if that cannot play, as it has been mended.
  const Document& first = document->effect() ? *document : wanted;
  EditedFile file(*first.effect(), to_utf8(source.path.filename()), options);
  const Result<void> adopted = source.shipped ? Result<void>() : file.adopt(first, "");
  file.known_bytes_ = document->bytes();
  file.bad_values_ = *bad_values;
  return adopted.and_then([&] { return file.replace_draft("--set", wanted.definition()); }).map([&] {
    return std::move(file);
  });
}

EditedFile EditedFile::untitled(std::string name) {
  return {Effect::create({.emitters = {starter_emitter()}}).value(), std::move(name), {}};
}

std::filesystem::path EditedFile::path() const { return document_ ? document_->path() : std::filesystem::path(); }

bool EditedFile::is_modified() const {
  if (document_ && (in_conflict_ || known_bytes_ != document_->bytes())) return true;
  if (draft_.is_turned_over() != saved_turned_over_) return true;
  return draft_.effect() != saved_ && draft_.definition() != saved_.definition();
}

Result<void> EditedFile::save() {
  if (!document_) return no_file_yet();
  if (Result<void> safe = check_disk(); !safe) return safe;
  return with_changes({}).and_then(
      [&](const Document& changed) { return changed.save().and_then([&] { return adopt(changed, "Save"); }); });
}

Result<std::vector<Diagnostic>> EditedFile::save_as(const std::filesystem::path& target, Pictures pictures) {
  std::error_code ignored;
  const std::filesystem::path file = absolute(target, ignored);
  if (const Result<void> safe = file == path() ? check_disk() : Result<void>(); !safe)
    return tl::make_unexpected(safe.error());
  Result<Document> document = with_changes(file);
  // What the old format cannot hold, the new one may.
  if (!document && document.error().problem == Problem::cannot_hold) {
    document = Document::create(draft_.definition(), file, options_);
  }
  if (!document) return tl::make_unexpected(document.error());
  return document->save_as(file, pictures).and_then([&](const std::vector<Diagnostic>& warnings) {
    const Effect whole = draft_.effect();
    return adopt(*document, "Save as").map([&] {
      if (!warnings.empty() && draft_.definition() != whole.definition()) draft_.undo();
      return warnings;
    });
  });
}

bool EditedFile::follow_disk() {
  if (reloader_.poll(unused_world_).empty()) return false;
  const Result<Document> document = open_document(path());
  in_conflict_ = false;
  if (tools::read_if_there(path()) == known_bytes_) return document && take_pictures_of(*document);
  const bool reloaded = document && !is_modified() && adopt(*document, "Reload");
  in_conflict_ = !reloaded;
  return reloaded;
}

Result<void> EditedFile::reload() {
  return open_document(path()).and_then([&](const Document& document) { return adopt(document, "Reload"); });
}

void EditedFile::keep_mine() {
  if (const Result<Document> theirs = open_document(path())) {
    document_ = *theirs;
    bad_values_.clear();
    saved_ = Effect::create(with_textures_of(saved_.definition(), theirs->definition())).value_or(saved_);
  }
  known_bytes_ = tools::read_if_there(path());
  in_conflict_ = false;
}

bool EditedFile::is_y_down() const {
  return document_ && document_->is_y_down() != (draft_.is_turned_over() != saved_turned_over_);
}

Result<void> EditedFile::turn_over() {
  if (!document_) return no_file_yet();
  return with_changes({}).and_then([&](Document turned) {
    return set_y_down(turned, !is_y_down()).and_then([&] {
      return draft_.turn_over("Y points down", with_textures_of(draft_.definition(), turned.definition()));
    });
  });
}

Result<void> EditedFile::restore(EffectDef definition) { return replace_draft("Recover", std::move(definition)); }

std::vector<Diagnostic> EditedFile::diagnostics() const {
  if (!document_) return check_definition(draft_.definition());
  const Result<Document> changed = with_changes({});
  std::vector<Diagnostic> all = changed ? changed->check() : check_definition(draft_.definition());
  if (!changed) all.insert(all.begin(), changed.error());
  all.insert(all.begin(), bad_values_.begin(), bad_values_.end());
  return all;
}

Result<EditedFile::Picture> EditedFile::load_picture(const std::filesystem::path& file) const {
  std::error_code ignored;
  const std::filesystem::path inside = absolute(file, ignored).lexically_relative(path().parent_path());
  const bool is_inside = document_ && !inside.empty() && *inside.begin() != "..";
  return load_texture(file).map([&](TextureRef texture) {
    return Picture{to_utf8(is_inside ? inside.generic_u8string() : file.filename().u8string()), std::move(texture)};
  });
}

Result<Document> EditedFile::open_document(const std::filesystem::path& file) const {
  return Document::open(file, options_).and_then([](const Document& document) {
    return document.effect().map([&](const LoadedEffect&) { return document; });
  });
}

Result<Document> EditedFile::with_changes(const std::filesystem::path& path_if_new) const {
  if (!document_) return Document::create(draft_.definition(), path_if_new, options_);
  Document changed = *document_;
  return set_y_down(changed, is_y_down()).and_then([&] { return changed.apply(draft_.definition()); }).map([&] {
    return changed;
  });
}

Result<void> EditedFile::check_disk() {
  in_conflict_ = tools::read_if_there(path()) != known_bytes_;
  if (!in_conflict_) return {};
  return failure(Problem::file_access, "", "the file has changed on disk; reload it, or keep your version");
}

/// As one whole step.
Result<void> EditedFile::replace_draft(std::string label, EffectDef loaded) {
  draft_.settle();
  Result<void> done = draft_.replace(std::move(label), with_textures_of(draft_.definition(), std::move(loaded)));
  draft_.settle();
  return done;
}

/// Makes the draft what a document says, and that document the version on disk.
Result<void> EditedFile::adopt(Document document, std::string label) {
  if (!document.effect()) return tl::make_unexpected(document.effect().error());
  if (Result<void> done = replace_draft(std::move(label), document.definition()); !done) return done;
  saved_ = draft_.effect();
  saved_turned_over_ = draft_.is_turned_over();
  name_ = to_utf8(document.path().filename());
  known_bytes_ = document.bytes();
  bad_values_.clear();
  in_conflict_ = false;
  reloader_ = Reloader(options_);
  document_ = std::move(document);
  std::ignore = reloader_.watch(path());  // It tells of changes whether or not the file loads.
  return {};
}

/// Swaps the pictures that changed on disk into the draft, wherever it still uses them.
bool EditedFile::take_pictures_of(const Document& document) {
  const EffectDef& before = saved_.definition();
  const EffectDef after = with_textures_of(before, document.definition());
  if (before == after || before.emitters.size() != after.emitters.size()) return false;
  EffectDef next = draft_.definition();
  for (EmitterDef& emitter : next.emitters) {
    for (std::size_t index = 0; index < before.emitters.size(); ++index) {
      const EmitterDef& old = before.emitters[index];
      if (emitter.sprite.texture == old.sprite.texture &&
          emitter.sprite.texture_file_name == old.sprite.texture_file_name) {
        emitter.sprite.texture = after.emitters[index].sprite.texture;
      }
      if (emitter.shape.mask == old.shape.mask && emitter.shape.mask_file_name == old.shape.mask_file_name) {
        emitter.shape.mask = after.emitters[index].shape.mask;
      }
    }
  }
  if (!replace_draft("Reload picture", std::move(next))) return false;
  saved_ = Effect::create(after).value_or(saved_);
  document_ = document;
  return true;
}

}  // namespace mote::editor
