#include "painter.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace game {
namespace {

constexpr SDL_Color kWhite{235, 242, 255, 255};
constexpr SDL_Color kGold{255, 200, 90, 255};
constexpr SDL_Color kDim{130, 150, 190, 255};

SDL_Color shaded(SDL_Color color, float light) {
  const auto scale = [=](Uint8 channel) { return static_cast<Uint8>(static_cast<float>(channel) * light); };
  return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

void fill_box(SDL_Renderer* sdl, Vec2 corner, Vec2 size, SDL_Color color) {
  const SDL_FRect box{corner.x, corner.y, size.x, size.y};
  SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
  SDL_RenderFillRectF(sdl, &box);
}

/// A low pyramid over an outline, lit from the top left.
void fill_facets(SDL_Renderer* sdl, const mote::Affine& to_screen, const Body& body, Vec2 peak,
                 std::span<const Vec2> outline, SDL_Color color) {
  const mote::Mat2 turn{heading(body.angle), heading(body.angle + 90)};
  const mote::Affine placed = to_screen * mote::Affine{turn, body.position};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 from = outline[i];
    const Vec2 to = outline[(i + 1) % outline.size()];
    const Vec2 facing = turn * Vec2{to.y - from.y, from.x - to.x};
    const SDL_Color lit = shaded(color, 0.62f - 0.26f * (facing.x + facing.y) / std::hypot(facing.x, facing.y));
    const auto vertex = [&](Vec2 point) {
      const Vec2 at = placed * (point * body.radius);
      return SDL_Vertex{{at.x, at.y}, lit, {}};
    };
    const std::array triangle{vertex(peak), vertex(from), vertex(to)};
    SDL_RenderGeometry(sdl, nullptr, triangle.data(), 3, nullptr, 0);
  }
}

/// Centred on `top`. Each glyph is five octal digits: its rows of three dots, from the top.
void write_text(SDL_Renderer* sdl, std::string_view text, Vec2 top, float dot, SDL_Color color) {
  constexpr std::string_view kLetters = "0123456789ABCDEFGHIJKLMNOPRSTUVWXY";
  constexpr std::array kGlyphs{075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757,
                               075717, 025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755,
                               072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 065655,
                               034216, 072222, 055557, 055552, 055775, 055255, 055222};
  Vec2 pen{std::round(top.x - dot * (2 * static_cast<float>(text.size()) - 0.5f)), top.y};
  for (const char letter : text) {
    const std::size_t index = kLetters.find(letter);
    const int glyph = index < kGlyphs.size() ? kGlyphs[index] : 0;
    for (int bit = 0; bit < 15; ++bit) {
      const auto [row, column] = std::div(bit, 3);
      if ((glyph << bit & 040000) != 0) fill_box(sdl, pen + Vec2{float(column), float(row)} * dot, {dot, dot}, color);
    }
    pen.x += 4 * dot;
  }
}

}  // namespace

void paint_stars(SDL_Renderer* sdl, const mote::Camera& camera) {
  std::minstd_rand same_each_frame{1};
  std::uniform_real_distribution<float> share(0, 1);
  for (int i = 0; i < 260; ++i) {
    const float nearness = 0.1f + 0.6f * std::pow(share(same_each_frame), 3.f);
    const Vec2 home{share(same_each_frame) * kScreen.x, share(same_each_frame) * kScreen.y};
    const Vec2 at = home - camera.center * nearness;
    const Vec2 wrapped = Vec2{std::remainder(at.x, kScreen.x), std::remainder(at.y, kScreen.y)} + kScreen * 0.5f;
    const float side = nearness > 0.25f ? 2 : 1;
    fill_box(sdl, wrapped, {side, side}, shaded({200, 215, 255, 255}, 0.3f + nearness));
  }
}

void paint_ship_and_rocks(SDL_Renderer* sdl, const Game& game) {
  const mote::Affine to_screen = game.camera.world_to_screen(kScreen, mote::YAxis::down);
  for (const Body& rock : game.rocks) {
    std::array<Vec2, 9> outline;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const auto corner = static_cast<float>(i);
      outline[i] = heading(corner * 40) * (1 + 0.16f * std::sin(corner * corner + rock.spin));
    }
    fill_facets(sdl, to_screen, rock, heading(rock.spin * 9) * 0.3f, outline, {150, 140, 165, 255});
  }
  constexpr std::array<Vec2, 6> kHull{{{1.6f, 0}, {0, 0.55f}, {-1.1f, 1.2f}, {-0.7f, 0}, {-1.1f, -1.2f}, {0, -0.55f}}};
  fill_facets(sdl, to_screen, game.ship, {}, kHull, {235, 250, 255, 255});
}

void paint_score(SDL_Renderer* sdl, const Game& game) {
  const float middle = kScreen.x / 2;
  if (game.in_round()) {
    fill_box(sdl, {}, {kScreen.x * game.seconds_left / kRoundSeconds, 5}, game.seconds_left < 10 ? kGold : kDim);
    write_text(sdl, std::to_string(game.score), {middle, 24}, 6, kWhite);
    if (game.chain > 1) write_text(sdl, "CHAIN X" + std::to_string(game.chain), {middle, 66}, 3, kGold);
    return;
  }
  write_text(sdl, "ROCK RUSH", {middle, 56}, 10, kWhite);
  if (game.best > 0) {
    const std::string scores = "SCORE " + std::to_string(game.score) + "   BEST " + std::to_string(game.best);
    write_text(sdl, scores, {middle, 130}, 4, kGold);
  }
  write_text(sdl, "ENTER STARTS", {middle, kScreen.y - 100}, 4, kWhite);
  write_text(sdl, "ARROWS FLY   SPACE FIRES   DOWN BURSTS THE SHIELD", {middle, kScreen.y - 56}, 3, kDim);
}

}  // namespace game
