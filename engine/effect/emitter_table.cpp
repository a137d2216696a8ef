// The table of an emitter's parameters. A new parameter is a field in definition.hpp and a row here.
#include "effect/binding.hpp"
#include "effect/list_tables.hpp"

namespace mote::detail {
namespace {

using E = EmitterDef;
constexpr auto kMean = &Varied<float>::mean;
constexpr auto kVariance = &Varied<float>::variance;
constexpr auto kMeanVec = &Varied<Vec2>::mean;
constexpr auto kVarianceVec = &Varied<Vec2>::variance;
constexpr auto kMeanColor = &Varied<Color>::mean;
constexpr auto kVarianceColor = &Varied<Color>::variance;

constexpr Range kCurveKeys{0, 32};
constexpr Range kEntries{0, 256};
constexpr Range kTurn{-360, 360};
constexpr Range kAcceleration{-1000, 1000};
constexpr Range kTexels{0, 65536};
constexpr std::string_view kGiveOrTake = "Each particle differs by up to this much, either way.";

constexpr bool flies(const E& e) { return e.motion == Motion::gravity; }
constexpr bool orbits(const E& e) { return e.motion == Motion::radius; }
constexpr bool has_duration(const E& e) { return e.emission.duration != kForever; }
constexpr bool loops(const E& e) { return has_duration(e) && e.emission.loop; }
constexpr bool has_rate_over_time(const E& e) { return e.emission.duration > 0 && e.emission.continuous; }
constexpr bool has_shape(const E& e) { return flies(e) && e.shape.type != ShapeType::point; }
template <ShapeType... kTypes>
constexpr bool shape_is(const E& e) {
  return flies(e) && ((e.shape.type == kTypes) || ...);
}
constexpr bool has_frames(const E& e) { return e.sprite.flipbook.columns > 1 || e.sprite.flipbook.rows > 1; }
constexpr bool flips_at_rate(const E& e) { return has_frames(e) && e.sprite.flipbook.mode == FlipbookMode::rate; }
constexpr bool is_aligned(const E& e) { return e.sprite.align_to_velocity; }
constexpr bool has_trail(const E& e) { return e.trail.length > 0; }
constexpr bool always(const E& /*emitter*/) { return true; }

using enum ShapeType;

// clang-format off
constexpr std::array<Choice, 2> kMotions{{{"gravity", 0}, {"radius", 1}}};
constexpr std::array<Choice, 3> kPositionTypes{{{"free", 0}, {"relative", 1}, {"grouped", 2}}};
constexpr std::array<Choice, 8> kShapeTypes{{{"point", 0}, {"line", 1}, {"box", 2}, {"circle", 3}, {"ring", 4}, {"arc", 5}, {"polygon", 6}, {"mask", 7}}};
constexpr std::array<Choice, 3> kFlipbookModes{{{"life", 0}, {"rate", 1}, {"random", 2}}};
constexpr std::array<Choice, 2> kFilters{{{"linear", 0}, {"nearest", 1}}};
constexpr std::array<Choice, 5> kPremultiplies{{{"auto", 0}, {"none", 1}, {"texture", 2}, {"color", 3}, {"both", 4}}};
constexpr std::array<Choice, 11> kBlendFactors{{
    {"zero", 0}, {"one", 1}, {"src_color", 768}, {"one_minus_src_color", 769}, {"src_alpha", 770}, {"one_minus_src_alpha", 771},
    {"dst_alpha", 772}, {"one_minus_dst_alpha", 773}, {"dst_color", 774}, {"one_minus_dst_color", 775}, {"src_alpha_saturate", 776}}};

constexpr auto kEmitterGroup = joined(
    group("Emitter", Origin::cocos, nullptr, std::array{
        row<&E::max_particles>({.key = "maxParticles", .help = "The size of the pool. It also sets the rate, unless emissionRate does.", .typical = {1, 2000}, .allowed = {0, 2e9}}),
        row<&E::life, kMean>({.key = "particleLifespan", .help = "How long a particle lives. With 0 and a variance, each tick refills the pool.", .unit = "s", .typical = {0, 10}}),
        row<&E::life, kVariance>({.key = "particleLifespanVariance", .help = kGiveOrTake, .unit = "s", .typical = {0, 10}}),
        row<&E::motion>({.key = "emitterType", .help = "Whether particles fly under gravity, or circle the emitter.", .choices = kMotions}),
        row<&E::angle, kMean>({.key = "angle", .help = "The launch direction, anticlockwise from the right. An orbit starts opposite it.", .unit = "°", .typical = kTurn, .mirrored = true}),
        row<&E::angle, kVariance>({.key = "angleVariance", .help = kGiveOrTake, .unit = "°", .typical = {0, 360}}),
        row<&E::source_position, kMeanVec, &Vec2::x>({.key = "sourcePositionx", .help = "Where the effect starts if the game gives no position.", .unit = "px", .typical = {0, 1000}}),
        row<&E::source_position, kMeanVec, &Vec2::y>({.key = "sourcePositiony", .help = "Where the effect starts if the game gives no position.", .unit = "px", .typical = {0, 1000}})}),
    group("Emitter", Origin::editors, nullptr, std::array{
        row<&E::position_type>({.key = "positionType", .help = "What particles in flight follow: nothing, the emitter's parent, or the emitter.", .choices = kPositionTypes})}),
    group("Emitter", Origin::mote, nullptr, std::array{
        row<&E::name>({.key = "emitterName", .help = "What sub-emitters and the editor call this emitter."}),
        row<&E::enabled>({.key = "enabled", .help = "An emitter that is not enabled emits nothing."}),
        row<&E::offset, &Vec2::x>({.key = "offsetx", .help = "The emitter's place within the effect.", .unit = "px", .typical = kPlace, .allowed = kBounded}),
        row<&E::offset, &Vec2::y>({.key = "offsety", .help = "The emitter's place within the effect.", .unit = "px", .typical = kPlace, .allowed = kBounded, .mirrored = true})}));

constexpr auto kEmissionGroup = joined(
    group("Emission", Origin::cocos, nullptr, std::array{
        row<&E::emission, &Emission::duration>({.key = "duration", .help = "How long to emit. -1 is for ever; 0 is one tick.", .unit = "s", .typical = {-1, 10}})}),
    group("Emission", Origin::editors, nullptr, std::array{
        row<&E::emission, &Emission::rate>({.key = "emissionRate", .help = "Particles a second. 0 means maxParticles / particleLifespan.", .unit = "1/s", .typical = {0, 1000}})}),
    group("Emission", Origin::mote, nullptr, std::array{
        row<&E::emission, &Emission::continuous>({.key = "continuousEmission", .help = "Turn off to emit only in bursts or by distance."}),
        row<&E::emission, &Emission::smooth>({.key = "smoothEmission", .help = "Spreads each tick's births over its time and the emitter's path."}),
        row<&E::emission, &Emission::delay>({.key = "delay", .help = "The wait before emission starts.", .unit = "s", .typical = {0, 5}, .allowed = {0, 1e6}}),
        row<&E::emission, &Emission::loop>({.key = "loop", .help = "Starts a new cycle of emission after each duration.", .in_use = when<has_duration>}),
        row<&E::emission, &Emission::loop_delay>({.key = "loopDelay", .help = "The wait between cycles.", .unit = "s", .typical = {0, 5}, .allowed = {0, 1e6}, .in_use = when<loops>}),
        row<&E::emission, &Emission::prewarm>({.key = "prewarm", .help = "Starts as if the effect had played this long. Its longest prewarm counts.", .unit = "s", .typical = {0, 10}, .allowed = {0, 60}}),
        row<&E::emission, &Emission::per_distance>({.key = "emissionPerDistance", .help = "Further particles for each pixel that the emitter moves.", .unit = "1/px", .allowed = {0, 1e6}}),
        row<&E::emission, &Emission::rate_curve>({.key = "rateCurve", .help = "A factor on the rate, over the duration.", .allowed = kCurveKeys, .items = kCurveKeyTable, .in_use = when<has_rate_over_time>}),
        row<&E::emission, &Emission::bursts>({.key = "bursts", .help = "Particles emitted all at once, at set times. The duration does not cut them short; a new cycle does.", .allowed = kEntries, .items = kBurstTable})}));

constexpr auto kShapeGroup = joined(
    group("Shape", Origin::cocos, when<flies>, std::array{
        row<&E::source_position, kVarianceVec, &Vec2::x>({.key = "sourcePositionVariancex", .help = "Scatters births this far to either side.", .unit = "px", .typical = {0, 500}}),
        row<&E::source_position, kVarianceVec, &Vec2::y>({.key = "sourcePositionVariancey", .help = "Scatters births this far up and down.", .unit = "px", .typical = {0, 500}})}),
    group("Shape", Origin::mote, when<has_shape>, std::array{
        row<&E::shape, &Shape::type>({.key = "emissionShape", .help = "The shape in which particles are born.", .choices = kShapeTypes, .in_use = when<flies>}),
        row<&E::shape, &Shape::size, &Vec2::x>({.key = "shapeWidth", .help = "The whole width of a line, box or mask.", .unit = "px", .typical = {0, 1000}, .allowed = kNotNegative, .in_use = when<shape_is<line, box, mask>>}),
        row<&E::shape, &Shape::size, &Vec2::y>({.key = "shapeHeight", .help = "The whole height of a box or mask.", .unit = "px", .typical = {0, 1000}, .allowed = kNotNegative, .in_use = when<shape_is<box, mask>>}),
        row<&E::shape, &Shape::radius>({.key = "shapeRadius", .help = "The outer radius of a circle, ring or arc.", .unit = "px", .typical = {0, 500}, .allowed = kNotNegative, .in_use = when<shape_is<circle, ring, arc>>}),
        row<&E::shape, &Shape::inner_radius>({.key = "shapeInnerRadius", .help = "The inner radius of a ring or arc.", .unit = "px", .typical = {0, 500}, .allowed = kNotNegative, .in_use = when<shape_is<ring, arc>>}),
        row<&E::shape, &Shape::arc_start>({.key = "shapeArcStart", .help = "Where an arc starts, anticlockwise from the right.", .unit = "°", .typical = kTurn, .allowed = kBounded, .mirrored = true, .in_use = when<shape_is<arc>>}),
        row<&E::shape, &Shape::arc_sweep>({.key = "shapeArcSweep", .help = "How far an arc runs, anticlockwise.", .unit = "°", .typical = kTurn, .allowed = kTurn, .mirrored = true, .in_use = when<shape_is<arc>>}),
        row<&E::shape, &Shape::points>({.key = "shapePoints", .help = "A polygon's corners, in order.", .allowed = kEntries, .items = kPointTable, .in_use = when<shape_is<polygon>>}),
        row<&E::shape, &Shape::mask_file_name>({.key = "shapeMaskFileName", .help = "A picture whose alpha is the density of births. Empty uses the sprite.", .in_use = when<shape_is<mask>>}),
        row<&E::shape, &Shape::rotation>({.key = "shapeRotation", .help = "Turns the shape clockwise.", .unit = "°", .typical = {-180, 180}, .allowed = kBounded, .mirrored = true}),
        row<&E::shape, &Shape::edge>({.key = "shapeEdge", .help = "Emits from the outline, not the area."}),
        row<&E::shape, &Shape::launch_outward>({.key = "launchOutward", .help = "Measures the angle from the outward direction, so that 0 is straight out."})}));

constexpr auto kFlightGroup = joined(
    group("Flight", Origin::cocos, when<flies>, std::array{
        row<&E::flight, &Flight::speed, kMean>({.key = "speed", .help = "The launch speed.", .unit = "px/s", .typical = {0, 1000}}),
        row<&E::flight, &Flight::speed, kVariance>({.key = "speedVariance", .help = kGiveOrTake, .unit = "px/s", .typical = {0, 1000}}),
        row<&E::flight, &Flight::gravity, &Vec2::x>({.key = "gravityx", .help = "Acceleration to the right, whatever the mass.", .unit = "px/s²", .typical = kAcceleration}),
        row<&E::flight, &Flight::gravity, &Vec2::y>({.key = "gravityy", .help = "Acceleration upward, whatever the mass.", .unit = "px/s²", .typical = kAcceleration, .mirrored = true}),
        row<&E::flight, &Flight::radial_acceleration, kMean>({.key = "radialAcceleration", .help = "Acceleration away from the emitter.", .unit = "px/s²", .typical = kAcceleration}),
        row<&E::flight, &Flight::radial_acceleration, kVariance>({.key = "radialAccelVariance", .help = kGiveOrTake, .unit = "px/s²", .typical = {0, 1000}}),
        row<&E::flight, &Flight::tangential_acceleration, kMean>({.key = "tangentialAcceleration", .help = "Acceleration anticlockwise around the emitter.", .unit = "px/s²", .typical = kAcceleration, .mirrored = true}),
        row<&E::flight, &Flight::tangential_acceleration, kVariance>({.key = "tangentialAccelVariance", .help = kGiveOrTake, .unit = "px/s²", .typical = {0, 1000}}),
        row<&E::flight, &Flight::rotation_is_direction>({.key = "rotationIsDir", .help = "Starts each sprite turned to its launch direction."})}),
    group("Flight", Origin::mote, when<flies>, std::array{
        row<&E::flight, &Flight::velocity, kMeanVec, &Vec2::x>({.key = "velocityx", .help = "Added to the launch velocity, to the right.", .unit = "px/s", .typical = kPlace, .allowed = kBounded}),
        row<&E::flight, &Flight::velocity, kMeanVec, &Vec2::y>({.key = "velocityy", .help = "Added to the launch velocity, upward.", .unit = "px/s", .typical = kPlace, .allowed = kBounded, .mirrored = true}),
        row<&E::flight, &Flight::velocity, kVarianceVec, &Vec2::x>({.key = "velocityVariancex", .help = kGiveOrTake, .unit = "px/s", .typical = {0, 500}, .allowed = kBounded}),
        row<&E::flight, &Flight::velocity, kVarianceVec, &Vec2::y>({.key = "velocityVariancey", .help = kGiveOrTake, .unit = "px/s", .typical = {0, 500}, .allowed = kBounded}),
        row<&E::flight, &Flight::inherit_velocity>({.key = "inheritVelocity", .help = "The share of the emitter's velocity that is added at launch.", .allowed = kBounded}),
        row<&E::flight, &Flight::speed_curve>({.key = "speedCurve", .help = "A factor on how fast a particle moves, over its life.", .allowed = kCurveKeys, .items = kCurveKeyTable})}));

constexpr auto kOrbitGroup = group("Orbit", Origin::cocos, when<orbits>, std::array{
    row<&E::orbit, &Orbit::start_radius, kMean>({.key = "maxRadius", .help = "The orbit's radius at birth.", .unit = "px", .typical = {0, 500}}),
    row<&E::orbit, &Orbit::start_radius, kVariance>({.key = "maxRadiusVariance", .help = kGiveOrTake, .unit = "px", .typical = {0, 500}}),
    row<&E::orbit, &Orbit::finish_radius, kMean>({.key = "minRadius", .help = "The orbit's radius at death. -1 keeps it as at birth.", .unit = "px", .typical = {-1, 500}}),
    row<&E::orbit, &Orbit::finish_radius, kVariance>({.key = "minRadiusVariance", .help = kGiveOrTake, .unit = "px", .typical = {0, 500}}),
    row<&E::orbit, &Orbit::degrees_per_second, kMean>({.key = "rotatePerSecond", .help = "How fast a particle circles, anticlockwise.", .unit = "°/s", .typical = kTurn, .mirrored = true}),
    row<&E::orbit, &Orbit::degrees_per_second, kVariance>({.key = "rotatePerSecondVariance", .help = kGiveOrTake, .unit = "°/s", .typical = {0, 360}})});

constexpr auto kSizeGroup = joined(
    group("Size", Origin::cocos, nullptr, std::array{
        row<&E::start_size, kMean>({.key = "startParticleSize", .help = "The side of the sprite at birth.", .unit = "px", .typical = {0, 256}}),
        row<&E::start_size, kVariance>({.key = "startParticleSizeVariance", .help = kGiveOrTake, .unit = "px", .typical = {0, 256}}),
        row<&E::finish_size, kMean>({.key = "finishParticleSize", .help = "The side of the sprite at death. -1 keeps it as at birth.", .unit = "px", .typical = {-1, 256}}),
        row<&E::finish_size, kVariance>({.key = "finishParticleSizeVariance", .help = kGiveOrTake, .unit = "px", .typical = {0, 256}})}),
    group("Size", Origin::mote, nullptr, std::array{
        row<&E::size_curve>({.key = "sizeCurve", .help = "A factor on the size, over life.", .allowed = kCurveKeys, .items = kCurveKeyTable})}));

constexpr auto kSpinGroup = joined(
    group("Spin", Origin::cocos, nullptr, std::array{
        row<&E::start_rotation, kMean>({.key = "rotationStart", .help = "The sprite's clockwise rotation at birth.", .unit = "°", .typical = kTurn}),
        row<&E::start_rotation, kVariance>({.key = "rotationStartVariance", .help = kGiveOrTake, .unit = "°", .typical = {0, 360}}),
        row<&E::finish_rotation, kMean>({.key = "rotationEnd", .help = "The sprite's clockwise rotation at death.", .unit = "°", .typical = {-1080, 1080}}),
        row<&E::finish_rotation, kVariance>({.key = "rotationEndVariance", .help = kGiveOrTake, .unit = "°", .typical = {0, 1080}})}),
    group("Spin", Origin::mote, nullptr, std::array{
        row<&E::flight, &Flight::spin_from_velocity>({.key = "spinFromVelocity", .help = "Clockwise degrees a second for each px/s of x velocity at birth.", .unit = "°/px", .typical = {-10, 10}, .allowed = kBounded, .in_use = when<flies>}),
        row<&E::spin_curve>({.key = "spinCurve", .help = "A factor on how fast the sprite turns, over life.", .allowed = kCurveKeys, .items = kCurveKeyTable})}));

constexpr auto kColorGroup = joined(
    group("Colour", Origin::cocos, nullptr, std::array{
        row<&E::start_color, kMeanColor, &Color::r>({.key = "startColorRed", .help = "Red at birth."}),
        row<&E::start_color, kMeanColor, &Color::g>({.key = "startColorGreen", .help = "Green at birth."}),
        row<&E::start_color, kMeanColor, &Color::b>({.key = "startColorBlue", .help = "Blue at birth."}),
        row<&E::start_color, kMeanColor, &Color::a>({.key = "startColorAlpha", .help = "Alpha at birth."}),
        row<&E::start_color, kVarianceColor, &Color::r>({.key = "startColorVarianceRed", .help = kGiveOrTake}),
        row<&E::start_color, kVarianceColor, &Color::g>({.key = "startColorVarianceGreen", .help = kGiveOrTake}),
        row<&E::start_color, kVarianceColor, &Color::b>({.key = "startColorVarianceBlue", .help = kGiveOrTake}),
        row<&E::start_color, kVarianceColor, &Color::a>({.key = "startColorVarianceAlpha", .help = kGiveOrTake}),
        row<&E::finish_color, kMeanColor, &Color::r>({.key = "finishColorRed", .help = "Red at death."}),
        row<&E::finish_color, kMeanColor, &Color::g>({.key = "finishColorGreen", .help = "Green at death."}),
        row<&E::finish_color, kMeanColor, &Color::b>({.key = "finishColorBlue", .help = "Blue at death."}),
        row<&E::finish_color, kMeanColor, &Color::a>({.key = "finishColorAlpha", .help = "Alpha at death."}),
        row<&E::finish_color, kVarianceColor, &Color::r>({.key = "finishColorVarianceRed", .help = kGiveOrTake}),
        row<&E::finish_color, kVarianceColor, &Color::g>({.key = "finishColorVarianceGreen", .help = kGiveOrTake}),
        row<&E::finish_color, kVarianceColor, &Color::b>({.key = "finishColorVarianceBlue", .help = kGiveOrTake}),
        row<&E::finish_color, kVarianceColor, &Color::a>({.key = "finishColorVarianceAlpha", .help = kGiveOrTake})}),
    group("Colour", Origin::mote, nullptr, std::array{
        row<&E::color_gradient>({.key = "colorGradient", .help = "A factor on the colour, over life.", .allowed = kCurveKeys, .items = kGradientKeyTable}),
        row<&E::alpha_curve>({.key = "alphaCurve", .help = "A factor from 0 to 1 on alpha, over life.", .allowed = kCurveKeys, .items = kCurveKeyTable}),
        row<&E::palette>({.key = "palette", .help = "Each particle's colours are multiplied by one of these, picked at random.", .allowed = kEntries, .items = kColorTable}),
        row<&E::hue_variance>({.key = "hueVariance", .help = "Turns each particle's hue by up to this much, either way.", .unit = "°", .typical = {0, 180}, .allowed = kTurn})}));

constexpr auto kSpriteGroup = joined(
    group("Sprite", Origin::cocos, nullptr, std::array{
        row<&E::sprite, &Sprite::texture_file_name>({.key = "textureFileName", .help = "The sprite's picture, beside the effect file."}),
        row<&E::sprite, &Sprite::blend, &Blend::source>({.key = "blendFuncSource", .help = "OpenGL's factor on the sprite's colour.", .choices = kBlendFactors}),
        row<&E::sprite, &Sprite::blend, &Blend::destination>({.key = "blendFuncDestination", .help = "OpenGL's factor on the colour behind.", .choices = kBlendFactors})}),
    group("Sprite", Origin::mote, nullptr, std::array{
        row<&E::sprite, &Sprite::premultiply>({.key = "premultiplyAlpha", .help = "What is multiplied by its alpha before blending: the texture, the particle's colour, both or neither. Auto does as cocos2d-x.", .choices = kPremultiplies, .version = 2}),
        row<&E::sprite, &Sprite::filter>({.key = "textureFilter", .help = "Nearest keeps pixel art crisp.", .choices = kFilters}),
        row<&E::sprite, &Sprite::region_origin, &Vec2::x>({.key = "textureRegionx", .help = "The left edge of the part of the texture to use.", .unit = "texels", .typical = {0, 512}, .allowed = kTexels}),
        row<&E::sprite, &Sprite::region_origin, &Vec2::y>({.key = "textureRegiony", .help = "Its top edge, measured down from the texture's top.", .unit = "texels", .typical = {0, 512}, .allowed = kTexels}),
        row<&E::sprite, &Sprite::region_size, &Vec2::x>({.key = "textureRegionWidth", .help = "Its width; 0 reaches the texture's edge.", .unit = "texels", .typical = {0, 512}, .allowed = kTexels}),
        row<&E::sprite, &Sprite::region_size, &Vec2::y>({.key = "textureRegionHeight", .help = "Its height; 0 reaches the texture's edge.", .unit = "texels", .typical = {0, 512}, .allowed = kTexels}),
        row<&E::sprite, &Sprite::aspect>({.key = "aspectRatio", .help = "The sprite's width over its height. Its size is its height.", .typical = {0.1, 10}, .allowed = {0.001, 1000}}),
        row<&E::sprite, &Sprite::align_to_velocity>({.key = "alignToVelocity", .help = "Keeps the picture's right side pointing where the particle is going."}),
        row<&E::sprite, &Sprite::stretch>({.key = "stretchBySpeed", .help = "Lengthens an aligned sprite by the distance it travels in this time.", .unit = "s", .typical = {0, 0.2}, .allowed = {0, 1000}, .in_use = when<is_aligned>}),
        row<&E::sprite, &Sprite::newest_on_top>({.key = "newestOnTop", .help = "Turn off to draw new particles beneath old ones."})}));

constexpr auto kFlipbookGroup = group("Flipbook", Origin::mote, when<has_frames>, std::array{
    row<&E::sprite, &Sprite::flipbook, &Flipbook::columns>({.key = "flipbookColumns", .help = "Frames across the texture.", .typical = {1, 16}, .allowed = {1, 256}, .in_use = when<always>}),
    row<&E::sprite, &Sprite::flipbook, &Flipbook::rows>({.key = "flipbookRows", .help = "Frames down the texture.", .typical = {1, 16}, .allowed = {1, 256}, .in_use = when<always>}),
    row<&E::sprite, &Sprite::flipbook, &Flipbook::frames>({.key = "flipbookFrames", .help = "How many of the frames to use; 0 means all.", .typical = {0, 64}, .allowed = {0, 65536}}),
    row<&E::sprite, &Sprite::flipbook, &Flipbook::mode>({.key = "flipbookMode", .help = "Plays once over life, loops at a rate, or holds a random frame.", .choices = kFlipbookModes}),
    row<&E::sprite, &Sprite::flipbook, &Flipbook::rate>({.key = "flipbookRate", .help = "Frames a second.", .unit = "1/s", .typical = {1, 60}, .allowed = {0, 1000}, .in_use = when<flips_at_rate>}),
    row<&E::sprite, &Sprite::flipbook, &Flipbook::random_start>({.key = "flipbookRandomStart", .help = "Starts each particle's loop at a random frame.", .in_use = when<flips_at_rate>})});

constexpr auto kTrailGroup = group("Trail", Origin::mote, when<has_trail>, std::array{
    row<&E::trail, &Trail::length>({.key = "trailLength", .help = "How much of its past path a particle drags behind it; 0 means no trail.", .unit = "s", .typical = {0, 2}, .allowed = {0, 60}, .in_use = when<always>}),
    row<&E::trail, &Trail::segments>({.key = "trailSegments", .help = "The most pieces that a trail is made of.", .typical = {2, 32}, .allowed = {1, 64}}),
    row<&E::trail, &Trail::width>({.key = "trailWidth", .help = "The trail's width, in particle sizes.", .typical = {0, 2}, .allowed = {0, 1000}}),
    row<&E::trail, &Trail::width_curve>({.key = "trailWidthCurve", .help = "A factor on the width, from the particle to the tail.", .allowed = kCurveKeys, .items = kCurveKeyTable}),
    row<&E::trail, &Trail::gradient>({.key = "trailGradient", .help = "A factor on the particle's colour, from the particle to the tail.", .allowed = kCurveKeys, .items = kGradientKeyTable})});

constexpr auto kPhysicsGroup = group("Physics", Origin::mote, nullptr, std::array{
    row<&E::mass, kMean>({.key = "mass", .help = "A force accelerates by force / mass. Each particle's is kept above zero.", .typical = {0.1, 10}, .allowed = kBounded}),
    row<&E::mass, kVariance>({.key = "massVariance", .help = kGiveOrTake, .typical = {0, 5}, .allowed = kBounded}),
    row<&E::size_from_mass>({.key = "sizeFromMass", .help = "Multiplies each particle's size by its mass."}),
    row<&E::forces>({.key = "forces", .help = "Forces around the emitter. Orbits ignore them.", .allowed = kEntries, .items = kForceTable}),
    row<&E::colliders>({.key = "colliders", .help = "Surfaces around the emitter. Orbits ignore them.", .allowed = kEntries, .items = kColliderTable})});

constexpr auto kSubEmitterGroup = group("Sub-emitters", Origin::mote, nullptr, std::array{
    row<&E::sub_emitters>({.key = "subEmitters", .help = "Makes other emitters emit where these particles are born, die or collide.", .allowed = {0, 16}, .items = kSubEmitterTable})});
// clang-format on

constexpr auto kEmitterTable =
    joined(kEmitterGroup, kEmissionGroup, kShapeGroup, kFlightGroup, kOrbitGroup, kSizeGroup, kSpinGroup, kColorGroup,
           kSpriteGroup, kFlipbookGroup, kTrailGroup, kPhysicsGroup, kSubEmitterGroup);

constexpr Parameter kExtraEmitters = [] {
  Parameter parameter = row<&EffectDef::emitters>({.key = kExtraEmittersKey,
                                                   .help = "Further emitters, each with any of the keys above.",
                                                   .allowed = {0, 65535},
                                                   .items = kEmitterTable,
                                                   .group = "Effect"});
  parameter.binding.storage = &kListStorage<EmitterDef, 1>;
  return parameter;
}();

}  // namespace

const Parameter& extra_emitters_parameter() { return kExtraEmitters; }

}  // namespace mote::detail

std::span<const mote::Parameter> mote::emitter_parameters() { return detail::kEmitterTable; }
