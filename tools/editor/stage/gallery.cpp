#include "editor/stage/gallery.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "editor/stage/stage.hpp"
#include "editor/ui/widgets.hpp"

namespace mote::editor {

using namespace ui;

Gallery::Gallery(const std::vector<tools::EffectSource>& sources, tools::OpenOptions options)
    : options_(std::move(options)) {
  for (const tools::EffectSource& source : sources) add(source);
}

void Gallery::load(Entry& entry) {
  const Result<LoadedEffect> effect = mote::load(entry.source.path, tools::load_options(entry.source, options_));
  if (!effect) {
    entry.error = effect.error();
    return;
  }
  start(entry, *effect);
}

void Gallery::start(Entry& entry, const Effect& effect) {
  const tools::Framing framing = tools::frame_effect(effect);
  entry.error.reset();
  entry.view = framing.view;
  entry.playback.emplace(effect);
  entry.playback->set_path(showcase_path(effect));
  entry.playback->seek(framing.best_time);
}

void Gallery::update(std::size_t index, const Effect& effect) { start(entries_[index], effect); }

std::optional<std::size_t> Gallery::draw(float tile_width, std::optional<std::size_t> selected, float seconds,
                                         Painter& painter) {
  constexpr std::chrono::milliseconds kLoadingPerFrame{20};
  const auto deadline = std::chrono::steady_clock::now() + kLoadingPerFrame;
  const float width = ImGui::GetContentRegionAvail().x / toolkit().scale;
  const auto columns = static_cast<std::size_t>(std::max(width / tile_width, 1.f));
  const float height = width / static_cast<float>(columns) * 0.75f + kControl;

  std::optional<std::size_t> clicked;
  Rect row;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (index % columns == 0) row = next_row(height);
    const bool whole_in_view = ImGui::IsRectVisible(im(row.min), im(row.min + px(1, 1))) &&
                               ImGui::IsRectVisible(im(row.max - px(1, 1)), im(row.max));
    if (to_reveal_ == index && !whole_in_view) ImGui::SetScrollFromPosY(row.center().y - ImGui::GetWindowPos().y);
    if (!ImGui::IsRectVisible(im(row.min), im(row.max))) continue;

    Entry& entry = entries_[index];
    if (!entry.playback && !entry.error && std::chrono::steady_clock::now() < deadline) load(entry);
    const Scope scope(index);
    const Rect tile = inset(column(row, index % columns, columns), px(2, 2));
    if (hit_area("tile", tile)) clicked = index;
    const bool hovered = ImGui::IsItemHovered();
    fill(tile, hovered ? kField : kRaised, 6);
    Rect picture = inset(tile, px(3, 3));
    const Rect caption = inset(cut_bottom(picture, px(kControl - 3)), px(5, 0));
    draw_picture(entry, picture, seconds, painter);
    draw_text({caption.min + px(0, 3), caption.max}, entry.source.name(),
              {.color = selected == index ? kAccent
                        : hovered         ? kText
                                          : kLabel,
               .font = Font::small});
    if (selected == index) outline(tile, kAccent, 6);
    if (entry.error && rests_on(tile)) tooltip(to_string(*entry.error));
  }
  to_reveal_.reset();
  return clicked;
}

void Gallery::draw_picture(Entry& entry, const Rect& area, float seconds, Painter& painter) {
  fill(area, kStage, 4);
  if (entry.error) draw_icon(Icon::alert, area.center(), kError);
  if (!entry.playback) return;
  entry.playback->advance(seconds);
  const float fit = std::max(entry.view.size().x / area.size().x, entry.view.size().y / area.size().y);
  painter.paint(area, [&entry, camera = Camera{entry.view.center(), area.size() * fit}](GlRenderer& renderer) {
    renderer.draw(entry.playback->world().draw_list(), camera);
  });
}

}  // namespace mote::editor
