#include "render/gl/device.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "render/blending.hpp"
#include "render/overdraw.hpp"

namespace mote::gl {
namespace {

/// A cut corner costs a triangle, and the pixels along its edge are shaded twice. It must save this many to pay.
constexpr float kLeastCutPixels = 100;
/// A batch whose quads average fewer pixels is drawn as boxes, with half the vertices.
constexpr float kLeastOctagonPixels = 1000;

constexpr std::size_t kLeastStreamBytes = std::size_t{1} << 20U;
constexpr std::size_t kStreamAlignment = 64;

/// A ribbon's first and last vertices go twice, which joins it to its neighbours with triangles of no area.
std::size_t record_count(const Run& run) { return run.quads.empty() ? run.ribbon.size() + 2 : run.quads.size(); }

std::size_t record_size(const render::BatchKey& key) { return key.ribbon ? sizeof(Vertex) : sizeof(Quad); }

template <class Record>
std::byte* put(std::byte* out, std::span<const Record> records) {
  std::memcpy(out, records.data(), records.size_bytes());
  return out + records.size_bytes();
}

std::byte* put_records(std::byte* out, const Run& run) {
  if (!run.quads.empty()) return put(out, run.quads);
  return put(put(put(out, run.ribbon.first(1)), run.ribbon), run.ribbon.last(1));
}

Tag* put_tags(Tag* out, const Run& run, std::uint16_t index) {
  if (run.quads.empty() || run.frames.empty()) return std::fill_n(out, record_count(run), Tag{index, 0});
  const auto last = static_cast<std::uint16_t>(std::min<std::size_t>(render::frame_count(*run.material) - 1, 65'535));
  const auto tag = [&](std::uint16_t frame) { return Tag{index, std::min(frame, last)}; };
  return std::ranges::transform(run.frames.first(run.quads.size()), out, tag).out;
}

View view_of(const Api& gl, const Camera& camera, YAxis y_axis) {
  std::array<int, 4> viewport{};
  gl.GetIntegerv(kViewport, viewport.data());
  const Vec2 pixels = render::to_vec2(viewport[2], viewport[3]);
  return {.to_clip = camera.world_to_clip(y_axis).basis,
          .center = camera.center,
          .pixels_per_area = std::abs(pixels.x / camera.size.x * pixels.y / camera.size.y),
          .coarse = target_is_coarse(gl) ? 1.0f : 0.0f};
}

Name make_sampler(const Api& gl, Enum filter) {
  Name sampler = 0;
  gl.GenSamplers(1, &sampler);
  for (const Enum name : {kTextureMinFilter, kTextureMagFilter}) {
    gl.SamplerParameteri(sampler, name, static_cast<int>(filter));
  }
  for (const Enum name : {kTextureWrapS, kTextureWrapT}) gl.SamplerParameteri(sampler, name, kClampToEdge);
  return sampler;
}

}  // namespace

Result<std::unique_ptr<Device>> Device::create(const GlRenderer::Loader& loader) {
  const Result<Api> gl = Api::load(loader);
  if (!gl) return tl::unexpected(gl.error());
  auto device = std::make_unique<Device>(*gl);
  if (const Result<void> built = device->build(); !built) {
    device->release();
    return tl::unexpected(built.error());
  }
  return device;
}

Result<void> Device::build() {
  const BorrowedState state(gl_);
  for (const auto kind : {Program::Kind::quads, Program::Kind::ribbons}) {
    const Result<Program> program = Program::link(gl_, kind);
    if (!program) return tl::unexpected(program.error());
    (kind == Program::Kind::quads ? quad_program_ : ribbon_program_) = *program;
  }

  linear_sampler_ = make_sampler(gl_, kLinear);
  nearest_sampler_ = make_sampler(gl_, kNearest);
  gl_.GenSamplers(1, &marker_);
  gl_.SamplerParameterf(marker_, kTextureMinLod, signature()[0]);
  gl_.SamplerParameterf(marker_, kTextureMaxLod, signature()[1]);
  gl_.GenBuffers(1, &stream_);
  return {};
}

/// The device's address, in two floats that hold it exactly.
std::array<float, 2> Device::signature() const {
  const std::uint64_t address = reinterpret_cast<std::uintptr_t>(this);
  constexpr std::uint64_t kMask = (1U << 24U) - 1;
  return {-static_cast<float>(address & kMask), static_cast<float>(address >> 24U & kMask)};
}

// A new context hands out the same names again, so that a name's being in use proves nothing.
bool Device::is_current() const {
  if (!gl_.IsSampler(marker_)) return false;
  std::array<float, 2> found{};
  gl_.GetSamplerParameterfv(marker_, kTextureMinLod, &found[0]);
  gl_.GetSamplerParameterfv(marker_, kTextureMaxLod, &found[1]);
  return found == signature();
}

void Device::release() {
  atlas_.release();
  table_.release();
  for (const Program& program : {quad_program_, ribbon_program_}) gl_.DeleteProgram(program.name);
  for (const Name sampler : {linear_sampler_, nearest_sampler_, marker_}) gl_.DeleteSamplers(1, &sampler);
  for (const Name buffer : {indices_, stream_}) gl_.DeleteBuffers(1, &buffer);
}

Sheet& Device::sheet_of(Atlas::Picture& picture, const Material& material) const {
  return picture.sheets.find_or_add(material, draws_, [&] { return Sheet::of(material); });
}

Result<void> Device::upload(const Material& material) {
  const BorrowedState state(gl_);
  atlas_.sweep();
  const Result<Atlas::Picture*> picture = atlas_.require(material.texture);
  atlas_.commit();
  if (!picture) return tl::unexpected(picture.error());
  sheet_of(**picture, material);
  return {};
}

DrawReport Device::draw(const DrawList& list, const Camera& camera, const DrawOptions& options) {
  ++draws_;
  DrawReport report;
  const BorrowedState state(gl_);
  find_pictures(list.runs, report);
  if (list.runs.empty()) return report;

  // Vertex arrays are the one thing that contexts never share, so none is kept.
  Name vertex_array = 0;
  gl_.GenVertexArrays(1, &vertex_array);
  gl_.BindVertexArray(vertex_array);
  const bool first_draw = indices_ == 0;
  if (first_draw) gl_.GenBuffers(1, &indices_);
  gl_.BindBuffer(kElementArrayBuffer, indices_);
  if (first_draw) gl_.BufferData(kElementArrayBuffer, sizeof(kOutlineIndices), kOutlineIndices.data(), kStaticDraw);
  gl_.BindBuffer(kArrayBuffer, stream_);
  gl_.BindSampler(kTableUnit, nearest_sampler_);

  const View view = view_of(gl_, camera, list.y_axis);
  for (std::size_t first = 0; first < list.runs.size(); first += render::kRunsPerPass) {
    const std::size_t count = std::min(render::kRunsPerPass, list.runs.size() - first);
    const Result<void> drawn = draw_pass(list.runs.subspan(first, count), std::span(pictures_).subspan(first, count),
                                         state, view, options, report);
    if (!drawn && !report.error) report.error = drawn.error();
  }
  gl_.DeleteVertexArrays(1, &vertex_array);
  return report;
}

void Device::find_pictures(std::span<const Run> runs, DrawReport& report) {
  atlas_.sweep();
  pictures_.assign(runs.size(), nullptr);
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (!render::shows(runs[index])) continue;
    const Result<Atlas::Picture*> picture = atlas_.require(runs[index].material->texture);
    if (picture) {
      pictures_[index] = *picture;
    } else if (!report.error) {
      report.error = picture.error();
    }
  }
  atlas_.commit();
}

void Device::plan_batches(std::span<const Run> runs, std::span<Atlas::Picture* const> pictures, bool trim) {
  batches_.clear();
  table_.begin(runs.size(), trim);
  std::size_t bytes = 0;
  std::size_t records = 0;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (!pictures[index]) continue;
    const Run& run = runs[index];
    const Placement& placement = pictures[index]->placement;
    const render::BatchKey key = render::batch_key(run);
    if (batches_.empty() || batches_.back().key != key || batches_.back().texture != placement.texture) {
      batches_.push_back({key, placement.texture, bytes, records});
    }

    Batch& batch = batches_.back();
    if (key.ribbon) {
      table_.set_ribbon(index, run, placement);
    } else {
      table_.set_quads(index, run, placement, sheet_of(*pictures[index], *run.material), batch.count);
      if (trim) batch.area += render::quad_area(run, run.quads.size() / 2) * static_cast<float>(run.quads.size());
    }
    batch.count += record_count(run);
    records += record_count(run);
    bytes += record_count(run) * record_size(key);
  }
}

/// Writes the records and then the tags to a part of the buffer that no earlier draw reads, so that nothing waits.
/// When the buffer is full, the driver is asked for fresh storage. Returns where they start.
Result<std::size_t> Device::stream(std::span<const Run> runs, std::span<Atlas::Picture* const> pictures,
                                   std::size_t record_bytes, std::size_t bytes) {
  if (stream_used_ + bytes > stream_capacity_) {
    if (3 * bytes > stream_capacity_) stream_capacity_ = std::max(kLeastStreamBytes, 4 * bytes);
    gl_.BufferData(kArrayBuffer, static_cast<std::ptrdiff_t>(stream_capacity_), nullptr, kStreamDraw);
    stream_used_ = 0;
  }
  const std::size_t start = stream_used_;
  stream_used_ += (bytes + kStreamAlignment - 1) / kStreamAlignment * kStreamAlignment;

  auto* records = static_cast<std::byte*>(gl_.MapBufferRange(kArrayBuffer, static_cast<std::ptrdiff_t>(start),
                                                             static_cast<std::ptrdiff_t>(bytes),
                                                             kMapWrite | kMapInvalidateRange | kMapUnsynchronized));
  if (records) {
    auto* tags = reinterpret_cast<Tag*>(records + record_bytes);
    for (std::size_t index = 0; index < runs.size(); ++index) {
      if (!pictures[index]) continue;
      records = put_records(records, runs[index]);
      tags = put_tags(tags, runs[index], static_cast<std::uint16_t>(index));
    }
    if (gl_.UnmapBuffer(kArrayBuffer)) return start;
  }
  stream_capacity_ = 0;
  return failure(Problem::graphics, "", "the driver has no memory for this frame's particles");
}

Result<void> Device::draw_pass(std::span<const Run> runs, std::span<Atlas::Picture* const> pictures,
                               const BorrowedState& state, const View& view, const DrawOptions& options,
                               DrawReport& report) {
  plan_batches(runs, pictures, options.trim);
  if (batches_.empty()) return {};
  const Batch& last = batches_.back();
  const std::size_t record_bytes = last.first_byte + last.count * record_size(last.key);
  const std::size_t bytes = record_bytes + (last.first + last.count) * sizeof(Tag);

  gl_.ActiveTexture(kTexture0 + kTableUnit);
  const Result<std::size_t> table_bytes = table_.upload();
  if (!table_bytes) return tl::unexpected(table_bytes.error());
  const Result<std::size_t> start = stream(runs, pictures, record_bytes, bytes);
  if (!start) return tl::unexpected(start.error());
  report.bytes_streamed += *table_bytes + bytes;

  gl_.ActiveTexture(kTexture0 + kPictureUnit);
  for (const Batch& batch : batches_) {
    state.set_blend(batch.key.blender, render::alpha_blend(batch.key.blender, options.target));
    draw_batch(batch, view, *start + batch.first_byte, *start + record_bytes + batch.first * sizeof(Tag));
    ++report.draw_calls;
    if (!batch.key.ribbon) report.quads += batch.count;
  }
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (pictures[index]) report.ribbon_vertices += runs[index].ribbon.size();
  }
  return {};
}

void Device::draw_batch(const Batch& batch, View view, std::size_t records, std::size_t tags) const {
  gl_.BindTexture(kTexture2d, batch.texture);
  gl_.BindSampler(kPictureUnit, batch.key.filter == Filter::linear ? linear_sampler_ : nearest_sampler_);
  const auto count = static_cast<int>(batch.count);
  if (batch.key.ribbon) {
    ribbon_program_.use(gl_, view);
    set_attributes(gl_, Program::Kind::ribbons, records, tags);
    gl_.DrawArrays(kTriangleStrip, 0, count);
    return;
  }
  const bool octagons = batch.area * view.pixels_per_area >= kLeastOctagonPixels * static_cast<float>(count);
  view.least_cut = octagons ? kLeastCutPixels : std::numeric_limits<float>::max();
  quad_program_.use(gl_, view);
  set_attributes(gl_, Program::Kind::quads, records, tags);
  const int indices = octagons ? static_cast<int>(kOutlineIndices.size()) : kBoxIndexCount;
  gl_.DrawElementsInstanced(kTriangles, indices, kUnsignedShort, nullptr, count);
}

}  // namespace mote::gl
