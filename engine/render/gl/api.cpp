#include "render/gl/api.hpp"

#include <string>
#include <string_view>

namespace mote::gl {

Result<Api> Api::load(const GlRenderer::Loader& loader) {
  if (!loader) return failure(Problem::graphics, "", "no function was given to load OpenGL with");
  Api gl;
  const char* missing = nullptr;
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(loader(name));
    if (!function && !missing) missing = name;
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

  if (!gl.es) {
    MOTE_GL_DESKTOP_FUNCTIONS(MOTE_GL_FIND)
  }
  if (version >= 32) {
    MOTE_GL_INDEXED_SWITCHES(MOTE_GL_FIND)
  }
  if (version >= (gl.es ? 32 : 40)) {
    MOTE_GL_INDEXED_BLENDING(MOTE_GL_FIND)
  }
#undef MOTE_GL_FIND
  if (missing) return lacking(std::string("the driver has no ") + missing);

  gl.max_texture_side = gl.integer(kMaxTextureSize);
  return gl;
}

}  // namespace mote::gl
