#include "keys/names.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace mote::io {
namespace {

constexpr Parameter file_key(std::string_view key, ParameterType type, Origin origin) {
  return {.key = key, .help = {}, .origin = origin, .type = type};
}

constexpr std::array kFileKeys{
    file_key(kVersionKey, ParameterType::integer, Origin::mote),
    file_key(kFlipKey, ParameterType::integer, Origin::cocos),
    file_key(kConfigNameKey, ParameterType::text, Origin::cocos),
    file_key(kFollowKey, ParameterType::boolean, Origin::editors),
    file_key(kTextureDataKey, ParameterType::text, Origin::cocos),
    file_key(kMaskDataKey, ParameterType::text, Origin::mote),
};

const Parameter& extra_emitters_row() {
  EffectDef any;
  return fields_of(any).back().parameter();
}

/// The fewest insertions, removals, changes and swaps of neighbours that turn one key into the other, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) { return (a[i] | 0x20) == (b[j] | 0x20); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 0; i < a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({above[j + 1] + 1, row[j] + 1, above[j] + (same(i, j) ? 0 : 1)});
      if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j)) row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
    }
  }
  return row.back();
}

int newest_version(const Node& dict, const KeyTable& keys) {
  int version = 1;
  for (const Node& member : dict.children) {
    const Parameter* parameter = keys.find(member.key);
    if (parameter == nullptr) continue;
    version = std::max(version, parameter->version);
    if (parameter->type != ParameterType::list) continue;
    for (const Node& entry : member.children) version = std::max(version, newest_version(entry, KeyTable(*parameter)));
  }
  return version;
}

}  // namespace

KeyTable::KeyTable() : parts_{emitter_parameters(), kFileKeys, {&extra_emitters_row(), 1}} {}

KeyTable::KeyTable(const Parameter& list) : parts_{list.items} {
  if (list.key == kExtraEmittersKey) parts_[1] = kFileKeys;
}

const Parameter* KeyTable::find(std::string_view key) const {
  for (const std::span<const Parameter> part : parts_) {
    for (const Parameter& parameter : part) {
      if (parameter.key.size() == key.size() && same_name(parameter.key, key)) return &parameter;
    }
  }
  return nullptr;
}

const Parameter* KeyTable::nearest(std::string_view key, const Node& beside) const {
  // A whole colour is written as its channels.
  if (const Parameter* red = find(std::string(key) + "Red"); red != nullptr && beside.find(red->key) == nullptr) {
    return red;
  }
  const Parameter* best = nullptr;
  // A short key is near a known one only by a slip of one letter. A long one may have a whole word wrong.
  const std::size_t length = std::min<std::size_t>(key.size(), 26);
  std::size_t to_beat = length < 3 ? 0 : 2 + length * length / 100;
  for (const std::span<const Parameter> part : parts_) {
    for (const Parameter& parameter : part) {
      if (std::max(key.size(), parameter.key.size()) - std::min(key.size(), parameter.key.size()) >= to_beat) continue;
      if (const std::size_t distance = edit_distance(key, parameter.key);
          distance < to_beat && beside.find(parameter.key) == nullptr) {
        best = &parameter;
        to_beat = distance;
      }
    }
  }
  return best;
}

int version_needed(const Node& root) { return newest_version(root, KeyTable()); }

bool is_bookkeeping(std::string_view key) {
  constexpr std::array<std::string_view, 5> kKeys{"blendAdditive", "metadata", "spriteFrameUuid", "textureUuid",
                                                  "visible"};
  return std::ranges::any_of(kKeys, [&](std::string_view known) { return same_name(known, key); });
}

std::string emitter_path(std::size_t emitter) { return emitter == 0 ? "" : entry_path(kExtraEmittersKey, emitter - 1); }

}  // namespace mote::io
