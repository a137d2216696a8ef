#include "render/gl/state.hpp"

#include <span>

namespace mote::gl {
namespace {

/// Switches that would spoil the picture. The scissor and stencil tests are left for the game to clip with.
std::span<const Enum> switches_to_clear(const Api& gl) {
  static constexpr std::size_t kInEs = 5;
  static constexpr std::array kSwitches{
      kCullFace,          kDepthTest,         kRasterizerDiscard, kSampleAlphaToCoverage,
      kSampleCoverage,    kColorLogicOp,      kPolygonSmooth,     kPrimitiveRestart,
      kClipDistance0,     kClipDistance0 + 1, kClipDistance0 + 2, kClipDistance0 + 3,
      kClipDistance0 + 4, kClipDistance0 + 5, kClipDistance0 + 6, kClipDistance0 + 7};
  return {kSwitches.data(), gl.es ? kInEs : kSwitches.size()};
}

struct Unpacking {
  Enum name;
  int plain;
};

std::span<const Unpacking> unpackings(const Api& gl) {
  static constexpr std::size_t kInEs = 4;
  static constexpr std::array<Unpacking, 5> kSettings{{{kUnpackAlignment, 4},
                                                       {kUnpackRowLength, 0},
                                                       {kUnpackSkipPixels, 0},
                                                       {kUnpackSkipRows, 0},
                                                       {kUnpackSwapBytes, 0}}};
  return {kSettings.data(), gl.es ? kInEs : kSettings.size()};
}

}  // namespace

BorrowedState::BorrowedState(const Api& gl) : gl_(gl) {
  for (unsigned unit = 0; unit < units_.size(); ++unit) {
    gl.ActiveTexture(kTexture0 + unit);
    units_[unit] = {get(kTextureBinding2d), get(kSamplerBinding)};
  }

  output_ = {.blends = gl.IsEnabled(kBlend) != 0,
             .factors = {get(kBlendSrcRgb), get(kBlendDstRgb), get(kBlendSrcAlpha), get(kBlendDstAlpha)},
             .equations = {get(kBlendEquationRgb), get(kBlendEquationAlpha)}};
  gl.GetBooleanv(kColorWriteMask, output_.mask.data());
  set_output({});

  for (std::size_t index = 0; const Enum name : switches_to_clear(gl)) {
    if (gl.IsEnabled(name)) {
      switches_.set(index);
      gl.Disable(name);
    }
    ++index;
  }

  gl.BindBuffer(kPixelUnpackBuffer, 0);
  for (std::size_t index = 0; const auto [name, plain] : unpackings(gl)) {
    unpacking_[index++] = gl.integer(name);
    gl.PixelStorei(name, plain);
  }

  if (!gl.es) {
    gl.GetIntegerv(kPolygonMode, polygon_modes_.data());
    gl.PolygonMode(kFrontAndBack, kFill);
  }
}

BorrowedState::~BorrowedState() {
  if (!gl_.es) {
    // Only the compatibility profile has a mode for each face; a core driver may report one value or two.
    const auto [front, back] = polygon_modes_;
    gl_.PolygonMode(kFrontAndBack, static_cast<Enum>(front));
    if (back != 0 && back != front) gl_.PolygonMode(kBack, static_cast<Enum>(back));
  }

  for (std::size_t index = 0; const Unpacking& setting : unpackings(gl_)) {
    gl_.PixelStorei(setting.name, unpacking_[index++]);
  }
  gl_.BindBuffer(kPixelUnpackBuffer, unpack_buffer_);

  for (std::size_t index = 0; const Enum name : switches_to_clear(gl_)) {
    if (switches_[index++]) gl_.Enable(name);
  }
  set_output(output_);

  for (unsigned unit = 0; unit < units_.size(); ++unit) {
    gl_.ActiveTexture(kTexture0 + unit);
    gl_.BindTexture(kTexture2d, units_[unit].texture);
    gl_.BindSampler(unit, units_[unit].sampler);
  }
  gl_.ActiveTexture(active_unit_);
  gl_.BindVertexArray(vertex_array_);
  gl_.BindBuffer(kArrayBuffer, array_buffer_);
  // A program that was deleted while in use went for good when ours replaced it.
  gl_.UseProgram(gl_.IsProgram(program_) ? program_ : 0);
}

void BorrowedState::set_blend(Blend color, Blend alpha) const {
  set_factors({static_cast<Enum>(color.source), static_cast<Enum>(color.destination), static_cast<Enum>(alpha.source),
               static_cast<Enum>(alpha.destination)});
}

// Where a context can hold different settings for each draw buffer, the plain calls would overwrite them all.
void BorrowedState::set_factors(const std::array<Enum, 4>& factors) const {
  if (gl_.BlendFuncSeparatei) {
    gl_.BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
  } else {
    gl_.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
  }
}

void BorrowedState::set_output(const Output& output) const {
  set_factors(output.factors);
  if (gl_.BlendEquationSeparatei) {
    gl_.BlendEquationSeparatei(0, output.equations[0], output.equations[1]);
  } else {
    gl_.BlendEquationSeparate(output.equations[0], output.equations[1]);
  }
  const auto [red, green, blue, alpha] = output.mask;
  if (gl_.Enablei) {
    (output.blends ? gl_.Enablei : gl_.Disablei)(kBlend, 0);
    gl_.ColorMaski(0, red, green, blue, alpha);
  } else {
    (output.blends ? gl_.Enable : gl_.Disable)(kBlend);
    gl_.ColorMask(red, green, blue, alpha);
  }
}

bool target_is_coarse(const Api& gl) {
  auto attachment = static_cast<Enum>(gl.integer(kDrawBuffer0));
  if (!gl.es && attachment == kBack) attachment = kBackLeft;
  if (!gl.es && (attachment == kFront || attachment == kFrontAndBack)) attachment = kFrontLeft;
  const auto property = [&](Enum name) {
    int value = 0;
    gl.GetFramebufferAttachmentParameteriv(kDrawFramebuffer, attachment, name, &value);
    return static_cast<Enum>(value);
  };
  if (attachment == 0 || property(kAttachmentObjectType) == 0) return false;
  const bool encodes = property(kAttachmentColorEncoding) == kSrgb && (gl.es || gl.IsEnabled(kFramebufferSrgb));
  return property(kAttachmentRedSize) <= 8 && !encodes;
}

}  // namespace mote::gl
