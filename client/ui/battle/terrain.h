// terrain.h: the looks of ground and walls. Detail is placed by a hash of the tile, so that it
// stays put and needs no memory on a map of any size.
#pragma once

#include "client/ui/battle/painter.h"
#include "client/ui/gfx/material.h"

typedef struct CountryStyle CountryStyle;
typedef struct YardStyle YardStyle;
typedef struct CliffStyle CliffStyle;

typedef struct {
    void (*draw_ground)(const Painter *painter);
    void (*draw_walls)(const Painter *painter);
    const CountryStyle *country; // whichever of these the two functions read
    const YardStyle *yard;
    const CliffStyle *cliff;
} Terrain;

extern const Terrain terrain_meadow, terrain_desert, terrain_tundra; // terrain_country.c
extern const Terrain terrain_depot, terrain_furnace, terrain_castle; // terrain_yard.c
extern const Terrain terrain_cliffs, terrain_battlements;            // terrain_cliffs.c

const Terrain *terrain_of(const Arena *arena);

// Darkens what lies beyond a map that is smaller than the screen.
void terrain_dim_outside(const Painter *painter);

// A tile on or just off the screen.
typedef struct {
    int32_t x, y;
    Rect rect;
    bool wall;
    bool open_left, open_right, open_above, open_below;
    Rng rng; // the same in every frame
} TerrainTile;

typedef void (*CellPainter)(const Painter *painter, TerrainTile *cell);
// In reading order.
void terrain_each_cell(const Painter *painter, CellPainter paint);

typedef bool (*TileTest)(const Map *map, int32_t x, int32_t y);
// Both cover the tiles that pass the test, a row's neighbours in one piece.
void terrain_fill(const Painter *painter, TileTest test, Material material);
void terrain_shade(const Painter *painter, TileTest test, Vec2 offset, Color color);

// Makes a wall seen from above stand up: a lit rim, a dark outline, and its south face.
void terrain_raise_block(const Painter *painter, const TerrainTile *cell, Color face);
// Somewhere in the cell.
Vec2 terrain_scatter(TerrainTile *cell);

enum { BLOCK_FACE_PX = 10 };
