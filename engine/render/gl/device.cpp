#include "render/gl/device.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "render/blending.hpp"
#include "render/outline.hpp"
#include "render/runs.hpp"

namespace mote::gl {
namespace {

/// A batch whose quads average fewer pixels is drawn as boxes, with half the vertices.
constexpr float kLeastOctagonPixels = 500;

/// A ribbon's first and last vertices go twice, which joins it to its neighbours with triangles of no area.
std::size_t record_count(const Run& run) { return run.quads.empty() ? run.ribbon.size() + 2 : run.quads.size(); }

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

/// Bound while it lives. Contexts that share all else never share a vertex array, so none is kept between draws.
class VertexArray {
 public:
  explicit VertexArray(const Api& gl) : gl_(gl) {
    gl.GenVertexArrays(1, &name_);
    gl.BindVertexArray(name_);
  }
  VertexArray(const VertexArray&) = delete;
  VertexArray& operator=(const VertexArray&) = delete;
  ~VertexArray() { gl_.DeleteVertexArrays(1, &name_); }

 private:
  const Api& gl_;
  Name name_ = 0;
};

Name make_sampler(const Api& gl, Enum filter) {
  Name sampler = 0;
  gl.GenSamplers(1, &sampler);
  for (const Enum name : {kTextureMinFilter, kTextureMagFilter}) {
    gl.SamplerParameteri(sampler, name, static_cast<int>(filter));
  }
  for (const Enum name : {kTextureWrapS, kTextureWrapT}) gl.SamplerParameteri(sampler, name, kClampToEdge);
  // An sRGB texture of the game's own is read as it is stored, since nothing is encoded on the way out.
  if (gl.srgb_is_optional) gl.SamplerParameteri(sampler, kTextureSrgbDecode, kSkipDecode);
  return sampler;
}

/// About the area of all a run's quads. A run may be many effects joined, so one quad cannot speak for all of it.
float sampled_area(const Run& run) {
  constexpr std::size_t kQuadsPerSample = 251;
  float area = 0;
  for (std::size_t first = 0; first < run.quads.size(); first += kQuadsPerSample) {
    const std::size_t count = std::min(kQuadsPerSample, run.quads.size() - first);
    area += render::quad_area(run, first + count / 2) * static_cast<float>(count);
  }
  return area;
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

  const VertexArray vertex_array(gl_);
  gl_.GenBuffers(1, &indices_);
  gl_.BindBuffer(kElementArrayBuffer, indices_);
  gl_.BufferData(kElementArrayBuffer, sizeof(kOutlineIndices), kOutlineIndices.data(), kStaticDraw);
  return {};
}

/// The device's address, in two floats that hold it exactly.
std::array<float, 2> Device::signature() const {
  const auto address = std::uint64_t{reinterpret_cast<std::uintptr_t>(this)};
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
  stream_.release();
  for (const Program& program : {quad_program_, ribbon_program_}) gl_.DeleteProgram(program.name);
  for (const Name sampler : {linear_sampler_, nearest_sampler_, marker_}) gl_.DeleteSamplers(1, &sampler);
  gl_.DeleteBuffers(1, &indices_);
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
  gather(list.runs, report);
  if (items_.empty()) return report;

  const VertexArray vertex_array(gl_);
  gl_.BindBuffer(kElementArrayBuffer, indices_);
  gl_.BindSampler(kTableUnit, nearest_sampler_);
  const Job job{state, view_of(gl_, camera, list.y_axis), options, report};
  for (std::span<const Item> left = items_; !left.empty();) {
    const std::size_t count = std::min(render::kRunsPerPass, left.size());
    const Result<void> drawn = draw_pass(left.first(count), job);
    if (!drawn && !report.error) report.error = drawn.error();
    left = left.subspan(count);
  }
  return report;
}

void Device::gather(std::span<const Run> runs, DrawReport& report) {
  atlas_.sweep();
  items_.clear();
  render::for_each_shown(runs, [&](const Run& run) {
    if (const Result<Atlas::Picture*> picture = atlas_.require(run.material->texture)) {
      items_.push_back({run, *picture});
      report.quads += run.quads.size();
      report.ribbon_vertices += run.ribbon.size();
    } else if (!report.error) {
      report.error = picture.error();
    }
  });
  atlas_.commit();
}

Device::Batch Device::plan(std::span<const Item> items, bool trim) {
  batches_.clear();
  table_.begin(items.size(), trim);
  Batch end;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Run& run = items[index].run;
    Atlas::Picture& picture = *items[index].picture;
    Sheet* sheet = run.quads.empty() ? nullptr : &sheet_of(picture, *run.material);
    end.key = sheet ? sheet->key : render::batch_key(*run.material, true);
    end.texture = picture.placement.texture;
    if (index == 0 || batches_.back().key != end.key || batches_.back().texture != end.texture) batches_.push_back(end);

    Batch& batch = batches_.back();
    const std::size_t count = record_count(run);
    if (!sheet) {
      table_.set_ribbon(index, run, picture.placement);
    } else {
      table_.set_quads(index, run, picture.placement, *sheet, batch.count);
      if (trim) batch.area += sampled_area(run);
    }
    batch.count += count;
    end.records += count * (batch.key.ribbon ? sizeof(Vertex) : sizeof(Quad));
    end.tags += count * sizeof(Tag);
  }
  return end;
}

Result<void> Device::draw_pass(std::span<const Item> items, const Job& job) {
  const Batch end = plan(items, job.options.trim);
  gl_.ActiveTexture(kTexture0 + kTableUnit);
  const Result<std::size_t> table_bytes = table_.upload();
  if (!table_bytes) return tl::unexpected(table_bytes.error());

  const Result<std::size_t> start = stream_.write(end.records + end.tags, [&](std::byte* records) {
    auto* tags = reinterpret_cast<Tag*>(records + end.records);
    for (std::uint16_t index = 0; const Item& item : items) {
      records = put_records(records, item.run);
      tags = put_tags(tags, item.run, index++);
    }
  });
  if (!start) return tl::unexpected(start.error());

  gl_.ActiveTexture(kTexture0 + kPictureUnit);
  for (const Batch& batch : batches_) draw_batch(batch, job, *start + batch.records, *start + end.records + batch.tags);
  job.report.draw_calls += batches_.size();
  job.report.bytes_streamed += *table_bytes + end.records + end.tags;
  return {};
}

void Device::draw_batch(const Batch& batch, const Job& job, std::size_t records, std::size_t tags) const {
  job.state.set_blend(batch.key.blender, render::alpha_blend(batch.key.blender, job.options.target));
  gl_.BindTexture(kTexture2d, batch.texture);
  gl_.BindSampler(kPictureUnit, batch.key.filter == Filter::linear ? linear_sampler_ : nearest_sampler_);
  const auto count = static_cast<int>(batch.count);
  if (batch.key.ribbon) {
    ribbon_program_.use(gl_, job.view);
    set_attributes(gl_, Program::Kind::ribbons, records, tags);
    gl_.DrawArrays(kTriangleStrip, 0, count);
    return;
  }
  View view = job.view;
  const bool octagons = batch.area * view.pixels_per_area >= kLeastOctagonPixels * static_cast<float>(count);
  view.least_cut = octagons ? render::kLeastCutPixels : std::numeric_limits<float>::max();
  quad_program_.use(gl_, view);
  set_attributes(gl_, Program::Kind::quads, records, tags);
  const int indices = octagons ? static_cast<int>(kOutlineIndices.size()) : kBoxIndexCount;
  gl_.DrawElementsInstanced(kTriangles, indices, kUnsignedShort, nullptr, count);
}

}  // namespace mote::gl
