#include "server/maps/layers.h"

#include "base/memory.h"

// Only counts while list->layers is NULL.
// NOLINTNEXTLINE(misc-no-recursion): the readers stop at TILED_MAX_NESTING
static bool collect(TiledLayer group, const char *type, TiledLayers *list, Error *error) {
    const json_t *children = json_object_get(group.node, "layers");
    for (size_t i = 0; i < json_array_size(children); i++) {
        TiledLayer layer = {.node = json_array_get(children, i)};
        if (!document_number(layer.node, "offsetx", &layer.offset_px.x, error) ||
            !document_number(layer.node, "offsety", &layer.offset_px.y, error)) {
            return layers_blame(layer.node, error);
        }
        layer.offset_px.x += group.offset_px.x;
        layer.offset_px.y += group.offset_px.y;
        if (document_says(layer.node, "type", type)) {
            if (list->layers != NULL) {
                list->layers[list->count] = layer;
            }
            list->count++;
        } else if (!collect(layer, type, list, error)) {
            return false;
        }
    }
    return true;
}

bool layers_list(const json_t *document, const char *type, TiledLayers *list, Error *error) {
    const TiledLayer root = {.node = document};
    *list = (TiledLayers){0};
    if (!collect(root, type, list, error)) {
        return false;
    }
    *list = (TiledLayers){.layers = memory_alloc(list->count, sizeof(TiledLayer))};
    return collect(root, type, list, error);
}

const TiledLayer *layers_find_walls(TiledLayers tile_layers, Error *error) {
    const TiledLayer *walls = tile_layers.layers;
    size_t named = 0;
    for (size_t i = 0; i < tile_layers.count; i++) {
        if (document_says(tile_layers.layers[i].node, "name", "walls")) {
            walls = &tile_layers.layers[i];
            named++;
        }
    }
    if (named == 1 || tile_layers.count == 1) {
        return walls;
    }
    if (named > 1) {
        error_set(error, "%zu tile layers are named 'walls'; rename all but one", named);
    } else if (tile_layers.count == 0) {
        error_set(error, "it has no tile layer; add one named 'walls'");
    } else {
        error_set(error, "it has %zu tile layers ('%.40s', '%.40s'%s); name one of them 'walls'",
                  tile_layers.count, document_text(tile_layers.layers[0].node, "name"),
                  document_text(tile_layers.layers[1].node, "name"),
                  tile_layers.count > 2 ? ", ..." : "");
    }
    return NULL;
}

bool layers_blame(const json_t *layer, Error *error) {
    return error_prefix(error, "layer '%.40s': ", document_text(layer, "name"));
}
