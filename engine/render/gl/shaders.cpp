#include "render/gl/shaders.hpp"

#include <bit>
#include <mote/draw_list.hpp>
#include <string>

#include "render/gl/state.hpp"
#include "render/gl/table.hpp"
#include "render/outline.hpp"

namespace mote::gl {
namespace {

/// How every shader starts: its language, and the constants that it shares with the C++.
std::string preamble(const Api& gl) {
  std::string text = gl.es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
  const auto share = [&](const std::string& name, std::size_t value) {
    text += "const uint " + name + " = " + std::to_string(value) + "u;\n";
  };
  share("kTableWidth", Table::kWidth);
  share("kEntriesPerRun", kEntriesPerRun);
  share("kPremultiplies", kPremultiplies);
  share("kPremultipliesTexel", kPremultipliesTexel);
  share("kHasBases", kHasBases);
  share("kHasOutlines", kHasOutlines);
  share("kAlphaScales", kAlphaScales);
  share("kAlphaCovers", kAlphaCovers);
  share("kOutlineLevels", render::kOutlineLevels);
  share("kLevelShift", render::kLevelShift);
  return text;
}

// Reads a run from the table, as table.cpp writes it.
constexpr const char* kVertexCommon = R"(
layout(location = 0) in vec2 position;
layout(location = 2) in vec4 color;
layout(location = 3) in uvec2 tag;

uniform vec4 view[3];
uniform highp usampler2D table;

out vec2 uv;
flat out vec4 uv_limits;
flat out vec4 fold;
flat out float cover_by_alpha;
flat out float premultiplies_texel;

struct Run {
  vec4 color;
  float aspect;
  uint start, flags, frames, bases;
};

uvec4 words(uint index) { return texelFetch(table, ivec2(index % kTableWidth, index / kTableWidth), 0); }
vec4 floats(uint index) { return uintBitsToFloat(words(index)); }
mat2 matrix(vec4 axes) { return mat2(axes.xy, axes.zw); }
bool has(Run run, uint flag) { return (run.flags & flag) != 0u; }

Run read_run() {
  uint start = kEntriesPerRun * tag.x;
  vec4 tint_and_aspect = floats(start);
  uvec4 rest = words(start + 3u);
  fold = floats(start + 1u);
  cover_by_alpha = uintBitsToFloat(rest.x);
  Run run = Run(color, tint_and_aspect.w, start, rest.y, rest.z, rest.w);
  run.color.rgb *= tint_and_aspect.rgb * (has(run, kPremultiplies) ? color.a : 1.0);
  premultiplies_texel = float(has(run, kPremultipliesTexel));
  return run;
}

void show(uint frame, vec2 point_in_frame, vec2 offset) {
  vec4 area = floats(frame);
  uv = area.xy + (area.zw - area.xy) * point_in_frame;
  uv_limits = floats(frame + 1u);
  gl_Position = vec4(matrix(view[0]) * (position - view[1].xy + offset), 0.0, 1.0);
}
)";

constexpr const char* kQuadVertex = R"(
layout(location = 1) in uvec2 size_and_rotation;
flat out vec4 particle_color;

// The last level whose greatest_strength is enough. The strength is Influence's, with the fade counted in.
uint outline_level(Run run) {
  float light = max(run.color.r, max(run.color.g, run.color.b)) * (has(run, kAlphaScales) ? run.color.a : 1.0);
  float opacity = max(abs(fold.x), max(abs(fold.y), abs(fold.z)));
  float strength = max(light * opacity, has(run, kAlphaCovers) ? run.color.a * cover_by_alpha : 0.0);
  int level = 1 + ((floatBitsToInt(1.0) - floatBitsToInt(strength)) >> kLevelShift);
  bool coarse = view[1].w > 0.0;
  return coarse || strength == 0.0 ? uint(clamp(level, 1, int(kOutlineLevels) - 1)) : 0u;
}

void main() {
  Run run = read_run();
  particle_color = run.color;

  mat2 basis = matrix(floats(run.start + 2u));
  if (has(run, kHasBases)) basis *= matrix(floats(run.bases + uint(gl_InstanceID)));
  // Half a turn either way is the range in which sine and cosine are accurate.
  float angle = float(int(size_and_rotation.y << 16) >> 16) * (6.2831853 / 65536.0);
  vec2 turn = size_and_rotation.y == 0u ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
  // From the frame's axes, y down, to the world's.
  mat2 sides = basis * mat2(turn.x * run.aspect, -turn.y * run.aspect, -turn.y, -turn.x) * float(size_and_rotation.x);

  uint frame = run.frames + tag.y * (has(run, kHasOutlines) ? 2u + kOutlineLevels : 2u);
  uvec4 outline = has(run, kHasOutlines) ? words(frame + 2u + outline_level(run)) : uvec4(0u, 0u, 65535u, 65535u);
  vec4 box = vec4(outline & 65535u) / 65535.0;
  int corner = gl_VertexID & 3;
  bool right = corner == 1 || corner == 2;
  bool bottom = corner >= 2;
  float cut = float((bottom ? (right ? outline.z : outline.w) : (right ? outline.y : outline.x)) >> 16) / 65535.0;
  if (0.5 * cut * cut * abs(determinant(sides)) * view[1].z < view[2].x) cut = 0.0;

  bool across = (right == bottom) == (gl_VertexID < 4);
  vec2 inward = across ? vec2(cut, 0.0) : vec2(0.0, cut);
  vec2 point = vec2(right ? box.z - inward.x : box.x + inward.x, bottom ? box.w - inward.y : box.y + inward.y);
  show(frame, point, sides * (point - 0.5));
}
)";

constexpr const char* kRibbonVertex = R"(
layout(location = 1) in vec2 point_in_texture;
out vec4 particle_color;

void main() {
  Run run = read_run();
  particle_color = run.color;
  show(run.frames, point_in_texture, vec2(0.0));
}
)";

// See FoldedBlend. The source ahead of this declares `particle_color`.
constexpr const char* kFragment = R"(
in vec2 uv;
flat in vec4 uv_limits;
flat in vec4 fold;
flat in float cover_by_alpha;
flat in float premultiplies_texel;
uniform mediump sampler2D picture;
layout(location = 0) out vec4 fragment;

void main() {
  vec4 texel = textureLod(picture, clamp(uv, uv_limits.xy, uv_limits.zw), 0.0);
  vec4 source = particle_color * vec4(texel.rgb * mix(1.0, texel.a, premultiplies_texel), texel.a);
  fragment = vec4(source.rgb * (fold.x + fold.y * source.a + fold.z * source.rgb), fold.w + cover_by_alpha * source.a);
}
)";

template <class GetStatus, class GetLog>
Result<void> check_build(Name name, Enum status, GetStatus get_status, GetLog get_log) {
  int built = 0;
  get_status(name, status, &built);
  if (built != 0) return {};
  std::array<char, 1024> log{};
  get_log(name, static_cast<int>(log.size()), nullptr, log.data());
  return failure(Problem::graphics, "", std::string("the driver could not build a shader: ") + log.data());
}

Result<void> attach(const Api& gl, Name program, Enum stage, const char* first_part, const char* second_part) {
  const std::string start = preamble(gl);
  const std::array parts{start.c_str(), first_part, second_part};
  const Name shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
  gl.CompileShader(shader);
  Result<void> built = check_build(shader, kCompileStatus, gl.GetShaderiv, gl.GetShaderInfoLog);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);
  return built;
}

const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): as OpenGL asks.
}

}  // namespace

Result<Program> Program::link(const Api& gl, Kind kind) {
  const bool quads = kind == Kind::quads;
  const char* color = quads ? "flat in vec4 particle_color;" : "in vec4 particle_color;";
  const Name name = gl.CreateProgram();
  Result<void> built = attach(gl, name, kVertexShader, kVertexCommon, quads ? kQuadVertex : kRibbonVertex);
  if (built) built = attach(gl, name, kFragmentShader, color, kFragment);
  if (built) {
    gl.LinkProgram(name);
    built = check_build(name, kLinkStatus, gl.GetProgramiv, gl.GetProgramInfoLog);
  }
  if (!built) {
    gl.DeleteProgram(name);
    return tl::unexpected(built.error());
  }
  gl.UseProgram(name);
  gl.Uniform1i(gl.GetUniformLocation(name, "picture"), kPictureUnit);
  gl.Uniform1i(gl.GetUniformLocation(name, "table"), kTableUnit);
  return Program{name, gl.GetUniformLocation(name, "view")};
}

void Program::use(const Api& gl, const View& view) const {
  gl.UseProgram(name);
  const auto values = std::bit_cast<std::array<float, 12>>(view);
  gl.Uniform4fv(view_location, 3, values.data());
}

void set_attributes(const Api& gl, Program::Kind kind, std::size_t records, std::size_t tags) {
  const bool quads = kind == Program::Kind::quads;
  const int stride = quads ? sizeof(Quad) : sizeof(Vertex);
  gl.VertexAttribPointer(0, 2, kFloat, 0, stride, buffer_offset(records));
  if (quads) {
    gl.VertexAttribIPointer(1, 2, kUnsignedShort, stride, buffer_offset(records + offsetof(Quad, size)));
  } else {
    gl.VertexAttribPointer(1, 2, kFloat, 0, stride, buffer_offset(records + offsetof(Vertex, uv)));
  }
  const std::size_t color = quads ? offsetof(Quad, color) : offsetof(Vertex, color);
  gl.VertexAttribPointer(2, 4, kUnsignedByte, 1, stride, buffer_offset(records + color));
  gl.VertexAttribIPointer(3, 2, kUnsignedShort, sizeof(Tag), buffer_offset(tags));
  for (unsigned attribute = 0; attribute < 4; ++attribute) {
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribDivisor(attribute, quads ? 1 : 0);
  }
}

}  // namespace mote::gl
