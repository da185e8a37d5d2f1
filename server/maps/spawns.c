#include "server/maps/spawns.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"
#include "server/maps/allocation.h"

enum { FLAGS_APART_TILES = 4 };

typedef struct {
    const Tilesets *tilesets;
    MapPlacement placement;
    Map *map;
    MapWarnings *warnings;
    const char *near_miss; // the first name or class that has "spawn" in it, of what is no spawn
} SpawnReader;

bool spawns_include(const Tilesets *tilesets, const json_t *object) {
    if (document_says(object, "name", "spawn") || document_has_class(object, "spawn")) {
        return true;
    }
    if (document_is_classed(object)) {
        return false;
    }
    // No other file is ever opened, so a template is known only by its file's name.
    const char *template_name = path_last_part(document_text(object, "template"));
    const TileInfo *tile = tilesets_find(tilesets, tilesets_object_tile(object));
    return text_starts_match(template_name, "spawn.", strlen("spawn.")) ||
           (tile != NULL && tile->is_spawn);
}

static bool find_centre(const Tilesets *tilesets, const json_t *object, TiledPoint *centre_px,
                        Error *error) {
    TiledBox frame_px;
    if (!tilesets_object_frame(tilesets, object, false, &frame_px, error)) {
        return false;
    }
    *centre_px = tiled_box_centre(frame_px);
    if (!outline_place(object, (Outline){.points = centre_px, .count = 1}, error)) {
        return false;
    }
    Outline outline = {0};
    Error ignored; // with damaged points, its position is still a fair place
    if (outline_has_points(object) && outline_read(object, frame_px, &outline, &ignored) &&
        outline.count > 0) {
        *centre_px = tiled_box_centre(outline_bounds(outline));
    }
    free(outline.points);
    return true;
}

// Where an object is.
typedef struct {
    TiledPoint cell; // as Tiled's status bar shows it, for messages
    Tile tile;
    bool is_inside, is_open;
} Place;

static bool find_place(const SpawnReader *reader, const TiledLayer *layer, const json_t *object,
                       Place *place, Error *error) {
    TiledPoint px = {0};
    if (!find_centre(reader->tilesets, object, &px, error)) {
        return false;
    }
    const MapPlacement placement = reader->placement;
    const TiledPoint cell_px = reader->tilesets->cell_px;
    *place =
        (Place){.cell = {floor((px.x + layer->offset_px.x - placement.offset_px.x) / cell_px.x),
                         floor((px.y + layer->offset_px.y - placement.offset_px.y) / cell_px.y)}};
    const double x = place->cell.x - placement.range.left;
    const double y = place->cell.y - placement.range.top;
    place->is_inside = x >= 0 && x < reader->map->width && y >= 0 && y < reader->map->height;
    if (place->is_inside) {
        place->tile = (Tile){(uint16_t)x, (uint16_t)y};
        place->is_open = !map_is_wall(reader->map, place->tile.x, place->tile.y);
    }
    return true;
}

// A map made for another game may have teams of its own, so a strange one is only a warning.
static Team read_team(const SpawnReader *reader, const json_t *object, const char *what,
                      Place place) {
    const DocumentField team = document_property(object, "team");
    if (document_says(team.node, team.key, "blue")) {
        return TEAM_BLUE;
    }
    if (document_says(team.node, team.key, "red")) {
        return TEAM_RED;
    }
    if (!document_says(team.node, team.key, "")) {
        map_warn(reader->warnings,
                 "the %s at tile (%.9g, %.9g) is for the team '%.40s', which is ignored; a team is "
                 "blue or red",
                 what, place.cell.x, place.cell.y, document_text(team.node, team.key));
    }
    return TEAM_NONE;
}

static bool add_spawn(const SpawnReader *reader, const TiledLayer *layer, const json_t *object,
                      Error *error) {
    Map *map = reader->map;
    Place place;
    if (!find_place(reader, layer, object, &place, error)) {
        return error_prefix(error, "a spawn's ");
    }
    if (place.is_open) {
        if (!map_add_spawn(map, place.tile)) {
            return error_set(error, "it has too many spawns; the limit is %d", MAP_MAX_SPAWNS);
        }
        map->spawn_teams[map->spawn_count - 1] = (uint8_t)read_team(reader, object, "spawn", place);
        return true;
    }
    error_set(error, "the spawn at tile (%.9g, %.9g) is %s", place.cell.x, place.cell.y,
              place.is_inside ? "in a wall" : "outside the map");
    const bool is_rounded = (place.is_inside && reader->placement.has_shapes) ||
                            outline_has_points(object) ||
                            tilesets_move_object(reader->tilesets, object);
    if (is_rounded) {
        map_warn(reader->warnings, "%s, so nobody starts there", error->message);
    }
    return is_rounded;
}

// These return why the landmark is left out, or NULL.
static const char *add_flag(Map *map, Landmark flag) {
    if (map->flag_count == COUNT_OF(map->flags)) {
        return "is a third one";
    }
    if (map->flag_count == 1 && flag.team != TEAM_NONE && flag.team == map->flags[0].team) {
        return "is its team's second";
    }
    if (map->flag_count == 1 && abs(flag.tile.x - map->flags[0].tile.x) < FLAGS_APART_TILES &&
        abs(flag.tile.y - map->flags[0].tile.y) < FLAGS_APART_TILES) {
        return "is too near the other";
    }
    map->flags[map->flag_count++] = flag;
    return NULL;
}

static const char *add_zone(Map *map, Landmark zone) {
    static_assert(MAP_MAX_ZONES == 25, "the message gives the limit");
    if (map->zone_count == MAP_MAX_ZONES) {
        return "is past the limit of 25";
    }
    map->zones[map->zone_count++] = zone;
    return NULL;
}

// Never an error: maps that had such objects before the game read them must still load.
static void read_landmark(const SpawnReader *reader, const TiledLayer *layer, const json_t *object,
                          const char *what, const char *(*add)(Map *, Landmark)) {
    if (!document_says(object, "name", what) && !document_has_class(object, what)) {
        return;
    }
    Place place;
    Error error;
    if (!find_place(reader, layer, object, &place, &error)) {
        map_warn(reader->warnings, "a %s's %.200s, so it is left out", what, error.message);
        return;
    }
    const char *fault = place.is_inside ? "is in a wall" : "is outside the map";
    if (place.is_open) {
        fault = add(reader->map, (Landmark){place.tile, read_team(reader, object, what, place)});
    }
    if (fault != NULL) {
        map_warn(reader->warnings, "the %s at tile (%.9g, %.9g) %s, so it is left out", what,
                 place.cell.x, place.cell.y, fault);
    }
}

// A flag with no team is for the one that lacks a flag; if both do, the left one is blue's.
static void give_flags_teams(Map *map) {
    Landmark *flags = map->flags;
    if (map->flag_count > 0 && flags[0].team == TEAM_NONE) {
        const int32_t other_x = map->flag_count == 2 ? flags[1].tile.x : map->width / 2;
        const Team by_place = flags[0].tile.x <= other_x ? TEAM_BLUE : TEAM_RED;
        flags[0].team = flags[1].team != TEAM_NONE ? team_opponent(flags[1].team) : by_place;
    }
    if (map->flag_count == 2) {
        flags[1].team = team_opponent(flags[0].team);
    }
}

static void note_near_miss(SpawnReader *reader, const json_t *node) {
    static const char *const keys[] = {"name", "class", "type"};
    for (size_t i = 0; i < COUNT_OF(keys) && reader->near_miss == NULL; i++) {
        if (text_contains(document_text(node, keys[i]), "spawn")) {
            reader->near_miss = document_text(node, keys[i]);
        }
    }
}

static bool read_layer(SpawnReader *reader, const TiledLayer *layer, Error *error) {
    const json_t *objects = json_object_get(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        if (!spawns_include(reader->tilesets, object)) {
            read_landmark(reader, layer, object, "flag", add_flag);
            read_landmark(reader, layer, object, "zone", add_zone);
            note_near_miss(reader, object);
            if (i == 0) {
                note_near_miss(reader, layer->node);
            }
        } else if (!add_spawn(reader, layer, object, error)) {
            return false;
        }
    }
    return true;
}

bool spawns_read(const TiledFile *file, MapPlacement placement, Map *map, MapWarnings *warnings,
                 Error *error) {
    SpawnReader reader = {&file->tilesets, placement, map, warnings, NULL};
    // Left to itself, map_add_spawn ends the program when memory is short.
    map->spawns = allocation_try(MAP_MAX_SPAWNS, sizeof *map->spawns);
    map->spawn_teams = allocation_try(MAP_MAX_SPAWNS, sizeof *map->spawn_teams);
    bool done = map->spawns != NULL && map->spawn_teams != NULL;
    for (size_t i = 0; done && i < file->layers.count; i++) {
        const TiledLayer *layer = &file->layers.layers[i];
        done = layer->kind != TILED_OBJECTS || read_layer(&reader, layer, error);
    }
    give_flags_teams(map);
    if (done && map->spawn_count == 0 && reader.near_miss != NULL) {
        map_warn(warnings,
                 "'%.40s' is ignored, and the game picks where players start; a spawn is an object "
                 "whose name or class is just 'spawn'",
                 reader.near_miss);
    }
    return done;
}
