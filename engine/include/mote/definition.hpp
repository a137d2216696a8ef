/// What an effect is, as plain data. Units are seconds, pixels and degrees, with y up.
///
/// Each field is a key of the effect file, described once in the parameter table (parameters.hpp, docs/keys.md).
/// A field's default is what a file without that key means.
#pragma once

#include <cstdint>
#include <mote/geometry.hpp>
#include <mote/material.hpp>
#include <mote/physics.hpp>
#include <string>
#include <vector>

namespace mote {

/// Each particle draws its own value, uniformly from `mean ± variance`.
template <class T>
struct Varied {
  T mean{};
  T variance{};

  friend bool operator==(const Varied&, const Varied&) = default;
};

struct CurveKey {
  float time = 0;  ///< From 0 to 1.
  float value = 1;

  friend bool operator==(const CurveKey&, const CurveKey&) = default;
};

struct GradientKey {
  float time = 0;  ///< From 0 to 1.
  Color color{};

  friend bool operator==(const GradientKey&, const GradientKey&) = default;
};

/// A factor that runs straight from key to key, and level beyond them. Keys may come in any order; none means 1.
using Curve = std::vector<CurveKey>;
using Gradient = std::vector<GradientKey>;

inline constexpr float kForever = -1;      ///< As a duration.
inline constexpr float kSameAsStart = -1;  ///< As the mean of a final size or radius.

enum class Motion : std::uint8_t { gravity, radius };

/// What particles in flight follow: nothing, the emitter's parent, or the emitter.
enum class PositionType : std::uint8_t { free, relative, grouped };

struct Burst {
  float time = 0;
  int count = 10;
  int repeats = 0;  ///< Further bursts after the first.
  float interval = 1;

  friend bool operator==(const Burst&, const Burst&) = default;
};

/// When particles are born.
struct Emission {
  float duration = 0;
  float rate = 0;  ///< A second; 0 means `max_particles / life.mean`.
  bool continuous = true;
  bool smooth = true;
  float delay = 0;
  bool loop = false;
  float loop_delay = 0;
  float prewarm = 0;
  float per_distance = 0;  ///< Particles a pixel.
  Curve rate_curve{};
  std::vector<Burst> bursts{};

  friend bool operator==(const Emission&, const Emission&) = default;
};

enum class ShapeType : std::uint8_t { point, line, box, circle, ring, arc, polygon, mask };

/// Where particles are born.
struct Shape {
  ShapeType type = ShapeType::point;
  Vec2 size{100, 100};
  float radius = 50;
  float inner_radius = 0;
  float arc_start = 0;
  float arc_sweep = 90;
  float rotation = 0;
  std::vector<Vec2> points{};
  std::string mask_file_name{};
  TextureRef mask{};  ///< Its alpha is the density of births. Null uses the sprite's texture.
  bool edge = false;
  bool launch_outward = false;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// Motion::gravity.
struct Flight {
  Varied<float> speed{};
  Varied<Vec2> velocity{};
  float inherit_velocity = 0;
  Vec2 gravity{};
  Varied<float> radial_acceleration{};
  Varied<float> tangential_acceleration{};
  bool rotation_is_direction = false;
  float spin_from_velocity = 0;
  Curve speed_curve{};

  friend bool operator==(const Flight&, const Flight&) = default;
};

/// Motion::radius.
struct Orbit {
  Varied<float> start_radius{};
  Varied<float> finish_radius{};
  Varied<float> degrees_per_second{};

  friend bool operator==(const Orbit&, const Orbit&) = default;
};

enum class FlipbookMode : std::uint8_t { life, rate, random };

struct Flipbook {
  int columns = 1;
  int rows = 1;
  int frames = 0;  ///< 0 means all of the grid.
  FlipbookMode mode = FlipbookMode::life;
  float rate = 12;
  bool random_start = false;

  friend bool operator==(const Flipbook&, const Flipbook&) = default;
};

/// What is multiplied by its own alpha before it is blended, whichever form the texture came in.
enum class Premultiply : std::uint8_t {
  automatic,  ///< As in cocos2d-x: the texture as it is, and (ONE, ONE_MINUS_SRC_ALPHA) adapts to it.
  none,
  texture,
  color,  ///< The particle's.
  both,
};

struct Sprite {
  std::string texture_file_name{};
  TextureRef texture{};  ///< Null draws Texture::soft_dot().
  Blend blend{};
  Filter filter = Filter::linear;
  Vec2 region_origin{};  ///< Texels from the top left.
  Vec2 region_size{};    ///< Texels; 0 reaches the texture's edge.
  Flipbook flipbook{};
  float aspect = 1;
  bool align_to_velocity = false;
  float stretch = 0;  ///< Seconds of travel added to an aligned quad's length.
  bool newest_on_top = true;
  Premultiply premultiply = Premultiply::automatic;

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

/// How a sprite is drawn. The material's texture and blend differ from the sprite's where `premultiply` needs that.
[[nodiscard]] Material material_of(const Sprite& sprite);

/// A ribbon behind each particle.
struct Trail {
  float length = 0;  ///< Seconds; 0 means no trail.
  int segments = 12;
  float width = 1;  ///< In particle sizes.
  Curve width_curve{};
  Gradient gradient{};

  friend bool operator==(const Trail&, const Trail&) = default;
};

enum class Trigger : std::uint8_t { birth, death, collision };

/// Makes another emitter of the effect emit where something happens to a particle.
struct SubEmitter {
  Trigger trigger = Trigger::death;
  std::string emitter{};  ///< Its name. It then emits only when triggered.
  int count = 1;
  float probability = 1;
  float inherit_velocity = 0;
  bool inherit_color = false;

  friend bool operator==(const SubEmitter&, const SubEmitter&) = default;
};

struct EmitterDef {
  std::string name{};
  bool enabled = true;
  int max_particles = 0;
  Varied<float> life{};
  Motion motion = Motion::gravity;
  PositionType position_type = PositionType::free;
  Varied<Vec2> source_position{};  ///< The first emitter's mean is where the effect starts, unless the game says.
  Vec2 offset{};
  Varied<float> angle{};
  Emission emission{};
  Shape shape{};
  Flight flight{};
  Orbit orbit{};

  Varied<float> start_size{};
  Varied<float> finish_size{};
  Curve size_curve{};
  Varied<float> start_rotation{};
  Varied<float> finish_rotation{};
  Curve spin_curve{};
  Varied<Color> start_color{{0, 0, 0, 0}, {0, 0, 0, 0}};
  Varied<Color> finish_color{{0, 0, 0, 0}, {0, 0, 0, 0}};
  Gradient color_gradient{};
  Curve alpha_curve{};
  std::vector<Color> palette{};
  float hue_variance = 0;
  Sprite sprite{};
  Trail trail{};

  Varied<float> mass{1, 0};
  bool size_from_mass = false;
  std::vector<Force> forces{};
  std::vector<Collider> colliders{};
  std::vector<SubEmitter> sub_emitters{};

  friend bool operator==(const EmitterDef&, const EmitterDef&) = default;
};

/// Emitters that play and move as one, drawn first to last. There is always at least one.
struct EffectDef {
  std::vector<EmitterDef> emitters = std::vector<EmitterDef>(1);

  /// Textures are equal only if they are the same object.
  friend bool operator==(const EffectDef&, const EffectDef&) = default;
};

/// The names from which the emitters' random numbers follow. An emitter that has no name, or shares one, is numbered
/// in the order of its values, as "Emitter 1", so that its place in the list does not count.
[[nodiscard]] std::vector<std::string> distinct_names(const EffectDef& effect);

}  // namespace mote
