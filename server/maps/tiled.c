#include "server/maps/tiled.h"

#include <stdlib.h>

#include "base/text.h"
#include "server/maps/allocation.h"
#include "server/maps/spawns.h"

// The map that one choice of layers gives.
typedef struct {
    Map map;
    MapPlacement placement;
    MapWarnings warnings;
} Draft;

static bool check_kind(const json_t *document, Error *error) {
    if (document_says(document, "type", "tileset")) {
        return error_set(error, "this is a tileset, not a map");
    }
    const char *orientation = document_text(document, "orientation");
    if (orientation[0] == '\0') {
        return error_set(error, "this is not a Tiled map: it has no orientation");
    }
    return document_says(document, "orientation", "orthogonal") ||
           error_set(error, "the map is %.40s, and only orthogonal maps can be played",
                     orientation);
}

static bool read_view(const json_t *document, bool *side_view, Error *error) {
    const DocumentField view = document_property(document, "view");
    *side_view = document_says(view.node, view.key, "side");
    return view.node == NULL || *side_view || document_says(view.node, view.key, "top") ||
           error_set(error, "the property 'view' must be the text top or side, not '%.40s'",
                     document_text(view.node, view.key));
}

// An unknown theme may be meant for another game, so it does not stop the map from loading.
static MapTheme read_theme(const json_t *document, MapWarnings *warnings) {
    const DocumentField field = document_property(document, "theme");
    Error known = {0};
    for (MapTheme theme = THEME_COUNT - 1; theme > THEME_BY_MODE; theme--) {
        if (document_says(field.node, field.key, map_theme_names[theme])) {
            return theme;
        }
        error_prefix(&known, "%s%s", map_theme_names[theme], theme < THEME_COUNT - 1 ? ", " : "");
    }
    if (!document_says(field.node, field.key, "")) {
        map_warn(warnings, "the property 'theme' is ignored, since '%.40s' is none of %.200s",
                 document_text(field.node, field.key), known.message);
    }
    return THEME_BY_MODE;
}

static bool check_floor(const TiledFile *file, const Map *map, Error *error) {
    if (map_wall_count(map) < (uint32_t)(map->width * map->height)) {
        return true;
    }
    error_set(error, "it has no open floor; erase some walls, or name the layer that holds them "
                     "in the map property 'walls'");
    return layers_append_names(file->layers, error);
}

// From the layers' filters as they stand. Replaces what the draft held.
static bool make_draft(const TiledFile *file, Draft *draft, Error *error) {
    map_destroy(&draft->map);
    draft->warnings = (MapWarnings){0};
    return walls_read(file, &draft->map, &draft->placement, &draft->warnings, error) &&
           check_floor(file, &draft->map, error) &&
           spawns_read(file, draft->placement, &draft->map, &draft->warnings, error);
}

static bool has_walls(const Draft *draft) {
    return draft->map.walls != NULL && map_wall_count(&draft->map) > 0;
}

static bool draft_from_marked(const TiledFile *file, Draft *draft, Error *error) {
    const bool has_marked_layer = layers_take_marked(file->layers);
    if (file->layers.count == 0) {
        return error_set(error, "it has no tile layer; add one named 'walls'");
    }
    if (!make_draft(file, draft, error)) {
        return false;
    }
    if (has_marked_layer || has_walls(draft)) {
        return true;
    }
    error_set(error, "nothing in it is marked as walls; name a layer 'walls', or put its name in "
                     "the map property 'walls'");
    return layers_append_names(file->layers, error);
}

// The sole layer is the whole answer if it has walls and can be played: stored maps rely on that.
// What is marked stands in for an empty one, and for one that is evidently the ground.
static bool draft_from_sole(const TiledFile *file, const TiledLayer *sole, Draft *draft,
                            Error *error) {
    const bool is_playable = make_draft(file, draft, error);
    if (is_playable && has_walls(draft)) {
        if (!sole->is_marked) {
            walls_warn_of_open_tiles(file, sole, &draft->map, draft->placement, &draft->warnings);
        }
        return true;
    }
    if (!is_playable && has_walls(draft) && sole->is_marked) {
        return false;
    }
    const bool is_partly_drawn = has_walls(draft) && draft->map.spawns != NULL;
    Error ignored = {0};
    if (draft_from_marked(file, draft, &ignored) && has_walls(draft)) {
        if (is_partly_drawn) {
            map_warn(&draft->warnings, "layer '%.40s' is taken as ground, since as walls %.200s",
                     document_text(sole->node, "name"), error->message);
        }
        return true;
    }
    layers_take_sole(file->layers);
    return is_playable && make_draft(file, draft, error);
}

static bool choose_draft(const TiledFile *file, Draft *draft, Error *error) {
    const DocumentField property = document_property(file->document, "walls");
    const bool has_names = !document_says(property.node, property.key, "");
    Error misnamed = {0};
    if (has_names &&
        layers_take_named(file->layers, document_text(property.node, property.key), &misnamed)) {
        return make_draft(file, draft, error);
    }
    const TiledLayer *sole = layers_take_sole(file->layers);
    if (sole == NULL && has_names) {
        *error = misnamed;
        return layers_append_names(file->layers, error);
    }
    if (sole == NULL) {
        return draft_from_marked(file, draft, error);
    }
    const bool done = draft_from_sole(file, sole, draft, error);
    if (has_names) { // it may be meant for another game
        map_warn(&draft->warnings, "%.200s, so the property is ignored", misnamed.message);
    }
    return done;
}

static bool read_document(const json_t *document, Draft *draft, Error *error) {
    TiledFile file = {.document = document};
    bool side_view = false;
    const bool done = check_kind(document, error) && read_view(document, &side_view, error) &&
                      layers_list(document, &file.layers, error) &&
                      tilesets_read(document, &file.tilesets, error) &&
                      choose_draft(&file, draft, error);
    if (done) {
        draft->map.side_view = side_view;
        draft->map.theme = read_theme(document, &draft->warnings);
        walls_warn_of_ignored(&file, &draft->map, draft->placement, &draft->warnings);
    }
    tilesets_destroy(&file.tilesets);
    free(file.layers.layers);
    return done;
}

bool tiled_read(const char *name, const void *bytes, size_t size, Map *map, MapWarnings *warnings,
                Error *error) {
    Draft draft = {0};
    *error = (Error){0};
    allocation_begin();
    json_t *document = document_parse(bytes, size, error);
    const bool is_read = document != NULL && read_document(document, &draft, error);
    json_decref(document);
    if (!allocation_end(error) || !is_read) {
        map_destroy(&draft.map);
        *map = (Map){0};
        return false;
    }
    *map = draft.map;
    text_copy(map->name, sizeof map->name, name);
    *warnings = draft.warnings;
    warnings->left = draft.placement.range.left;
    warnings->top = draft.placement.range.top;
    return true;
}
