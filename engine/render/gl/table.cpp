#include "render/gl/table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/blending.hpp"
#include "render/outline.hpp"
#include "render/runs.hpp"

namespace mote::gl {
namespace {

Entry floats(float x, float y, float z, float w) { return std::bit_cast<Entry>(std::array{x, y, z, w}); }

/// The box in the words' low halves and the cuts in their high ones, as 65,535ths, and rounded outwards.
Entry packed(const render::Outline& outline) {
  constexpr float kWhole = 65'535;
  const auto [min, max] = outline.box;
  const std::array box{std::floor(min.x * kWhole), std::floor(min.y * kWhole), std::ceil(max.x * kWhole),
                       std::ceil(max.y * kWhole)};
  Entry entry;
  for (std::size_t index = 0; index < entry.size(); ++index) {
    const auto cut = static_cast<std::uint32_t>(std::max(outline.cuts[index] * kWhole, 0.0f));
    entry[index] = static_cast<std::uint32_t>(box[index]) | cut << 16U;
  }
  return entry;
}

}  // namespace

Sheet Sheet::of(const Material& material) {
  Sheet sheet{render::batch_key(material, false), render::fold(material.blend, 1),
              render::influence_of(material.blend)};
  for (std::size_t index = 0; index < render::frame_count(material); ++index) {
    sheet.frames.push_back(render::frame_of(material, index));
  }
  for (const render::Outlines& levels : render::fit_outlines(material)) {
    for (const render::Outline& outline : levels) sheet.outlines.push_back(packed(outline));
  }
  return sheet;
}

void Table::begin(std::size_t run_count, bool trim) {
  entries_.resize(kEntriesPerRun * run_count);
  trim_ = trim;
  ++pass_;
}

void Table::set_quads(std::size_t index, const Run& run, const Placement& placement, Sheet& sheet,
                      std::size_t first_quad) {
  const bool outlined = trim_ && !sheet.outlines.empty();
  if (sheet.pass != pass_) {
    sheet.pass = pass_;
    sheet.start = end();
    for (const Entry* levels = sheet.outlines.data(); const render::Frame& frame : sheet.frames) {
      add_frame(frame, placement);
      if (!outlined) continue;
      entries_.insert(entries_.end(), levels, levels + render::kOutlineLevels);
      levels += render::kOutlineLevels;
    }
  }

  const render::Influence influence = sheet.influence;
  const std::uint32_t flags = (run.bases.empty() ? 0 : kHasBases) | (outlined ? kHasOutlines : 0) |
                              (influence.alpha_scales ? kAlphaScales : 0) | (influence.alpha_covers ? kAlphaCovers : 0);
  set_run(index, run, &sheet.folded, flags, sheet.start, end() - static_cast<std::uint32_t>(first_quad));
  if (run.bases.empty()) return;
  entries_.resize(entries_.size() + run.bases.size());
  std::ranges::transform(run.bases, entries_.end() - std::ssize(run.bases),
                         [](const Mat2& basis) { return std::bit_cast<Entry>(basis); });
}

void Table::set_ribbon(std::size_t index, const Run& run, const Placement& placement) {
  set_run(index, run, nullptr, 0, end(), 0);
  add_frame(render::ribbon_frame(*run.material), placement);
}

void Table::set_run(std::size_t index, const Run& run, const render::FoldedBlend* unfaded, std::uint32_t flags,
                    std::uint32_t frames, std::uint32_t bases) {
  const Material& material = *run.material;
  const Color tint = render::tint_of(run);
  const render::FoldedBlend folded = unfaded && tint.a == 1 ? *unfaded : render::fold(material.blend, tint.a);
  const Mat2 basis = run.bases.empty() ? run.basis : Mat2{};
  const float unit = run.size_unit * folded.size;

  Entry* entries = &entries_[kEntriesPerRun * index];
  entries[0] = floats(tint.r, tint.g, tint.b, material.aspect);
  entries[1] = floats(folded.constant, folded.by_alpha, folded.by_color, folded.cover);
  entries[2] = std::bit_cast<Entry>(Mat2{basis.x_axis * unit, basis.y_axis * unit});
  flags |= (material.premultiply_color ? kPremultiplies : 0) | (material.premultiply_texel ? kPremultipliesTexel : 0);
  entries[3] = {std::bit_cast<std::uint32_t>(folded.cover_by_alpha), flags, frames, bases};
}

void Table::add_frame(const render::Frame& frame, const Placement& placement) {
  for (const Rect& texels : {frame.area, frame.texels.centers()}) {
    const Vec2 min = placement.corner + texels.min;
    const Vec2 max = placement.corner + texels.max;
    const Vec2 size = placement.size;
    entries_.push_back(floats(min.x / size.x, min.y / size.y, max.x / size.x, max.y / size.y));
  }
}

Result<std::size_t> Table::upload() {
  const std::size_t needed = (entries_.size() + kWidth - 1) / kWidth;
  if (needed > static_cast<std::size_t>(gl_.max_texture_side)) {
    return failure(Problem::over_limit, "",
                   "too many particles have a stretch or a turn of their own for this driver; draw fewer at a time");
  }
  const int rows = static_cast<int>(needed);
  const int columns = std::min(static_cast<int>(entries_.size()), kWidth);
  entries_.resize(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns));

  Store& store = stores_[pass_ % stores_.size()];
  if (store.texture == 0) gl_.GenTextures(1, &store.texture);
  gl_.BindTexture(kTexture2d, store.texture);
  if (store.rows < rows) {
    store.rows = std::min(rows + rows / 2, gl_.max_texture_side);
    gl_.TexImage2D(kTexture2d, 0, kRgba32ui, kWidth, store.rows, 0, kRgbaInteger, kUnsignedInt, nullptr);
  }
  gl_.TexSubImage2D(kTexture2d, 0, 0, 0, columns, rows, kRgbaInteger, kUnsignedInt, entries_.data());
  return entries_.size() * sizeof(Entry);
}

void Table::release() {
  for (const Store& store : stores_) gl_.DeleteTextures(1, &store.texture);
}

}  // namespace mote::gl
