#include "client/ui/gfx/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { SHELF_STEP_PX = 8, WHITE_PATCH_PX = 4 };

bool sheet_open(Sheet *sheet, SDL_Renderer *renderer, int32_t side_px, SDL_ScaleMode filter) {
    sheet_close(sheet);
    sheet->side_px = side_px;
    sheet->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                       side_px, side_px);
    SDL_Surface *white = surface_create(WHITE_PATCH_PX, WHITE_PATCH_PX);
    const bool opened = sheet->texture != NULL && white != NULL &&
                        SDL_SetTextureScaleMode(sheet->texture, filter) == 0 &&
                        SDL_FillRect(white, NULL, UINT32_MAX) == 0 &&
                        sheet_add(sheet, white, &sheet->white);
    SDL_FreeSurface(white);
    sheet->white_uv = rect_centre(sheet_uv(sheet, sheet->white));
    return opened;
}

void sheet_close(Sheet *sheet) {
    if (sheet->texture != NULL) {
        SDL_DestroyTexture(sheet->texture);
    }
    memset(sheet, 0, sizeof *sheet);
}

// A shelf of about the right height with room on it, a new one, or NULL.
static Shelf *find_shelf(Sheet *sheet, int32_t width, int32_t height) {
    int32_t top = 0;
    for (int32_t i = 0; i < sheet->shelf_count; i++) {
        Shelf *shelf = &sheet->shelves[i];
        if (i >= sheet->kept_shelves && shelf->height >= height &&
            shelf->height <= height * 3 / 2 + SHELF_STEP_PX &&
            shelf->used_width + width <= sheet->side_px) {
            return shelf;
        }
        top = shelf->y + shelf->height;
    }
    height = (height + SHELF_STEP_PX - 1) / SHELF_STEP_PX * SHELF_STEP_PX;
    if (sheet->shelf_count == SHEET_MAX_SHELVES || top + height > sheet->side_px ||
        width > sheet->side_px) {
        return NULL;
    }
    sheet->shelves[sheet->shelf_count] = (Shelf){.y = top, .height = height};
    return &sheet->shelves[sheet->shelf_count++];
}

bool sheet_add(Sheet *sheet, const SDL_Surface *surface, SDL_Rect *place) {
    const int32_t width = surface->w + 2 * SHEET_BORDER_PX;
    const int32_t height = surface->h + 2 * SHEET_BORDER_PX;
    Shelf *shelf = find_shelf(sheet, width, height);
    if (shelf == NULL || SDL_RectEmpty(&surface->clip_rect)) {
        return false;
    }
    const SDL_Rect framed = {shelf->used_width, shelf->y, width, height};
    shelf->used_width += width;

    // The border repeats the edge, so that filtering never picks up a neighbour.
    uint32_t *pixels = memory_alloc((size_t)width * (size_t)height, sizeof *pixels);
    for (int32_t y = 0; y < height; y++) {
        const uint32_t *row =
            surface_row(surface, clamp_int(y - SHEET_BORDER_PX, 0, surface->h - 1));
        for (int32_t x = 0; x < width; x++) {
            pixels[y * width + x] = row[clamp_int(x - SHEET_BORDER_PX, 0, surface->w - 1)];
        }
    }
    SDL_UpdateTexture(sheet->texture, &framed, pixels, width * (int)sizeof *pixels);
    free(pixels);
    *place =
        (SDL_Rect){framed.x + SHEET_BORDER_PX, framed.y + SHEET_BORDER_PX, surface->w, surface->h};
    return true;
}

void sheet_keep(Sheet *sheet) {
    sheet->kept_shelves = sheet->shelf_count;
}

// The slot that holds the key, or the free one where it belongs.
static size_t find_slot(const Sheet *sheet, uint64_t key) {
    size_t slot = key % SHEET_STAMP_SLOTS;
    while (sheet->stamps[slot].place.w != 0 && sheet->stamps[slot].key != key) {
        slot = (slot + 1) % SHEET_STAMP_SLOTS;
    }
    return slot;
}

bool sheet_add_stamp(Sheet *sheet, uint64_t key, const SDL_Surface *surface, SDL_Rect *place) {
    if (sheet->stamp_count >= SHEET_STAMP_SLOTS * 3 / 4 || !sheet_add(sheet, surface, place)) {
        return false;
    }
    sheet->stamps[find_slot(sheet, key)] = (Stamp){key, *place};
    sheet->stamp_count++;
    return true;
}

bool sheet_find_stamp(const Sheet *sheet, uint64_t key, SDL_Rect *place) {
    *place = sheet->stamps[find_slot(sheet, key)].place;
    return place->w != 0;
}

void sheet_drop_stamps(Sheet *sheet) {
    sheet->shelf_count = sheet->kept_shelves;
    sheet->stamp_count = 0;
    memset(sheet->stamps, 0, sizeof sheet->stamps);
}
