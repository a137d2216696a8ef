#include "render/gl/api.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace mote::gl {
namespace {

/// What a context says of itself.
struct Features {
  Features(const Api& gl, int context_version) : es(gl.es), version(context_version) {
    const auto count = static_cast<unsigned>(gl.integer(kNumExtensions));
    for (unsigned index = 0; index < count; ++index) extensions.emplace_back(gl.GetStringi(kExtensions, index));
    const bool says_so = !es && (static_cast<Enum>(gl.integer(kContextProfileMask)) & kCompatibilityProfileBit) != 0;
    compatibility = says_so || has("GL_ARB_compatibility");
  }

  [[nodiscard]] bool has(std::string_view name) const { return std::ranges::count(extensions, name) > 0; }
  [[nodiscard]] bool since(int desktop_version, int es_version) const {
    return version >= (es ? es_version : desktop_version);
  }
  [[nodiscard]] bool switches_srgb() const { return !es || has("GL_EXT_sRGB_write_control"); }

  bool es;
  int version;  ///< 33 for 3.3.
  bool compatibility = false;
  std::vector<std::string_view> extensions;
};

/// The scissor and stencil tests are left for the game to clip with, and multisampling and dithering to its target.
std::vector<Enum> spoiling_switches_of(const Api& gl, const Features& context) {
  std::vector<Enum> switches{kCullFace, kDepthTest, kRasterizerDiscard, kSampleAlphaToCoverage, kSampleCoverage};
  const auto add = [&](Enum name, bool exists) {
    if (exists) switches.push_back(name);
  };
  for (const Enum name : {kColorLogicOp, kPolygonSmooth, kPrimitiveRestart}) add(name, !context.es);
  add(kAlphaTest, context.compatibility || context.has("GL_QCOM_alpha_test"));
  add(kPolygonStipple, context.compatibility);
  add(kFramebufferSrgb, context.switches_srgb());
  add(kSampleAlphaToOne, !context.es || context.has("GL_EXT_multisample_compatibility"));
  add(kSampleMask, context.since(32, 31));
  add(kSampleShading,
      context.since(40, 32) || context.has("GL_ARB_sample_shading") || context.has("GL_OES_sample_shading"));
  add(kDepthBoundsTest, context.has("GL_EXT_depth_bounds_test"));
  add(kConservativeRasterIntel, context.has("GL_INTEL_conservative_rasterization"));
  add(kConservativeRasterNv, context.has("GL_NV_conservative_raster"));
  add(kShadingRateImageNv, context.has("GL_NV_shading_rate_image"));
  if (!context.es || context.has("GL_EXT_clip_cull_distance") || context.has("GL_APPLE_clip_distance")) {
    const auto planes = static_cast<Enum>(gl.integer(kMaxClipDistances));
    for (Enum plane = 0; plane < planes; ++plane) add(kClipDistance0 + plane, switches.size() < kMostSwitches);
  }
  return switches;
}

}  // namespace

Result<Api> Api::load(const GlRenderer::Loader& loader) {
  if (!loader) return failure(Problem::graphics, "", "no function was given to load OpenGL with");
  Api gl;
  std::string missing;
  std::string suffix;
  const auto find = [&]<class Function>(Function& function, const char* plain_name) {
    const std::string name = plain_name + suffix;
    function = reinterpret_cast<Function>(loader(name.c_str()));
    if (!function && missing.empty()) missing = name;
  };
  const auto lacking = [&](const std::string& what) {
    return failure(Problem::graphics, "", what + "; make a context of OpenGL 3.3 or OpenGL ES 3.0 current first");
  };
#define MOTE_GL_FIND(result, name, ...) find(gl.name, "gl" #name);

  MOTE_GL_FUNCTIONS(MOTE_GL_FIND)
  const char* description = gl.GetString ? gl.GetString(kVersion) : nullptr;
  if (!description || !gl.GetIntegerv) return lacking("there is no OpenGL context");
  gl.es = std::string_view(description).starts_with("OpenGL ES");
  const int version = 10 * gl.integer(kMajorVersion) + gl.integer(kMinorVersion);
  if (version < (gl.es ? 30 : 33)) return lacking(std::string("the context's version is ") + description);
  if (!missing.empty()) return lacking("the driver has no " + missing);

  const Features context(gl, version);
  if (context.compatibility) {
    MOTE_GL_PIXEL_TRANSFER(MOTE_GL_FIND)
  }
  if (context.since(40, 30) || context.has("GL_ARB_transform_feedback2")) {
    MOTE_GL_FEEDBACK_PAUSING(MOTE_GL_FIND)
  }
  // Whether a group is there, built in or else through an extension. Sets the suffix of its functions' names.
  const auto offered = [&](bool built_in, std::initializer_list<std::string_view> extensions) {
    const auto* found = std::ranges::find_if(extensions, [&](std::string_view name) { return context.has(name); });
    if (!built_in && found == extensions.end()) return false;
    suffix = built_in ? "" : found->substr(3, found->find('_', 3) - 3);  // The "OES" of "GL_OES_...".
    return true;
  };
  if (offered(!gl.es, {"GL_NV_polygon_mode", "GL_ANGLE_polygon_mode"})) {
    MOTE_GL_POLYGON_MODE(MOTE_GL_FIND)
  }
  if (offered(context.since(33, 32), {"GL_OES_draw_buffers_indexed", "GL_EXT_draw_buffers_indexed"})) {
    MOTE_GL_INDEXED_SWITCHES(MOTE_GL_FIND)
  }
  if (offered(context.since(40, 32),
              {"GL_ARB_draw_buffers_blend", "GL_OES_draw_buffers_indexed", "GL_EXT_draw_buffers_indexed"})) {
    MOTE_GL_INDEXED_BLENDING(MOTE_GL_FIND)
  }
#undef MOTE_GL_FIND
  if (!missing.empty()) return lacking("the driver has no " + missing);

  gl.max_texture_side = gl.integer(kMaxTextureSize);
  gl.max_draw_buffers = gl.integer(kMaxDrawBuffers);
  gl.srgb_is_optional = context.switches_srgb() && context.has("GL_EXT_texture_sRGB_decode");
  gl.spoiling_switches = spoiling_switches_of(gl, context);
  return gl;
}

}  // namespace mote::gl
