#include "client/ui/gfx/batch.h"

#include <assert.h>

static float snap_end(float start_px, float end_px) {
    const float snapped = batch_round(end_px);
    return end_px > start_px ? max_float(snapped, batch_round(start_px) + 1) : snapped;
}

Rect batch_snap(const Canvas *canvas, Rect logical) {
    // Rounding before the origin is added keeps sizes from flickering as the camera moves.
    const Vec2 min = vec2_scale(logical.min, canvas->scale);
    const Vec2 max = vec2_scale(logical.max, canvas->scale);
    return (Rect){vec2_add(canvas->origin, (Vec2){batch_round(min.x), batch_round(min.y)}),
                  vec2_add(canvas->origin, (Vec2){snap_end(min.x, max.x), snap_end(min.y, max.y)})};
}

void batch_flush(Canvas *canvas) {
    if (canvas->index_count > 0) {

        if (canvas->batch_texture != NULL) {
            SDL_SetTextureBlendMode(canvas->batch_texture, canvas->batch_blend);
        } else {
            SDL_SetRenderDrawBlendMode(canvas->renderer, canvas->batch_blend);
        }
        SDL_RenderGeometry(canvas->renderer, canvas->batch_texture, canvas->vertices,
                           canvas->vertex_count, canvas->indices, canvas->index_count);

        canvas->stats.draw_calls++;
        canvas->stats.triangles += (uint32_t)canvas->index_count / 3;
    }
    canvas->vertex_count = 0;
    canvas->index_count = 0;
}

int32_t batch_reserve(Canvas *canvas, SDL_Texture *texture, SDL_BlendMode blend, int32_t vertices) {
    assert(vertices <= BATCH_MAX_VERTICES);
    if (texture != canvas->batch_texture || blend != canvas->batch_blend ||
        canvas->vertex_count + vertices > BATCH_MAX_VERTICES ||
        canvas->index_count + vertices * 6 > BATCH_MAX_INDICES) {
        batch_flush(canvas);
        canvas->batch_texture = texture;
        canvas->batch_blend = blend;
    }
    return canvas->vertex_count;
}

int32_t batch_reserve_plain(Canvas *canvas, int32_t vertices) {
    // The sheet's white patch lets shapes share a draw call with sprites and text.
    return batch_reserve(canvas, canvas->software ? NULL : canvas->sheet.texture, canvas->blend,
                         vertices);
}

void batch_copy(Canvas *canvas, SDL_Texture *texture, SDL_BlendMode blend, Rect uv, Rect area,
                Color tint) {
    if (area.max.x <= area.min.x || area.max.y <= area.min.y || tint.a == 0) {
        return;
    }
    const int32_t first = batch_reserve(canvas, texture, blend, 4);
    batch_vertex(canvas, area.min, uv.min, tint);
    batch_vertex(canvas, (Vec2){area.max.x, area.min.y}, (Vec2){uv.max.x, uv.min.y}, tint);
    batch_vertex(canvas, area.max, uv.max, tint);
    batch_vertex(canvas, (Vec2){area.min.x, area.max.y}, (Vec2){uv.min.x, uv.max.y}, tint);
    batch_quad(canvas, first, first + 1, first + 2, first + 3);
}

void batch_fill(Canvas *canvas, Rect area, Color color) {
    // In software a true fill is quicker than stretching white, but is worth breaking the batch for
    // only over a large area.
    enum { LARGE_AREA_PX = 1024 };
    const Vec2 size = rect_size(area);
    if (!canvas->software || size.x * size.y <= LARGE_AREA_PX) {
        batch_stamp(canvas, canvas->sheet.white, area, color);
        return;
    }
    const bool opaque =
        color.a == 255 && canvas->opacity >= 1 && canvas->blend == SDL_BLENDMODE_BLEND;
    batch_copy(canvas, NULL, opaque ? SDL_BLENDMODE_NONE : canvas->blend, (Rect){0}, area, color);
}

void batch_stamp(Canvas *canvas, SDL_Rect source, Rect area, Color tint) {
    if (!SDL_RectEmpty(&source)) {
        batch_copy(canvas, canvas->sheet.texture, canvas->blend, sheet_uv(&canvas->sheet, source),
                   area, tint);
    }
}

SDL_Rect batch_add_stamp(Canvas *canvas, uint64_t key, SDL_Surface *surface) {
    SDL_Rect place = {0};
    if (surface != NULL && !sheet_add_stamp(&canvas->sheet, key, surface, &place)) {
        batch_flush(canvas);
        sheet_drop_stamps(&canvas->sheet);
        sheet_add_stamp(&canvas->sheet, key, surface, &place);
    }
    SDL_FreeSurface(surface);
    return place;
}
