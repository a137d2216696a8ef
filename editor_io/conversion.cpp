#include "conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "check/notes.hpp"
#include "keys/read.hpp"
#include "keys/store.hpp"
#include "pictures/placer.hpp"
#include "tree/text.hpp"

namespace mote::io {
namespace {

/// Copies a tree as new, for a file that is written from nothing.
class FreshCopier {
 public:
  FreshCopier(bool keeps_foreign, Findings& losses) : keeps_foreign_(keeps_foreign), losses_(losses) {}

  /// Known keys get the table's spelling, and only the one that counts is kept. `keys` is null under an unknown key.
  Node copy(const Node& node, const std::string& path, const KeyTable* keys, const Parameter* list = nullptr) {
    Node fresh{.key = node.key, .kind = node.kind, .text = node.is_scalar() ? node.text : "", .line = node.line};
    if (node.kind == Kind::data) std::erase_if(fresh.text, [](char c) { return kSpaces.find(c) != kSpaces.npos; });
    const std::optional<KeyTable> entry_keys = list != nullptr ? std::optional(KeyTable(*list)) : std::nullopt;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
      const Node& child = node.children[index];
      const Parameter* parameter = keys != nullptr ? keys->find(child.key) : nullptr;
      const std::string child_path =
          node.kind == Kind::list ? entry_path(path, index) : member_path(path, excerpt(child.key));
      if (parameter != nullptr && is_outranked(node, child, *parameter)) continue;
      if (child.kind == Kind::foreign && !keeps_foreign_) {
        losses_.add(Severity::warning, Problem::cannot_hold, child.line, child_path,
                    "the new format has no such kind of value, so it is left out");
        continue;
      }
      if (!is_plain_text(child.key) || (child.is_scalar() && !is_plain_text(child.text))) {
        losses_.add(Severity::warning, Problem::cannot_hold, child.line, child_path,
                    "this is not plain UTF-8 text, so it may be garbled; type it again as UTF-8");
      }
      const bool is_list = parameter != nullptr && parameter->type == ParameterType::list;
      fresh.children.push_back(
          copy(child, child_path, entry_keys ? &*entry_keys : nullptr, is_list ? parameter : nullptr));
      if (parameter != nullptr) fresh.children.back().key = parameter->key;
    }
    return fresh;
  }

 private:
  /// Looks each key up once for each dict, however often a file repeats it.
  bool is_outranked(const Node& dict, const Node& member, const Parameter& parameter) {
    const auto [entry, is_first] = winners_.try_emplace({&dict, &parameter});
    if (is_first) entry->second = dict.find(parameter.key);
    return entry->second != &member;
  }

  bool keeps_foreign_;
  Findings& losses_;
  std::map<std::pair<const Node*, const Parameter*>, const Node*> winners_;
};

bool has_misspelt_key(const Node& root) {
  const KeyTable keys;
  return std::ranges::any_of(root.children, [&](const Node& member) {
    const Parameter* parameter = keys.find(member.key);
    return parameter != nullptr && parameter->key != member.key;
  });
}

/// The tree to start from: the source's own if its layout can be kept.
Node starting_tree(const ParsedFile& file, Format format, Findings& losses) {
  const bool would_mislead_others = format == Format::plist && (file.has_junk || has_misspelt_key(file.root));
  if (format == file.format && !would_mislead_others) return file.root;
  if (file.has_comments) losses.add(Severity::warning, Problem::cannot_hold, 0, "", "the file's comments are left out");
  for (const Node& other : file.outside) {
    losses.add(Severity::warning, Problem::cannot_hold, other.line, excerpt(other.key),
               "this is outside the effect, so it is left out");
  }
  const KeyTable keys;
  const bool keeps_foreign = format == file.format || (format == Format::json && file.format == Format::felgo_json);
  return FreshCopier(keeps_foreign, losses).copy(file.root, "", &keys);
}

/// cocos2d-x plays only a y-up plist as it was meant, and Starling and Solar2D play everything y-down.
void settle_which_way_is_up(Node& root, std::size_t emitters, Format format) {
  if (format != Format::plist && !root.is_new()) return;
  const double flip = format == Format::plist ? 1 : -1;
  for (std::size_t index = 0; index < emitters; ++index) {
    Node& dict = emitter_dict(root, index);
    const bool is_needed = dict.find(kFlipKey) != nullptr || (index == 0 && root.is_new());
    if (is_needed && (root.is_new() || parse_number(dict.text_of(kFlipKey)) != flip)) {
      dict.find_or_add(kFlipKey, Kind::integer).assign(Kind::integer, spell_number(flip));
    }
  }
}

void drop_what_cannot_be_held(Node& root, Format format, Findings& losses) {
  std::erase_if(root.children, [&](const Node& member) {
    if (!member.is_new() || can_hold(format, member)) return false;
    if (member.is_scalar() || !member.children.empty()) {
      losses.add(Severity::warning, Problem::cannot_hold, member.line, excerpt(member.key),
                 member.is_scalar()
                     ? "a pex file cannot hold such a key, so it is left out"
                     : "a pex file cannot hold a list or a dict, so it is left out; a plist or JSON can");
    }
    return true;
  });
}

/// Only cocos2d reads -1 as "as at birth".
void note_same_as_start(const EmitterDef& emitter, Findings& losses) {
  const auto note = [&](std::string key, std::string_view start_key) {
    losses.add(Severity::note, Problem::cannot_hold, 0, std::move(key),
               fmt::format("Starling and Solar2D shrink to 0 where this is -1; for them, set it to {}", start_key));
  };
  if (emitter.finish_size.mean == kSameAsStart) note("finishParticleSize", "the startParticleSize");
  if (emitter.motion == Motion::radius && emitter.orbit.finish_radius.mean == kSameAsStart) {
    note("minRadius", "the maxRadius");
  }
}

Result<void> place_pictures(Node& root, EffectDef& definition, PicturePlacer& placer, Pictures where, Format from) {
  for (std::size_t index = 0; index < definition.emitters.size(); ++index) {
    for (const PictureSlot& slot : kPictureSlots) {
      Result<void> placed =
          placer.place(emitter_dict(root, index), slot, slot.texture(definition.emitters[index]), where, from);
      if (!placed) return placed;
    }
  }
  return {};
}

/// Of each picture that was a file of its own, and that the new file plays from a copy.
void note_copied_pictures(const Source& source, const Source& next, Findings& losses) {
  if (source.options.read_file) return;
  for (const Picture& old : source.reading.pictures) {
    const auto is_copy = [&](const Picture& now) {
      return now.texture == old.texture && (now.is_embedded() || now.is_new);
    };
    if (old.is_embedded() || old.is_new || std::ranges::none_of(next.reading.pictures, is_copy)) continue;
    losses.add(
        Severity::note, Problem::picture_source, 0, "",
        fmt::format("the new file cannot find {}, so it gets a copy, and will not follow changes to that picture",
                    to_utf8(old.file)));
  }
}

}  // namespace

Result<Conversion> convert(const Source& source, const std::filesystem::path& path, Pictures pictures) {
  if (!source.reading.effect) return tl::make_unexpected(source.reading.effect.error());
  LoadOptions options = source.options;
  options.read_file = nullptr;  // From now on it is a file on the disk.
  const bool is_in_place = !source.options.read_file && is_same_file(path, source.path);
  const std::optional<Format> format = is_in_place ? source.file.format : format_for(path);
  if (!format) {
    return failure_in(path, {.problem = Problem::unsupported, .message = "the name must end in .plist, .pex or .json"});
  }

  Findings losses;
  EffectDef definition = source.reading.definition;
  Node root = is_in_place ? source.file.root : starting_tree(source.file, *format, losses);
  if (!is_in_place && (root.is_new() || *format == Format::plist)) {
    settle_which_way_is_up(root, definition.emitters.size(), *format);
    if (const auto stored = store_definition(root, *format, definition, definition, Coverage::complete); !stored) {
      return failure_in(source.path, stored.error());
    }
    drop_what_cannot_be_held(root, *format, losses);
    if (is_plist(source.file.format) && *format != Format::plist) note_same_as_start(definition.emitters[0], losses);
    if (root.find(kExtraEmittersKey) == nullptr) definition.emitters.resize(1);
    // cocos2d-x crashes without a texture.
    Sprite& sprite = definition.emitters.front().sprite;
    if (!sprite.texture && sprite.texture_file_name.empty())
      sprite.texture = options.textures->share(Texture::soft_dot());
  }

  PicturePlacer placer(root, *format, path, options, source.reading.pictures);
  if (const auto placed = place_pictures(root, definition, placer, pictures, source.file.format); !placed)
    return failure_in(path, placed.error());
  stamp_version(root);
  Result<std::string> bytes = write_tree(*format, root, source.bytes);
  if (!bytes) return failure_in(path, bytes.error());
  const auto next = make_source(std::move(*bytes), path, options, placer.pictures());
  if (!next) return tl::make_unexpected(next.error());
  const Reading& reading = (*next)->reading;
  if (!reading.effect) return tl::make_unexpected(reading.effect.error());

  if (pictures == Pictures::keep) note_copied_pictures(source, **next, losses);
  if (shows_nothing(reading.definition) && !shows_nothing(source.reading.definition)) {
    losses.add(Severity::warning, Problem::invisible, 0, "",
               "without what is left out, the new file shows nothing at all");
  }
  std::vector<Diagnostic> warnings = losses.take();
  place_in_file(warnings, source.file.root, source.path);
  return Conversion{*next, std::move(warnings)};
}

}  // namespace mote::io
