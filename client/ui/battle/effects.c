#include "client/ui/battle/effects.h"

#include "base/angle.h"

enum { MAX_BURSTS = 7, OWN_COLOR = 0 };

#define FALL_PX_PER_S2 1400.0F

// Particles of one kind, thrown out together. Speeds, lives and sizes vary around these.
typedef struct {
    Sprite sprite;
    ParticleLayer layer;
    int32_t count;
    float life_s;
    float scales[2];    // at birth and at the end
    uint32_t colors[2]; // the same, as 0xRRGGBBAA or OWN_COLOR
    float speed, drag, spin;
    float cone_rad; // to each side of the heading; 0 is all round
    float scatter_px, delay_s;
    float weight; // the share of gravity that it feels in side view
} Burst;

// clang-format off
static const Burst bursts[EFFECT_COUNT][MAX_BURSTS] = {
    [EFFECT_SPARKS] = {
        {SPRITE_SPARK, PARTICLES_LIGHT, 4, 0.2F, {0.55F, 0.2F}, {0xFFF4C8FF, 0xFF7A20FF},
         .speed = 260, .drag = 5, .cone_rad = 1.2F, .weight = 0.6F},
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.1F, {0.3F, 0.45F}, {OWN_COLOR, OWN_COLOR}, .speed = 0}},
    [EFFECT_HIT] = {
        {SPRITE_SPARK, PARTICLES_LIGHT, 7, 0.26F, {0.8F, 0.3F}, {0xFFF4C8FF, 0xFF7A20FF},
         .speed = 380, .drag = 5, .weight = 0.6F},
        {SPRITE_TWINKLE, PARTICLES_LIGHT, 1, 0.12F, {1.1F, 1.7F}, {0xFFFFFFFF, 0xFFC060FF}, .speed = 0},
        {SPRITE_DEBRIS, PARTICLES_FIRE, 2, 0.4F, {0.5F, 0.4F}, {OWN_COLOR, OWN_COLOR},
         .speed = 190, .drag = 4, .spin = 14, .weight = 1}},
    [EFFECT_BOUNCE] = {
        {SPRITE_SPARK, PARTICLES_LIGHT, 6, 0.26F, {0.7F, 0.25F}, {0xFFF4C8FF, 0xFF7A20FF},
         .speed = 320, .drag = 5, .cone_rad = 1.1F, .weight = 0.6F},
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 1, 0.22F, {0.1F, 0.42F}, {OWN_COLOR, OWN_COLOR}, .speed = 0}},
    [EFFECT_FIZZLE] = {
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 1, 0.2F, {0.12F, 0.3F}, {OWN_COLOR, OWN_COLOR}, .speed = 0}},
    [EFFECT_MUZZLE] = {
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.14F, {1, 1.3F}, {OWN_COLOR, OWN_COLOR}, .speed = 0},
        {SPRITE_SMOKE, PARTICLES_SMOKE, 3, 0.5F, {0.2F, 0.6F}, {0xE8E4DC90, 0xC8C8C840},
         .speed = 130, .drag = 5, .cone_rad = 0.5F, .weight = -0.06F}},
    [EFFECT_BLAST] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 4, 0.8F, {0.4F, 0.95F}, {0x3A3230C8, 0x5A585A70},
         .speed = 80, .drag = 3, .scatter_px = 6, .weight = -0.08F},
        {SPRITE_FIRE, PARTICLES_FIRE, 5, 0.36F, {0.3F, 0.72F}, {0xFFE890FF, 0xFF6A14F0},
         .speed = 110, .drag = 6, .scatter_px = 5},
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.22F, {1.4F, 2.1F}, {0xFFD8A0E0, 0xFF601890}, .speed = 0},
        {SPRITE_SPARK, PARTICLES_LIGHT, 8, 0.34F, {0.8F, 0.25F}, {0xFFF4C8FF, 0xFF7A20FF},
         .speed = 400, .drag = 4.5F, .weight = 0.6F}},
    [EFFECT_BURST] = {
        {SPRITE_FIRE, PARTICLES_FIRE, 8, 0.4F, {0.3F, 0.7F}, {0xFFE890FF, 0xFF6A14F0},
         .speed = 300, .drag = 6, .scatter_px = 14},
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 1, 0.26F, {0.4F, 1.2F}, {0xFFF0D0E0, 0xFFA05080}, .speed = 0}},
    [EFFECT_STEAM] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 1, 0.7F, {0.15F, 0.5F}, {0xFFFFFFC0, 0xE0E8F040},
         .speed = 70, .drag = 2, .cone_rad = 0.6F, .weight = -0.08F}},
    [EFFECT_EXPLOSION] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 9, 1.6F, {0.6F, 1.55F}, {0x3A3230C8, 0x5A585A70},
         .speed = 130, .drag = 2.8F, .scatter_px = 12, .delay_s = 0.15F, .weight = -0.08F},
        {SPRITE_DEBRIS, PARTICLES_FIRE, 10, 1.1F, {1.1F, 0.8F}, {OWN_COLOR, OWN_COLOR},
         .speed = 380, .drag = 3.4F, .spin = 16, .weight = 1},
        {SPRITE_FIRE, PARTICLES_FIRE, 11, 0.6F, {0.45F, 1.15F}, {0xFFE890FF, 0xFF6A14F0},
         .speed = 210, .drag = 5.5F, .scatter_px = 14, .delay_s = 0.14F, .weight = -0.1F},
        {SPRITE_FIRE, PARTICLES_LIGHT, 4, 0.42F, {0.35F, 0.8F}, {0xFFF0B0E0, 0xFFB030A0},
         .speed = 90, .drag = 5, .scatter_px = 8, .delay_s = 0.1F},
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.4F, {2.6F, 4}, {0xFFD8A0F0, 0xFF501080}, .speed = 0},
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 1, 0.38F, {0.3F, 2}, {0xFFF0D0B0, 0xFFA05040}, .speed = 0},
        {SPRITE_SPARK, PARTICLES_LIGHT, 16, 0.55F, {1.1F, 0.3F}, {0xFFF4C8FF, 0xFF7A20FF},
         .speed = 620, .drag = 4, .weight = 0.6F}},
    [EFFECT_BOSS_EXPLOSION] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 26, 2.6F, {1, 2.7F}, {0x3A3230C8, 0x5A585A70},
         .speed = 190, .drag = 2, .scatter_px = 55, .delay_s = 1.2F},
        {SPRITE_DEBRIS, PARTICLES_FIRE, 36, 2, {2, 1.3F}, {OWN_COLOR, OWN_COLOR},
         .speed = 700, .drag = 2.4F, .spin = 12, .delay_s = 1.1F},
        {SPRITE_FIRE, PARTICLES_FIRE, 56, 0.8F, {0.6F, 2}, {0xFFE890FF, 0xFF6A14F0},
         .speed = 260, .drag = 4, .scatter_px = 62, .delay_s = 1.2F},
        {SPRITE_GLOW, PARTICLES_LIGHT, 5, 0.6F, {4, 7}, {0xFFD8A0C0, 0xFF501060},
         .scatter_px = 45, .delay_s = 1.1F},
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 3, 0.8F, {0.8F, 7}, {0xFFF0D0C0, 0xFFA05030},
         .delay_s = 1.1F},
        {SPRITE_SPARK, PARTICLES_LIGHT, 70, 0.9F, {1.7F, 0.4F}, {0xFFF4C8FF, 0xFF7A20FF},
         .speed = 950, .drag = 3, .delay_s = 1.1F}},
    [EFFECT_SCORCH] = {
        {SPRITE_SCORCH, PARTICLES_SCARS, 1, 18, {1.1F, 1.1F}, {0xFFFFFF98, 0xFFFFFF60}, .speed = 0}},
    [EFFECT_TRAIL] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 1, 1, {0.42F, 0.8F}, {0xF4F0E8B0, 0xC0C4CC50},
         .speed = 22, .drag = 1.5F, .scatter_px = 1.5F, .weight = -0.03F}},
    [EFFECT_STREAK] = {
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.24F, {0.36F, 0.16F}, {OWN_COLOR, OWN_COLOR}, .speed = 0}},
    [EFFECT_DAMAGE_SMOKE] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 1, 1.1F, {0.2F, 0.75F}, {0x3A3230C8, 0x5A585A70},
         .speed = 30, .drag = 0.5F, .scatter_px = 5, .cone_rad = 0.5F, .weight = -0.05F},
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.2F, {0.4F, 0.25F}, {0xFFA040C0, 0xFF401060},
         .scatter_px = 6}},
    [EFFECT_DUST] = {
        {SPRITE_SMOKE, PARTICLES_SMOKE, 6, 0.5F, {0.18F, 0.5F}, {0xD8C8A8A0, 0xD8C8A840},
         .speed = 110, .drag = 6, .scatter_px = 9}},
    [EFFECT_ARRIVAL] = {
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 2, 0.55F, {2.6F, 0.45F}, {OWN_COLOR, OWN_COLOR},
         .delay_s = 0.25F},
        {SPRITE_GLOW, PARTICLES_LIGHT, 1, 0.5F, {2.2F, 1}, {OWN_COLOR, OWN_COLOR}, .speed = 0}},
    [EFFECT_SPARKLE] = {
        {SPRITE_TWINKLE, PARTICLES_LIGHT, 10, 0.65F, {0.9F, 0.3F}, {0xFFFFFFFF, OWN_COLOR},
         .speed = 230, .drag = 4, .spin = 6},
        {SPRITE_SHOCKWAVE, PARTICLES_LIGHT, 1, 0.4F, {0.3F, 1.2F}, {OWN_COLOR, OWN_COLOR}, .speed = 0}},
};
// clang-format on

static Color burst_color(uint32_t rgba, Color own) {
    return rgba == OWN_COLOR ? own : color_fade(color_hex(rgba >> 8), (float)(rgba & 255) / 255);
}

static Particle make_particle(Rng *rng, const Burst *burst, EffectSite site, bool first) {
    const float cone_rad = burst->cone_rad > 0 ? burst->cone_rad : ANGLE_PI;
    const Vec2 out = angle_direction(site.heading_rad + rng_float(rng, -cone_rad, cone_rad));
    const float size = rng_float(rng, 0.85F, 1.15F);
    // Soft blobs look the same at any angle, and upright ones are much cheaper in software.
    const bool round = burst->sprite == SPRITE_GLOW || burst->sprite == SPRITE_SHOCKWAVE ||
                       burst->sprite == SPRITE_SMOKE || burst->sprite == SPRITE_SCORCH;
    Particle particle = {.sprite = burst->sprite,
                         .direction = round ? (Vec2){1, 0} : out,
                         .burns = burst->sprite == SPRITE_FIRE && burst->layer == PARTICLES_FIRE,
                         .drag = burst->drag,
                         .gravity = site.side_view ? burst->weight * FALL_PX_PER_S2 : 0,
                         .from_scale = burst->scales[0] * size,
                         .to_scale = burst->scales[1] * size,
                         .from = burst_color(burst->colors[0], site.color),
                         .to = burst_color(burst->colors[1], site.color)};
    particle.position = vec2_along(site.position, out, rng_float(rng, 0, burst->scatter_px));
    particle.velocity = vec2_scale(out, burst->speed * rng_float(rng, 0.3F, 1));
    particle.spin = rng_float(rng, -burst->spin, burst->spin);
    particle.age_s = first ? 0 : -rng_float(rng, 0, burst->delay_s);
    particle.life_s = burst->life_s * rng_float(rng, 0.75F, 1.15F);
    return particle;
}

void effect_start(Particles *particles, Rng *rng, Effect effect, EffectSite site) {
    for (size_t i = 0; i < MAX_BURSTS; i++) {
        const Burst *burst = &bursts[effect][i];
        for (int32_t n = 0; n < burst->count; n++) {
            const Particle particle = make_particle(rng, burst, site, n == 0);
            particles_add(particles, burst->layer, &particle);
        }
    }
}
