#include "render/gl/state.hpp"

#include <algorithm>
#include <span>

namespace mote::gl {
namespace {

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

/// What the compatibility profile does to the colours of a texture that is being uploaded.
struct Transfer {
  Enum name;
  float plain;
};

constexpr std::array<Transfer, 9> kTransfers{{{kMapColor, 0},
                                              {kRedScale, 1},
                                              {kGreenScale, 1},
                                              {kBlueScale, 1},
                                              {kAlphaScale, 1},
                                              {kRedBias, 0},
                                              {kGreenBias, 0},
                                              {kBlueBias, 0},
                                              {kAlphaBias, 0}}};

}  // namespace

PlainUploads::PlainUploads(const Api& gl) : gl_(gl), buffer_(static_cast<Name>(gl.integer(kPixelUnpackBufferBinding))) {
  gl.BindBuffer(kPixelUnpackBuffer, 0);
  for (std::size_t index = 0; const auto [name, plain] : unpackings(gl)) {
    unpacking_[index++] = gl.integer(name);
    gl.PixelStorei(name, plain);
  }
  if (!gl.PixelTransferf) return;
  for (std::size_t index = 0; const auto [name, plain] : kTransfers) {
    gl.GetFloatv(name, &transfer_[index++]);
    gl.PixelTransferf(name, plain);
  }
}

PlainUploads::~PlainUploads() {
  gl_.BindBuffer(kPixelUnpackBuffer, buffer_);
  for (std::size_t index = 0; const Unpacking& setting : unpackings(gl_)) {
    gl_.PixelStorei(setting.name, unpacking_[index++]);
  }
  if (!gl_.PixelTransferf) return;
  for (std::size_t index = 0; const Transfer& setting : kTransfers)
    gl_.PixelTransferf(setting.name, transfer_[index++]);
}

FirstBufferOnly::FirstBufferOnly(const Api& gl) : gl_(gl), tests_stencil_(gl.IsEnabled(kStencilTest) != 0) {
  const auto get = [&](Enum name) { return static_cast<Enum>(gl.integer(name)); };
  if (tests_stencil_) {
    front_ops_ = {get(kStencilFail), get(kStencilPassDepthFail), get(kStencilPassDepthPass)};
    back_ops_ = {get(kStencilBackFail), get(kStencilBackPassDepthFail), get(kStencilBackPassDepthPass)};
    gl.StencilOpSeparate(kFrontAndBack, kKeep, kKeep, kKeep);
  }

  if (get(kDrawFramebufferBinding) == 0) return;
  const auto count = std::min(static_cast<std::size_t>(gl.max_draw_buffers), buffers_.size());
  for (Enum index = 0; index < count; ++index) {
    buffers_[index] = get(kDrawBuffer0 + index);
    if (buffers_[index] != 0) buffer_count_ = static_cast<int>(index) + 1;
  }
  if (buffer_count_ > 1) gl.DrawBuffers(1, buffers_.data());
}

FirstBufferOnly::~FirstBufferOnly() {
  if (buffer_count_ > 1) gl_.DrawBuffers(buffer_count_, buffers_.data());
  if (!tests_stencil_) return;
  gl_.StencilOpSeparate(kFront, front_ops_[0], front_ops_[1], front_ops_[2]);
  gl_.StencilOpSeparate(kBack, back_ops_[0], back_ops_[1], back_ops_[2]);
}

BorrowedState::BorrowedState(const Api& gl) : gl_(gl) {
  // A running transform feedback would refuse our program, or record our vertices.
  pauses_feedback_ = gl.PauseTransformFeedback && get(kTransformFeedbackActive) && !get(kTransformFeedbackPaused);
  if (pauses_feedback_) gl.PauseTransformFeedback();

  for (unsigned unit = 0; unit < units_.size(); ++unit) {
    gl.ActiveTexture(kTexture0 + unit);
    units_[unit] = {get(kTextureBinding2d), get(kSamplerBinding)};
  }

  output_ = {.blends = gl.IsEnabled(kBlend) != 0,
             .factors = {get(kBlendSrcRgb), get(kBlendDstRgb), get(kBlendSrcAlpha), get(kBlendDstAlpha)},
             .equations = {get(kBlendEquationRgb), get(kBlendEquationAlpha)}};
  gl.GetBooleanv(kColorWriteMask, output_.mask.data());
  set_output({});

  for (std::size_t index = 0; const Enum name : gl.spoiling_switches) {
    if (gl.IsEnabled(name)) {
      switches_.set(index);
      gl.Disable(name);
    }
    ++index;
  }

  if (gl.PolygonMode) {
    gl.GetIntegerv(kPolygonMode, polygon_modes_.data());
    gl.PolygonMode(kFrontAndBack, kFill);
  }
}

BorrowedState::~BorrowedState() {
  if (gl_.PolygonMode) {
    // Only the compatibility profile has a mode for each face; a core driver may report one value or two.
    const auto [front, back] = polygon_modes_;
    gl_.PolygonMode(kFrontAndBack, static_cast<Enum>(front));
    if (back != 0 && back != front) gl_.PolygonMode(kBack, static_cast<Enum>(back));
  }

  for (std::size_t index = 0; const Enum name : gl_.spoiling_switches) {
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
  if (pauses_feedback_) gl_.ResumeTransformFeedback();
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
  // The advanced equations, such as MULTIPLY, are always the same for both, and the separate calls refuse them.
  const auto [for_color, for_alpha] = output.equations;
  if (gl_.BlendEquationi) {
    for_color == for_alpha ? gl_.BlendEquationi(0, for_color) : gl_.BlendEquationSeparatei(0, for_color, for_alpha);
  } else {
    for_color == for_alpha ? gl_.BlendEquation(for_color) : gl_.BlendEquationSeparate(for_color, for_alpha);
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
  const bool encodes =
      property(kAttachmentColorEncoding) == kSrgb && std::ranges::count(gl.spoiling_switches, kFramebufferSrgb) == 0;
  return property(kAttachmentRedSize) <= 8 && !encodes;
}

}  // namespace mote::gl
