#include "client/ui/gfx/sprite.h"

#include "base/angle.h"
#include "base/hash.h"
#include "client/ui/gfx/batch.h"

static Rect pixels_around(Vec2 centre, int32_t width, int32_t height) {
    return rect_at(batch_round(centre.x - (float)width / 2),
                   batch_round(centre.y - (float)height / 2), (float)width, (float)height);
}

void canvas_icon(Canvas *canvas, Sprite sprite, Vec2 centre, float size, Color tint) {
    const Vec2 own = sprite_size(sprite);
    const float density = size * canvas->scale / max_float(own.x, own.y);
    const int32_t width = round_to_int(own.x * density);
    const int32_t height = round_to_int(own.y * density);
    if (width < 1 || height < 1) {
        return;
    }
    const uint64_t key = hash_add(hash_add(hash_bytes(0, "icon", 4), sprite), (uint64_t)width);
    SDL_Rect place;
    if (!sheet_find_stamp(&canvas->sheet, key, &place)) {
        // On a huge screen, the logo is stretched a little rather than crowd out the text.
        const float fit = min_float((float)canvas->sheet.side_px / 2 / (float)width, 1);
        place = batch_add_stamp(canvas, key,
                                sprite_rasterise(sprite, round_to_int((float)width * fit),
                                                 round_to_int((float)height * fit)));
    }
    batch_stamp(canvas, place, pixels_around(batch_point(canvas, centre), width, height), tint);
}

void canvas_sprite_along(Canvas *canvas, Sprite sprite, Vec2 centre, Vec2 direction, Vec2 scale,
                         Color tint) {
    const SDL_Rect place = canvas->sprites[sprite];
    const Vec2 own = sprite_size(sprite);
    if (place.w == 0) {
        canvas_icon(canvas, sprite, centre, max_float(own.x, own.y) * scale.x, tint);
        return;
    }
    const Vec2 middle = batch_point(canvas, centre);
    const Vec2 half = {own.x * scale.x * canvas->scale / 2, own.y * scale.y * canvas->scale / 2};
    if (canvas->software) {
        if (direction.x == 1 && half.x > 0 && half.y > 0) {
            batch_stamp(canvas, place,
                        pixels_around(middle, round_to_int(2 * half.x), round_to_int(2 * half.y)),
                        tint);
            return;
        }
        // It takes any upright rectangle for a plain copy, and would lose a quarter or half turn.
        if (fabsf(direction.x * direction.y) < 0.001F) {
            direction = vec2_rotate(direction, (Vec2){1, 0.002F});
        }
    }
    const Rect uv = sheet_uv(&canvas->sheet, place);
    const Vec2 ahead = vec2_scale(direction, half.x);
    const Vec2 aside = vec2_scale(vec2_right(direction), half.y);
    const Vec2 back = vec2_sub(middle, ahead);
    const Vec2 front = vec2_add(middle, ahead);
    const int32_t first = batch_reserve(canvas, canvas->sheet.texture, canvas->blend, 4);
    batch_vertex(canvas, vec2_sub(back, aside), uv.min, tint);
    batch_vertex(canvas, vec2_sub(front, aside), (Vec2){uv.max.x, uv.min.y}, tint);
    batch_vertex(canvas, vec2_add(front, aside), uv.max, tint);
    batch_vertex(canvas, vec2_add(back, aside), (Vec2){uv.min.x, uv.max.y}, tint);
    batch_quad(canvas, first, first + 1, first + 2, first + 3);
}

void canvas_sprite(Canvas *canvas, Sprite sprite, Vec2 centre, float heading_rad, float scale,
                   Color tint) {
    const Vec2 direction = heading_rad == 0 ? (Vec2){1, 0} : angle_direction(heading_rad);
    canvas_sprite_along(canvas, sprite, centre, direction, (Vec2){scale, scale}, tint);
}

void canvas_tile(Canvas *canvas, Sprite sprite, Rect rect, Color tint) {
    batch_stamp(canvas, canvas->sprites[sprite], batch_snap(canvas, rect), tint);
}
