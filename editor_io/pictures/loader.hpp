/// Giving an emitter its pictures: from the file that its dict names, or else from the data in it.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <mote/load.hpp>
#include <span>
#include <string>
#include <vector>

#include "keys/findings.hpp"
#include "keys/names.hpp"
#include "pictures/codecs.hpp"
#include "pictures/finder.hpp"
#include "tree/node.hpp"

namespace mote::io {

/// One of the pictures that an emitter can have.
struct PictureSlot {
  std::string_view name_key;
  std::string_view data_key;
  std::string& (*name)(EmitterDef&);
  TextureRef& (*texture)(EmitterDef&);
  std::string_view stand_in;  ///< What happens without it.
};

inline constexpr std::array<PictureSlot, 2> kPictureSlots{{
    {kTextureNameKey, kTextureDataKey, [](EmitterDef& e) -> std::string& { return e.sprite.texture_file_name; },
     [](EmitterDef& e) -> TextureRef& { return e.sprite.texture; }, "a soft dot is drawn"},
    {kMaskNameKey, kMaskDataKey, [](EmitterDef& e) -> std::string& { return e.shape.mask_file_name; },
     [](EmitterDef& e) -> TextureRef& { return e.shape.mask; }, "the texture is the mask"},
}};

struct Picture {
  TextureRef texture{};                          ///< Null if there is none.
  std::shared_ptr<const std::string> encoded{};  ///< The file's bytes, or the embedded base64.
  std::filesystem::path file{};                  ///< Empty if it is embedded.
  bool is_new = false;                           ///< Its file is yet to be written, beside the effect.

  [[nodiscard]] bool is_embedded() const { return texture && file.empty(); }
};

/// The bytes of a picture's file, still in any gzip or zlib.
[[nodiscard]] std::string picture_bytes(std::string_view encoded, bool is_embedded);
/// Whether a picture that lies beside an effect would be found by this name.
[[nodiscard]] bool is_named(const Picture& picture, std::string_view name);
/// cocos2d-x takes only a string of base64 around gzip or zlib.
[[nodiscard]] bool cocos_reads_data(const Node& data);

class PictureLoader {
 public:
  /// What is encoded exactly like one of the `known` is not decoded again, and those that are new are found
  /// as if they had been written. `known` and `options` must outlive the loader.
  PictureLoader(const std::filesystem::path& effect_path, const LoadOptions& options, std::span<const Picture> known,
                PathObserver observer = {});

  /// Nothing if no file has this name.
  [[nodiscard]] std::optional<Result<Picture>> from_file(std::string_view name);
  [[nodiscard]] Result<Picture> from_data(std::string_view base64);

  /// Says which was used, or why neither was. Only a picture over a limit is an error.
  [[nodiscard]] Picture load(const Node& dict, std::string_view dict_path, const PictureSlot& slot, Findings& findings);

  /// Every picture that was given out.
  [[nodiscard]] std::vector<Picture> take() { return std::move(given_); }

 private:
  [[nodiscard]] Result<Picture> decode(std::string_view encoded, std::filesystem::path file);

  std::filesystem::path folder_;
  Finder finder_;
  PictureBudget budget_;
  std::shared_ptr<TextureCache> textures_;
  std::span<const Picture> known_;
  std::vector<Picture> given_;
};

}  // namespace mote::io
