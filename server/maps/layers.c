#include "server/maps/layers.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "server/maps/allocation.h"
#include "server/maps/tiled_limits.h"
#include "server/maps/wall_names.h"

static TiledLayerKind kind_of(const json_t *node) {
    if (document_says(node, "type", "tilelayer")) {
        return TILED_TILES;
    }
    if (document_says(node, "type", "objectgroup")) {
        return TILED_OBJECTS;
    }
    return document_says(node, "type", "group") ? TILED_GROUP : TILED_OTHER;
}

// NOLINTNEXTLINE(misc-no-recursion): the readers stop at TILED_MAX_NESTING
static size_t count_layers(const json_t *parent) {
    const json_t *children = json_object_get(parent, "layers");
    size_t count = json_array_size(children);
    for (size_t i = 0; i < json_array_size(children); i++) {
        count += count_layers(json_array_get(children, i));
    }
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion): the readers stop at TILED_MAX_NESTING
static bool collect(const json_t *parent, const TiledLayer *group, TiledLayers *list,
                    Error *error) {
    const json_t *children = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(children); i++) {
        const json_t *node = json_array_get(children, i);
        TiledLayer *layer = &list->layers[list->count++];
        *layer = (TiledLayer){node, group, kind_of(node), .is_marked = wall_names_mark(node)};
        if (!document_number(node, "offsetx", &layer->offset_px.x, error) ||
            !document_number(node, "offsety", &layer->offset_px.y, error)) {
            return layers_blame(node, error);
        }
        if (group != NULL) {
            layer->offset_px.x += group->offset_px.x;
            layer->offset_px.y += group->offset_px.y;
            layer->is_marked |= group->is_marked;
        }
        if (!collect(node, layer, list, error)) {
            return false;
        }
    }
    return true;
}

bool layers_list(const json_t *document, TiledLayers *list, Error *error) {
    *list = (TiledLayers){0};
    const size_t count = count_layers(document);
    if (count > TILED_MAX_ITEMS) {
        return error_set(error, "it has too many layers; the limit is %d", TILED_MAX_ITEMS);
    }
    list->layers = allocation_try(count, sizeof *list->layers);
    return list->layers != NULL && collect(document, NULL, list, error);
}

const TiledLayer *layers_take_sole(TiledLayers list) {
    TiledLayer *sole = NULL;
    size_t tile_layers = 0;
    size_t named = 0;
    for (size_t i = 0; i < list.count; i++) {
        TiledLayer *layer = &list.layers[i];
        layer->filter = TAKE_NOTHING;
        if (layer->kind == TILED_TILES) {
            const bool is_named = document_says(layer->node, "name", "walls");
            sole = is_named || sole == NULL ? layer : sole;
            tile_layers++;
            named += is_named;
        }
    }
    if (sole == NULL || (named != 1 && tile_layers != 1)) {
        return NULL;
    }
    sole->filter = TAKE_ALL;
    return sole;
}

bool layers_take_marked(TiledLayers list) {
    bool found = false;
    for (size_t i = 0; i < list.count; i++) {
        TiledLayer *layer = &list.layers[i];
        layer->filter = layer->is_marked ? TAKE_ALL : TAKE_MARKED;
        found |= layer->is_marked && (layer->kind == TILED_TILES || layer->kind == TILED_OBJECTS);
    }
    return found;
}

static bool take_name(TiledLayers list, const char *name) {
    bool found = false;
    for (size_t i = 0; i < list.count; i++) {
        TiledLayer *layer = &list.layers[i];
        const bool matches = layer->kind != TILED_OTHER && document_says(layer->node, "name", name);
        if (matches || (layer->group != NULL && layer->group->filter == TAKE_ALL)) {
            layer->filter = TAKE_ALL;
        }
        found |= matches;
    }
    return found;
}

bool layers_take_named(TiledLayers list, const char *names, Error *error) {
    if (strlen(names) > TILED_MAX_NAME_LIST_BYTES) {
        return error_set(error, "the property 'walls' is too long; the limit is %d bytes",
                         TILED_MAX_NAME_LIST_BYTES);
    }
    for (size_t i = 0; i < list.count; i++) {
        list.layers[i].filter = TAKE_MARKED;
    }
    if (take_name(list, names)) {
        return true; // the name may have a comma of its own
    }
    for (int32_t count = 0; *names != '\0'; count++) {
        if (count == TILED_MAX_NAMED_LAYERS) {
            return error_set(error, "the property 'walls' names too many layers; the limit is %d",
                             TILED_MAX_NAMED_LAYERS);
        }
        names += strspn(names, " ");
        const size_t length = strcspn(names, ",");
        size_t trimmed = length;
        while (trimmed > 0 && names[trimmed - 1] == ' ') {
            trimmed--;
        }
        char name[TILED_MAX_NAME_LIST_BYTES + 1];
        snprintf(name, sizeof name, "%.*s", (int)trimmed, names);
        if (trimmed > 0 && !take_name(list, name)) {
            return error_set(error,
                             "the property 'walls' names '%.40s', which is no tile or object layer",
                             name);
        }
        names += length + (names[length] == ',');
    }
    return true;
}

bool layers_blame(const json_t *layer, Error *error) {
    return error_prefix(error, "layer '%.40s': ", document_text(layer, "name"));
}

bool layers_append_names(TiledLayers list, Error *error) {
    enum { NAME_BYTES = 41, LEFT_FOR_PATH_AND_COUNT = 100 };
    for (size_t i = 0; i < list.count; i++) {
        const Error start = *error;
        char name[NAME_BYTES];
        text_copy(name, sizeof name, document_text(list.layers[i].node, "name"));
        if (strlen(start.message) + strlen(name) > sizeof start.message - LEFT_FOR_PATH_AND_COUNT) {
            return error_set(error, "%s and %zu more", start.message, list.count - i);
        }
        error_set(error, "%s%s'%s'", start.message, i == 0 ? ". Its layers are " : ", ", name);
    }
    return false;
}
