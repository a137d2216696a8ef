#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <mote/material.hpp>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace mote::render {

/// What a renderer keeps for each picture. Equal textures share a value, which lasts until the last of them is gone.
template <class Value>
class TextureCache {
 public:
  struct Held {
    TextureRef texture;
    Value* value;
  };

  /// Call `sweep` first. The value stays where it is until it is swept.
  Value& find_or_add(const TextureRef& texture) {
    const auto [alias, is_new] = aliases_.try_emplace(texture.get());
    if (is_new) alias->second = {texture, &by_content(texture)};
    return alias->second.entry->value;
  }

  /// Drops the values whose textures are all gone, and says whether there were any.
  bool sweep() {
    if (std::erase_if(aliases_, [](const auto& alias) { return alias.second.texture.expired(); }) == 0) return false;
    for (auto& [hash, entry] : entries_) entry.sample.reset();
    for (auto& [address, alias] : aliases_) alias.entry->sample = alias.texture;
    return std::erase_if(entries_, [](const auto& entry) { return !entry.second.sample; }) > 0;
  }

  /// Each value once, with one of its textures, which another thread then cannot free.
  [[nodiscard]] std::vector<Held> hold_all() const {
    std::vector<Held> all;
    std::unordered_set<const Entry*> seen;
    for (const auto& [address, alias] : aliases_) {
      TextureRef texture = alias.texture.lock();
      if (texture && seen.insert(alias.entry).second) all.push_back({std::move(texture), &alias.entry->value});
    }
    return all;
  }

 private:
  struct Entry {
    std::optional<std::weak_ptr<const Texture>> sample;  ///< One of the equal textures, to compare others with.
    Value value{};
  };
  struct Alias {
    std::weak_ptr<const Texture> texture;
    Entry* entry = nullptr;
  };

  Entry& by_content(const TextureRef& texture) {
    for (auto [at, end] = entries_.equal_range(texture->content_hash()); at != end; ++at) {
      const TextureRef sample = at->second.sample->lock();
      if (sample && *sample == *texture) return at->second;
    }
    return entries_.emplace(texture->content_hash(), Entry{texture})->second;
  }

  std::unordered_map<const Texture*, Alias> aliases_;
  std::unordered_multimap<std::size_t, Entry> entries_;  ///< By content hash.
};

/// What a renderer keeps for each way that materials cut up, blend and filter one picture. Dragging a region in an
/// editor makes any number of these, so as they pile up, those long unused are dropped.
template <class Sheet>
class SheetCache {
 public:
  /// `now` counts the renderer's draws. The result is valid until the next call.
  template <class Make>
  Sheet& find_or_add(const Material& material, std::uint64_t now, const Make& make) {
    const Key key = key_of(material);
    auto at = std::ranges::lower_bound(slots_, key, {}, &Slot::key);
    if (at == slots_.end() || at->key != key) {
      if (slots_.size() >= crowded_) {
        std::erase_if(slots_, [&](const Slot& slot) { return now - slot.last_used > kDrawsKept; });
        crowded_ = std::max(kFewestDropped, 2 * slots_.size());
      }
      at = slots_.insert(std::ranges::lower_bound(slots_, key, {}, &Slot::key), Slot{key, now, make()});
    }
    at->last_used = now;
    return at->sheet;
  }

  [[nodiscard]] std::size_t size() const { return slots_.size(); }

 private:
  static constexpr std::size_t kFewestDropped = 64;
  static constexpr std::uint64_t kDrawsKept = 120;

  using Key = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t>;
  struct Slot {
    Key key;
    std::uint64_t last_used;
    Sheet sheet;
  };

  static Key key_of(const Material& material) {
    const auto pair = [](auto high, auto low) {
      return static_cast<std::uint64_t>(high) << 32U | static_cast<std::uint32_t>(low);
    };
    return {std::bit_cast<std::uint64_t>(material.region.min), std::bit_cast<std::uint64_t>(material.region.max),
            pair(material.columns, material.rows), pair(std::bit_cast<std::uint32_t>(material.blend), material.filter)};
  }

  std::vector<Slot> slots_;  ///< By rising key.
  std::size_t crowded_ = kFewestDropped;
};

}  // namespace mote::render
