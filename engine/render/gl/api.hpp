#pragma once

// The part of OpenGL that the renderer uses. Declaring it here keeps clear of the game's own headers and loader.

#include <cstddef>
#include <cstdint>
#include <mote/gl_renderer.hpp>
#include <vector>

struct __GLsync;  // As OpenGL names it, so that each function is called through a pointer of its own type.

namespace mote::gl {

using Enum = unsigned int;
using Name = unsigned int;
using Boolean = unsigned char;
using Sync = __GLsync*;

inline constexpr Enum kActiveTexture = 0x84E0;
inline constexpr Enum kAlphaBias = 0x0D1D;
inline constexpr Enum kAlphaScale = 0x0D1C;
inline constexpr Enum kAlphaTest = 0x0BC0;
inline constexpr Enum kAlreadySignaled = 0x911A;
inline constexpr Enum kArrayBuffer = 0x8892;
inline constexpr Enum kArrayBufferBinding = 0x8894;
inline constexpr Enum kAttachmentColorEncoding = 0x8210;
inline constexpr Enum kAttachmentObjectType = 0x8CD0;
inline constexpr Enum kAttachmentRedSize = 0x8212;
inline constexpr Enum kBack = 0x0405;
inline constexpr Enum kBackLeft = 0x0402;
inline constexpr Enum kBlend = 0x0BE2;
inline constexpr Enum kBlendDstAlpha = 0x80CA;
inline constexpr Enum kBlendDstRgb = 0x80C8;
inline constexpr Enum kBlendEquationAlpha = 0x883D;
inline constexpr Enum kBlendEquationRgb = 0x8009;
inline constexpr Enum kBlendSrcAlpha = 0x80CB;
inline constexpr Enum kBlendSrcRgb = 0x80C9;
inline constexpr Enum kBlueBias = 0x0D1B;
inline constexpr Enum kBlueScale = 0x0D1A;
inline constexpr Enum kClampToEdge = 0x812F;
inline constexpr Enum kClipDistance0 = 0x3000;
inline constexpr Enum kColorLogicOp = 0x0BF2;
inline constexpr Enum kColorWriteMask = 0x0C23;
inline constexpr Enum kCompatibilityProfileBit = 0x0002;
inline constexpr Enum kCompileStatus = 0x8B81;
inline constexpr Enum kConservativeRasterIntel = 0x83FE;
inline constexpr Enum kConservativeRasterNv = 0x9346;
inline constexpr Enum kContextProfileMask = 0x9126;
inline constexpr Enum kCullFace = 0x0B44;
inline constexpr Enum kCurrentProgram = 0x8B8D;
inline constexpr Enum kDepthBoundsTest = 0x8890;
inline constexpr Enum kDepthTest = 0x0B71;
inline constexpr Enum kDrawBuffer0 = 0x8825;
inline constexpr Enum kDrawFramebuffer = 0x8CA9;
inline constexpr Enum kDrawFramebufferBinding = 0x8CA6;
inline constexpr Enum kElementArrayBuffer = 0x8893;
inline constexpr Enum kExtensions = 0x1F03;
inline constexpr Enum kFill = 0x1B02;
inline constexpr Enum kFloat = 0x1406;
inline constexpr Enum kFragmentShader = 0x8B30;
inline constexpr Enum kFramebufferSrgb = 0x8DB9;
inline constexpr Enum kFront = 0x0404;
inline constexpr Enum kFrontAndBack = 0x0408;
inline constexpr Enum kFrontLeft = 0x0400;
inline constexpr Enum kFuncAdd = 0x8006;
inline constexpr Enum kGreenBias = 0x0D19;
inline constexpr Enum kGreenScale = 0x0D18;
inline constexpr Enum kKeep = 0x1E00;
inline constexpr Enum kLinear = 0x2601;
inline constexpr Enum kLinkStatus = 0x8B82;
inline constexpr Enum kMajorVersion = 0x821B;
inline constexpr Enum kMapColor = 0x0D10;
inline constexpr Enum kMapInvalidateRange = 0x0004;
inline constexpr Enum kMapUnsynchronized = 0x0020;
inline constexpr Enum kMapWrite = 0x0002;
inline constexpr Enum kMaxClipDistances = 0x0D32;
inline constexpr Enum kMaxDrawBuffers = 0x8824;
inline constexpr Enum kMaxTextureSize = 0x0D33;
inline constexpr Enum kMinorVersion = 0x821C;
inline constexpr Enum kNearest = 0x2600;
inline constexpr Enum kNumExtensions = 0x821D;
inline constexpr Enum kPixelUnpackBuffer = 0x88EC;
inline constexpr Enum kPixelUnpackBufferBinding = 0x88EF;
inline constexpr Enum kPolygonMode = 0x0B40;
inline constexpr Enum kPolygonSmooth = 0x0B41;
inline constexpr Enum kPolygonStipple = 0x0B42;
inline constexpr Enum kPrimitiveRestart = 0x8F9D;
inline constexpr Enum kRasterizerDiscard = 0x8C89;
inline constexpr Enum kRedBias = 0x0D15;
inline constexpr Enum kRedScale = 0x0D14;
inline constexpr Enum kRgba = 0x1908;
inline constexpr Enum kRgba32ui = 0x8D70;
inline constexpr Enum kRgba8 = 0x8058;
inline constexpr Enum kRgbaInteger = 0x8D99;
inline constexpr Enum kSampleAlphaToCoverage = 0x809E;
inline constexpr Enum kSampleAlphaToOne = 0x809F;
inline constexpr Enum kSampleCoverage = 0x80A0;
inline constexpr Enum kSampleMask = 0x8E51;
inline constexpr Enum kSampleShading = 0x8C36;
inline constexpr Enum kSamplerBinding = 0x8919;
inline constexpr Enum kShadingRateImageNv = 0x9563;
inline constexpr Enum kSkipDecode = 0x8A4A;
inline constexpr Enum kSrgb = 0x8C40;
inline constexpr Enum kStaticDraw = 0x88E4;
inline constexpr Enum kStencilBackFail = 0x8801;
inline constexpr Enum kStencilBackPassDepthFail = 0x8802;
inline constexpr Enum kStencilBackPassDepthPass = 0x8803;
inline constexpr Enum kStencilFail = 0x0B94;
inline constexpr Enum kStencilPassDepthFail = 0x0B95;
inline constexpr Enum kStencilPassDepthPass = 0x0B96;
inline constexpr Enum kStencilTest = 0x0B90;
inline constexpr Enum kStreamDraw = 0x88E0;
inline constexpr Enum kSyncGpuCommandsComplete = 0x9117;
inline constexpr Enum kTexture0 = 0x84C0;
inline constexpr Enum kTexture2d = 0x0DE1;
inline constexpr Enum kTextureBinding2d = 0x8069;
inline constexpr Enum kTextureMagFilter = 0x2800;
inline constexpr Enum kTextureMaxLod = 0x813B;
inline constexpr Enum kTextureMinFilter = 0x2801;
inline constexpr Enum kTextureMinLod = 0x813A;
inline constexpr Enum kTextureSrgbDecode = 0x8A48;
inline constexpr Enum kTextureWrapS = 0x2802;
inline constexpr Enum kTextureWrapT = 0x2803;
inline constexpr Enum kTransformFeedbackActive = 0x8E24;
inline constexpr Enum kTransformFeedbackPaused = 0x8E23;
inline constexpr Enum kTriangleStrip = 0x0005;
inline constexpr Enum kTriangles = 0x0004;
inline constexpr Enum kUnpackAlignment = 0x0CF5;
inline constexpr Enum kUnpackRowLength = 0x0CF2;
inline constexpr Enum kUnpackSkipPixels = 0x0CF4;
inline constexpr Enum kUnpackSkipRows = 0x0CF3;
inline constexpr Enum kUnpackSwapBytes = 0x0CF0;
inline constexpr Enum kUnsignedByte = 0x1401;
inline constexpr Enum kUnsignedInt = 0x1405;
inline constexpr Enum kUnsignedShort = 0x1403;
inline constexpr Enum kVersion = 0x1F02;
inline constexpr Enum kVertexArrayBinding = 0x85B5;
inline constexpr Enum kVertexShader = 0x8B31;
inline constexpr Enum kViewport = 0x0BA2;

// clang-format off
/// In both OpenGL 3.3 and OpenGL ES 3.0.
#define MOTE_GL_FUNCTIONS(F) \
  F(void, ActiveTexture, Enum) \
  F(void, AttachShader, Name, Name) \
  F(void, BindBuffer, Enum, Name) \
  F(void, BindSampler, unsigned, Name) \
  F(void, BindTexture, Enum, Name) \
  F(void, BindVertexArray, Name) \
  F(void, BlendEquation, Enum) \
  F(void, BlendEquationSeparate, Enum, Enum) \
  F(void, BlendFuncSeparate, Enum, Enum, Enum, Enum) \
  F(void, BufferData, Enum, std::ptrdiff_t, const void*, Enum) \
  F(Enum, ClientWaitSync, Sync, Enum, std::uint64_t) \
  F(void, ColorMask, Boolean, Boolean, Boolean, Boolean) \
  F(void, CompileShader, Name) \
  F(Name, CreateProgram, void) \
  F(Name, CreateShader, Enum) \
  F(void, DeleteBuffers, int, const Name*) \
  F(void, DeleteProgram, Name) \
  F(void, DeleteSamplers, int, const Name*) \
  F(void, DeleteShader, Name) \
  F(void, DeleteSync, Sync) \
  F(void, DeleteTextures, int, const Name*) \
  F(void, DeleteVertexArrays, int, const Name*) \
  F(void, Disable, Enum) \
  F(void, DrawArrays, Enum, int, int) \
  F(void, DrawBuffers, int, const Enum*) \
  F(void, DrawElementsInstanced, Enum, int, Enum, const void*, int) \
  F(void, Enable, Enum) \
  F(void, EnableVertexAttribArray, unsigned) \
  F(Sync, FenceSync, Enum, Enum) \
  F(void, GenBuffers, int, Name*) \
  F(void, GenSamplers, int, Name*) \
  F(void, GenTextures, int, Name*) \
  F(void, GenVertexArrays, int, Name*) \
  F(void, GetBooleanv, Enum, Boolean*) \
  F(void, GetFloatv, Enum, float*) \
  F(void, GetFramebufferAttachmentParameteriv, Enum, Enum, Enum, int*) \
  F(void, GetIntegerv, Enum, int*) \
  F(void, GetProgramInfoLog, Name, int, int*, char*) \
  F(void, GetProgramiv, Name, Enum, int*) \
  F(void, GetSamplerParameterfv, Name, Enum, float*) \
  F(void, GetShaderInfoLog, Name, int, int*, char*) \
  F(void, GetShaderiv, Name, Enum, int*) \
  F(const char*, GetString, Enum) \
  F(const char*, GetStringi, Enum, unsigned) \
  F(int, GetUniformLocation, Name, const char*) \
  F(Boolean, IsEnabled, Enum) \
  F(Boolean, IsProgram, Name) \
  F(Boolean, IsSampler, Name) \
  F(void, LinkProgram, Name) \
  F(void*, MapBufferRange, Enum, std::ptrdiff_t, std::ptrdiff_t, Enum) \
  F(void, PixelStorei, Enum, int) \
  F(void, SamplerParameterf, Name, Enum, float) \
  F(void, SamplerParameteri, Name, Enum, int) \
  F(void, ShaderSource, Name, int, const char* const*, const int*) \
  F(void, StencilOpSeparate, Enum, Enum, Enum, Enum) \
  F(void, TexImage2D, Enum, int, int, int, int, int, Enum, Enum, const void*) \
  F(void, TexSubImage2D, Enum, int, int, int, int, int, Enum, Enum, const void*) \
  F(void, Uniform1i, int, int) \
  F(void, Uniform4fv, int, int, const float*) \
  F(Boolean, UnmapBuffer, Enum) \
  F(void, UseProgram, Name) \
  F(void, VertexAttribDivisor, unsigned, unsigned) \
  F(void, VertexAttribIPointer, unsigned, int, Enum, int, const void*) \
  F(void, VertexAttribPointer, unsigned, int, Enum, Boolean, int, const void*)

// Each group below is in the versions that its comment names, and in others through an extension.

/// In OpenGL 3.3.
#define MOTE_GL_POLYGON_MODE(F) \
  F(void, PolygonMode, Enum, Enum)

/// In OpenGL's compatibility profile.
#define MOTE_GL_PIXEL_TRANSFER(F) \
  F(void, PixelTransferf, Enum, float)

/// In OpenGL 4.0 and OpenGL ES 3.0.
#define MOTE_GL_FEEDBACK_PAUSING(F) \
  F(void, PauseTransformFeedback, void) \
  F(void, ResumeTransformFeedback, void)

/// For one draw buffer among several: in OpenGL 3.3 and OpenGL ES 3.2.
#define MOTE_GL_INDEXED_SWITCHES(F) \
  F(void, ColorMaski, unsigned, Boolean, Boolean, Boolean, Boolean) \
  F(void, Disablei, Enum, unsigned) \
  F(void, Enablei, Enum, unsigned)

/// Likewise, in OpenGL 4.0 and OpenGL ES 3.2.
#define MOTE_GL_INDEXED_BLENDING(F) \
  F(void, BlendEquationi, unsigned, Enum) \
  F(void, BlendEquationSeparatei, unsigned, Enum, Enum) \
  F(void, BlendFuncSeparatei, unsigned, Enum, Enum, Enum, Enum)
// clang-format on

#ifdef _WIN32
#define MOTE_GL_CALL __stdcall
#else
#define MOTE_GL_CALL
#endif

inline constexpr std::size_t kMostSwitches = 64;

/// The functions and features of one context. The functions that it lacks are null.
struct Api {
  [[nodiscard]] static Result<Api> load(const GlRenderer::Loader& loader);

  [[nodiscard]] int integer(Enum name) const {
    int value = 0;
    GetIntegerv(name, &value);
    return value;
  }

  bool es = false;
  int max_texture_side = 0;
  int max_draw_buffers = 0;
  bool srgb_is_optional = false;  ///< Whether both sRGB encoding and decoding can be turned off.
  /// The switches of this context that would spoil the picture. There are at most `kMostSwitches`.
  std::vector<Enum> spoiling_switches;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is being declared.
#define MOTE_GL_DECLARE(result, name, ...) result(MOTE_GL_CALL* name)(__VA_ARGS__) = nullptr;
  // NOLINTBEGIN(modernize-redundant-void-arg)
  MOTE_GL_FUNCTIONS(MOTE_GL_DECLARE)
  MOTE_GL_FEEDBACK_PAUSING(MOTE_GL_DECLARE)
  // NOLINTEND(modernize-redundant-void-arg)
  MOTE_GL_POLYGON_MODE(MOTE_GL_DECLARE)
  MOTE_GL_PIXEL_TRANSFER(MOTE_GL_DECLARE)
  MOTE_GL_INDEXED_SWITCHES(MOTE_GL_DECLARE)
  MOTE_GL_INDEXED_BLENDING(MOTE_GL_DECLARE)
#undef MOTE_GL_DECLARE
};

}  // namespace mote::gl
