#pragma once

#include <array>
#include <bitset>

#include "render/gl/api.hpp"

namespace mote::gl {

/// The texture units that the renderer uses.
inline constexpr unsigned kPictureUnit = 0;
inline constexpr unsigned kTableUnit = 1;

/// While it lives, OpenGL is in the plain state that the renderer expects, and the renderer may change the program,
/// vertex array, array buffer, blend factors and its two texture units. Afterwards all is as the game had it.
class BorrowedState {
 public:
  explicit BorrowedState(const Api& gl);
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;
  ~BorrowedState();

  void set_blend(Blend color, Blend alpha) const;

 private:
  /// Of the first draw buffer, which is the only one that is drawn to.
  struct Output {
    bool blends = true;
    std::array<Enum, 4> factors{1, 0, 1, 0};
    std::array<Enum, 2> equations{kFuncAdd, kFuncAdd};
    std::array<Boolean, 4> mask{1, 1, 1, 1};
  };
  struct Unit {
    Name texture = 0;
    Name sampler = 0;
  };

  [[nodiscard]] Enum get(Enum name) const { return static_cast<Enum>(gl_.integer(name)); }
  void set_factors(const std::array<Enum, 4>& factors) const;
  void set_output(const Output& output) const;

  const Api& gl_;
  Name program_ = get(kCurrentProgram);
  Name vertex_array_ = get(kVertexArrayBinding);
  Name array_buffer_ = get(kArrayBufferBinding);
  Name unpack_buffer_ = get(kPixelUnpackBufferBinding);
  Enum active_unit_ = get(kActiveTexture);
  std::array<Unit, 2> units_{};
  Output output_;
  std::bitset<32> switches_;
  std::array<int, 5> unpacking_{};
  std::array<int, 2> polygon_modes_{};
};

/// Whether the bound framebuffer rounds colours to 8 linear bits or fewer.
[[nodiscard]] bool target_is_coarse(const Api& gl);

}  // namespace mote::gl
