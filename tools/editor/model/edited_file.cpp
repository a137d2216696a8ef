#include "editor/model/edited_file.hpp"

#include <algorithm>
#include <array>
#include <mote/check.hpp>
#include <mote/files.hpp>
#include <mote/parameters.hpp>
#include <tuple>
#include <utility>

#include "editor/model/pictures.hpp"
#include "editor/model/starters.hpp"

namespace mote::editor {
namespace {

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

bool has_name_of(const PictureRef& picture, const std::filesystem::path& file) {
  return from_utf8(picture.name).filename() == file.filename();
}

bool is_from(const PictureRef& picture, const PictureFile& file) {
  return picture.texture == file.texture && has_name_of(picture, file.path);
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

EditedFile EditedFile::untitled(std::string name, const tools::OpenOptions& options) {
  return {Effect::create({.emitters = {starter_emitter()}}).value(),
          std::move(name),
          {.asset_root = from_utf8(options.assets)}};
}

std::filesystem::path EditedFile::path() const { return document_ ? document_->path() : std::filesystem::path(); }

bool EditedFile::is_modified() const {
  if (document_ && (in_conflict_ || known_bytes_ != document_->bytes())) return true;
  if (draft_.is_turned_over() != saved_turned_over_) return true;
  return draft_.effect() != saved_ && draft_.definition() != saved_.definition();
}

Result<std::vector<std::filesystem::path>> EditedFile::save() {
  if (!document_) return no_file_yet();
  if (Result<void> safe = check_disk(); !safe) return tl::make_unexpected(safe.error());
  take_changed_choices();
  take_changed_pictures(IfGone::keep);
  return with_changes().and_then([&](const Document& changed) { return write(changed, spare_changes(), "Save"); });
}

Result<PlannedSave> EditedFile::plan_save_as(const std::filesystem::path& target, Pictures pictures) {
  std::error_code ignored;
  const std::filesystem::path file = absolute(target, ignored);
  const bool is_own = file == path() || is_same_file(file, path());
  if (const Result<void> safe = is_own ? check_disk() : Result<void>(); !safe) return tl::make_unexpected(safe.error());
  const std::optional<std::string> there = tools::read_if_there(file);
  const ReplaceCheck check = is_own ? spare_changes() : there ? replace_only(*there) : never_replace;
  take_changed_choices();
  take_changed_pictures(IfGone::keep);

  Result<Converted> whole =
      !document_ ? as_first_file(file)
                 : with_changes().map([](Document&& changed) { return Converted{std::move(changed), {}}; });
  // What the old format cannot hold, the new one may.
  if (!whole && whole.error().problem == Problem::cannot_hold) whole = as_plist();
  if (!whole) return tl::make_unexpected(whole.error());
  return whole->document.converted(file, pictures).map([&](Converted&& saved) {
    if (pictures != Pictures::keep) {
      std::erase_if(whole->warnings, [](const Diagnostic& each) { return each.problem == Problem::picture_source; });
    }
    saved.warnings.insert(saved.warnings.end(), whole->warnings.begin(), whole->warnings.end());
    return PlannedSave{std::move(saved.document), std::move(saved.warnings), check};
  });
}

Result<std::vector<std::filesystem::path>> EditedFile::save_as(const PlannedSave& plan) {
  return write(plan.document, plan.check, "Save as");
}

bool EditedFile::follow_disk() {
  if (reloader_.poll(unused_world_).empty()) return false;
  in_conflict_ = false;
  if (tools::read_if_there(path()) == known_bytes_) return take_changed_pictures(IfGone::drop);
  const Result<Document> document = open_document(path());
  if (document && !is_modified() && adopt(*document, "Reload")) return true;
  in_conflict_ = true;
  take_changed_pictures(IfGone::keep);
  return false;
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
  return with_changes().and_then([&](Document turned) {
    return set_y_down(turned, !is_y_down()).and_then([&] {
      return draft_.turn_over("Y points down", with_textures_of(draft_.definition(), turned.definition()));
    });
  });
}

BaseVersion EditedFile::base_version() const {
  BaseVersion base{.bytes = known_bytes_.value_or("")};
  EffectDef saved = saved_.definition();
  EffectDef work = draft_.definition();
  const std::vector<PictureRef> olds = pictures_of(saved);
  std::vector<std::string> swapped;
  for (std::size_t place = 0; const PictureRef& picture : pictures_of(work)) {
    for (const PictureFile& chosen : chosen_) {
      if (is_from(picture, chosen)) base.chosen[place] = chosen.path;
    }
    ++place;
    const bool is_as_saved = std::ranges::any_of(
        olds, [&](const PictureRef& old) { return old.name == picture.name && old.texture == picture.texture; });
    (is_as_saved ? base.pictures : swapped).push_back(picture.name);
  }
  std::erase_if(base.pictures,
                [&](const std::string& name) { return name.empty() || std::ranges::count(swapped, name) > 0; });
  return base;
}

Result<void> EditedFile::restore(EffectDef work, const BaseVersion& base) {
  EffectDef saved = saved_.definition();
  const std::vector<PictureRef> presents = pictures_of(saved);
  const std::vector<PictureFile> files = document_ ? document_->picture_files() : std::vector<PictureFile>();
  for (const PictureRef& picture : pictures_of(work)) {
    if (std::ranges::count(base.pictures, picture.name) == 0) continue;
    const auto present = std::ranges::find_if(presents, [&](const PictureRef& each) {
      return each.name == picture.name && std::ranges::count(files, each.texture, &PictureFile::texture) > 0;
    });
    if (present != presents.end()) picture.texture = present->texture;
  }
  return replace_draft("Recover", std::move(work)).map([&] {
    EffectDef restored = draft_.definition();
    const std::vector<PictureRef> pictures = pictures_of(restored);
    for (const auto& [place, file] : base.chosen) {
      if (place < pictures.size() && has_name_of(pictures[place], file)) {
        chosen_.push_back({pictures[place].texture, file});
      }
    }
    if (!document_ || !is_modified() || known_bytes_ == base.bytes) return;
    known_bytes_ = base.bytes;
    in_conflict_ = true;
  });
}

std::vector<Diagnostic> EditedFile::diagnostics() const {
  if (!document_) return check_definition(draft_.definition());
  const Result<Document> changed = with_changes();
  std::vector<Diagnostic> all = changed ? changed->check() : check_definition(draft_.definition());
  if (!changed) all.insert(all.begin(), changed.error());
  if (!draft_.definition().emitters.front().sprite.texture) {
    all.push_back({.severity = Severity::note,
                   .problem = Problem::differs_in_cocos,
                   .key = "textureFileName",
                   .message = "cocos2d-x crashes without a texture, where mote draws a soft dot"});
  }
  all.insert(all.begin(), bad_values_.begin(), bad_values_.end());
  return all;
}

Result<EditedFile::Picture> EditedFile::load_picture(const std::filesystem::path& file) {
  return load_texture(file).map([&](TextureRef texture) {
    const std::optional<std::string> name = document_ ? name_that_finds(file, path(), options_) : std::nullopt;
    if (std::error_code ignored; name || !document_) chosen_.push_back({texture, absolute(file, ignored)});
    return Picture{name.value_or(to_utf8(file.filename())), std::move(texture), document_ && !name};
  });
}

Result<Document> EditedFile::open_document(const std::filesystem::path& file) const {
  return Document::open(file, options_).and_then([](const Document& document) {
    return document.effect().map([&](const LoadedEffect&) { return document; });
  });
}

/// The file as it would be saved now. Needs a file.
Result<Document> EditedFile::with_changes() const {
  Document changed = *document_;
  return set_y_down(changed, is_y_down())
      .and_then([&] { return changed.apply(draft_.definition(), PictureBy::texture); })
      .map([&] { return changed; });
}

/// The same as a plist beside the file, which can hold anything and keeps the file's unknown keys.
Result<Converted> EditedFile::as_plist() const {
  return document_->converted(path() += ".plist").and_then([&](Converted&& plist) {
    return plist.document.apply(draft_.definition(), PictureBy::texture).map([&] { return std::move(plist); });
  });
}

/// The draft as a plist beside `file`, with the pictures that were chosen for it named from there.
Result<Converted> EditedFile::as_first_file(const std::filesystem::path& file) const {
  EffectDef definition = draft_.definition();
  const std::vector<PictureRef> pictures = pictures_of(definition);
  std::vector<Diagnostic> notes;
  for (const PictureFile& chosen : chosen_) {
    const auto is_it = [&](const PictureRef& picture) { return picture.texture == chosen.texture; };
    if (std::ranges::none_of(pictures, is_it)) continue;
    if (const std::optional<std::string> name = name_that_finds(chosen.path, file, options_)) {
      for (const PictureRef& picture : pictures) picture.name = is_it(picture) ? *name : picture.name;
    } else {
      notes.push_back({.severity = Severity::note,
                       .problem = Problem::picture_source,
                       .message = to_utf8(chosen.path) + " is outside the new file's folder, so the file gets a copy, "
                                                         "and will not follow changes to that picture"});
    }
  }
  // Under the name of a file that exists, it would count as converted onto itself, and stay a plist.
  return Document::create(definition, std::filesystem::path(file) += ".plist", options_).map([&](Document&& created) {
    return Converted{std::move(created), std::move(notes)};
  });
}

/// Lets a save replace only the version that the user knows of.
ReplaceCheck EditedFile::spare_changes() const { return known_bytes_ ? replace_only(*known_bytes_) : never_replace; }

Result<void> EditedFile::check_disk() {
  in_conflict_ = tools::read_if_there(path()) != known_bytes_;
  if (!in_conflict_) return {};
  return failure(Problem::file_changed, "", "the file has changed on disk; reload it, or keep your version");
}

Result<std::vector<std::filesystem::path>> EditedFile::write(const Document& document, const ReplaceCheck& check,
                                                             std::string label) {
  if (const Result<void> saved = document.save(check); !saved) {
    // Another program may have saved since the last look.
    const Result<void> safe = is_same_file(document.path(), path()) ? check_disk() : Result<void>();
    return tl::make_unexpected(safe ? saved.error() : safe.error());
  }
  std::vector<std::filesystem::path> added;
  for (const PictureFile& picture : document.picture_files()) {
    if (picture.is_new) added.push_back(picture.path);
  }
  return adopt(document, std::move(label)).map([&] {
    take_changed_pictures(IfGone::drop);  // One may have changed while the user was being asked.
    return added;
  });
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
  chosen_.clear();
  in_conflict_ = false;
  reloader_ = Reloader(options_);
  document_ = std::move(document);
  std::ignore = reloader_.watch(path());  // It tells of changes whether or not the file loads.
  return {};
}

/// Swaps in the chosen pictures that have been repainted since, which a save would otherwise cut off as copies.
void EditedFile::take_changed_choices() {
  EffectDef next = draft_.definition();
  std::vector<PictureFile> repainted;
  for (const PictureFile& chosen : chosen_) {
    const Result<TextureRef> fresh = load_texture(chosen.path);
    if (!fresh || (chosen.texture && **fresh == *chosen.texture)) continue;
    for (const PictureRef& picture : pictures_of(next)) {
      if (!is_from(picture, chosen)) continue;
      picture.texture = *fresh;
      repainted.push_back({*fresh, chosen.path});
    }
  }
  if (repainted.empty() || !replace_draft("Reload picture", std::move(next))) return;
  chosen_.insert(chosen_.end(), repainted.begin(), repainted.end());
}

/// Swaps the pictures that changed on disk into the draft, wherever it still uses them.
bool EditedFile::take_changed_pictures(IfGone if_gone) {
  if (!document_) return false;
  const Result<Document> fresh = Document::parse(document_->bytes(), path(), options_);
  if (!fresh || !fresh->effect()) return false;
  EffectDef before = saved_.definition();
  EffectDef after = with_textures_of(before, fresh->definition());
  EffectDef next = draft_.definition();
  const std::vector<PictureRef> olds = pictures_of(before);
  const std::vector<PictureRef> news = pictures_of(after);
  if (olds.size() != news.size()) return false;
  for (std::size_t index = 0; index < olds.size(); ++index) {
    if (!news[index].texture && if_gone == IfGone::keep) news[index].texture = olds[index].texture;
    for (const PictureRef& picture : pictures_of(next)) {
      const bool is_same = picture.texture == olds[index].texture && picture.name == olds[index].name;
      // Without a name there is no file, and no telling one emitter's absent picture from another's.
      if (is_same && !picture.name.empty()) picture.texture = news[index].texture;
    }
  }
  if (before == after || !replace_draft("Reload picture", std::move(next))) return false;
  saved_ = Effect::create(after).value_or(saved_);
  document_ = *fresh;
  return true;
}

}  // namespace mote::editor
