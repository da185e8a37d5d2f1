// Tiled's XML format, rebuilt as the tree that its JSON format would have given.
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "server/maps/allocation.h"
#include "server/maps/document.h"
#include "server/maps/tiled_limits.h"

typedef enum {
    IN_IGNORED,
    IN_FILE,
    IN_MAP,
    IN_GROUP,
    IN_TILE_LAYER,
    IN_DATA,
    IN_CHUNK,
    IN_CELL,
    IN_OBJECT_LAYER,
    IN_OBJECT,
    IN_TILESET,
    IN_TILE,
    IN_PROPERTIES,
    IN_LEAF,
} Place;

typedef struct {
    Place parent;
    Place place;
    const char *element;
    // The parent's array that it joins. With `own_field` it is the parent's field of its own name,
    // and with NULL it adds to the parent's fields.
    const char *list;
    const char *type;
} ElementRule;

static const char own_field[] = "";

// Every other element is skipped with all it holds.
static const ElementRule element_rules[] = {
    {IN_FILE, IN_MAP, "map", NULL, "map"},
    {IN_FILE, IN_LEAF, "tileset", NULL, "tileset"},
    {IN_MAP, IN_PROPERTIES, "properties", NULL, NULL},
    {IN_GROUP, IN_PROPERTIES, "properties", NULL, NULL},
    {IN_TILE_LAYER, IN_PROPERTIES, "properties", NULL, NULL},
    {IN_OBJECT_LAYER, IN_PROPERTIES, "properties", NULL, NULL},
    {IN_OBJECT, IN_PROPERTIES, "properties", NULL, NULL},
    {IN_TILE, IN_PROPERTIES, "properties", NULL, NULL},
    {IN_PROPERTIES, IN_LEAF, "property", "properties", NULL},
    {IN_MAP, IN_TILESET, "tileset", "tilesets", NULL},
    {IN_TILESET, IN_LEAF, "tileoffset", own_field, NULL},
    {IN_TILESET, IN_TILE, "tile", "tiles", NULL},
    {IN_TILE, IN_LEAF, "image", own_field, NULL},
    {IN_TILE, IN_OBJECT_LAYER, "objectgroup", own_field, NULL},
    {IN_MAP, IN_LEAF, "imagelayer", "layers", "imagelayer"},
    {IN_MAP, IN_GROUP, "group", "layers", "group"},
    {IN_MAP, IN_TILE_LAYER, "layer", "layers", "tilelayer"},
    {IN_MAP, IN_OBJECT_LAYER, "objectgroup", "layers", "objectgroup"},
    {IN_GROUP, IN_LEAF, "imagelayer", "layers", "imagelayer"},
    {IN_GROUP, IN_GROUP, "group", "layers", "group"},
    {IN_GROUP, IN_TILE_LAYER, "layer", "layers", "tilelayer"},
    {IN_GROUP, IN_OBJECT_LAYER, "objectgroup", "layers", "objectgroup"},
    {IN_TILE_LAYER, IN_DATA, "data", NULL, NULL},
    {IN_DATA, IN_CHUNK, "chunk", "chunks", NULL},
    {IN_DATA, IN_CELL, "tile", NULL, NULL},
    {IN_CHUNK, IN_CELL, "tile", NULL, NULL},
    {IN_OBJECT_LAYER, IN_OBJECT, "object", "objects", NULL},
    {IN_OBJECT, IN_LEAF, "polygon", own_field, NULL},
    {IN_OBJECT, IN_LEAF, "polyline", own_field, NULL},
    {IN_OBJECT, IN_LEAF, "ellipse", own_field, NULL},
    {IN_OBJECT, IN_LEAF, "point", own_field, NULL},
    {IN_OBJECT, IN_LEAF, "text", own_field, NULL},
};

typedef struct {
    Place place;
    json_t *node;
} OpenElement;

typedef struct {
    XML_Parser parser;
    OpenElement open[TILED_MAX_NESTING + 1];
    int32_t depth, items, declarations;
    char *data; // the text of the open <data> or <chunk>
    size_t data_size, data_capacity;
    bool failed;
    Error *error;
} Reader;

static void stop(Reader *reader) {
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static const ElementRule *find_rule(Place parent, const char *element) {
    for (size_t i = 0; i < COUNT_OF(element_rules); i++) {
        if (element_rules[i].parent == parent && strcmp(element_rules[i].element, element) == 0) {
            return &element_rules[i];
        }
    }
    return NULL;
}

static void append_data(Reader *reader, const char *text, size_t size) {
    if (size <= reader->data_capacity - reader->data_size) {
        memcpy(reader->data + reader->data_size, text, size);
        reader->data_size += size;
    }
}

// The oldest format has an element for each cell; they become comma-separated numbers.
static void append_cell(Reader *reader, const char **attributes) {
    const char *tile = "0";
    for (; attributes[0] != NULL; attributes += 2) {
        tile = strcmp(attributes[0], "gid") == 0 ? attributes[1] : tile;
    }
    append_data(reader, tile, strlen(tile));
    append_data(reader, ",", 1);
}

static json_t *add_child(json_t *parent, const ElementRule *rule) {
    const char *list = rule->list;
    if (list == own_field) {
        json_object_set_new(parent, rule->element, json_object());
        return json_object_get(parent, rule->element);
    }
    if (!json_is_array(json_object_get(parent, list))) {
        json_object_set_new(parent, list, json_array());
    }
    json_t *child = json_object();
    return json_array_append_new(json_object_get(parent, list), child) == 0 ? child : NULL;
}

static json_t *open_node(Reader *reader, const ElementRule *rule, json_t *parent,
                         const char **attributes) {
    json_t *node = rule->list != NULL ? add_child(parent, rule) : parent;
    reader->items++;
    // <properties> has no attributes, and stray ones must not replace the map's.
    for (; attributes[0] != NULL && rule->place != IN_PROPERTIES; attributes += 2) {
        if (++reader->items <= TILED_MAX_ITEMS) {
            json_object_set_new(node, attributes[0], json_string(attributes[1]));
        }
    }
    if (rule->type != NULL) {
        json_object_set_new(node, "type", json_string(rule->type));
    }
    return node;
}

static bool holds_data(Place place) {
    return place == IN_DATA || place == IN_CHUNK;
}

static void on_start(void *context, const char *element, const char **attributes) {
    Reader *reader = context;
    if (reader->depth == TILED_MAX_NESTING) {
        error_set(reader->error, "it is nested too deeply; the limit is %d levels",
                  TILED_MAX_NESTING);
        stop(reader);
        return;
    }
    const OpenElement parent = reader->open[reader->depth];
    const ElementRule *rule = find_rule(parent.place, element);
    OpenElement *opened = &reader->open[++reader->depth];
    *opened = (OpenElement){rule != NULL ? rule->place : IN_IGNORED, NULL};
    if (opened->place == IN_CELL) {
        append_cell(reader, attributes);
    } else if (rule != NULL) {
        opened->node = open_node(reader, rule, parent.node, attributes);
        reader->data_size = 0;
    }
    if (reader->items > TILED_MAX_ITEMS) {
        error_set(reader->error, "it has too many layers, objects and fields; the limit is %d",
                  TILED_MAX_ITEMS);
        stop(reader);
    } else if (allocation_has_failed()) {
        stop(reader);
    }
}

static void on_end(void *context, const char *element) {
    (void)element;
    Reader *reader = context;
    if (reader->failed) {
        return; // Expat still reports the end of an empty element after a stop at its start
    }
    const OpenElement closed = reader->open[reader->depth--];
    if (holds_data(closed.place)) {
        json_object_set_new(closed.node, "data", json_stringn(reader->data, reader->data_size));
        reader->data_size = 0;
    }
}

static void on_text(void *context, const char *text, int size) {
    Reader *reader = context;
    if (holds_data(reader->open[reader->depth].place)) {
        append_data(reader, text, (size_t)size);
    }
}

// Expat sends here whatever has no handler, which includes the start of each declaration.
static void on_other(void *context, const char *text, int size) {
    Reader *reader = context;
    const size_t length = (size_t)size;
    const bool declares = (length == strlen("<!ENTITY") && memcmp(text, "<!ENTITY", length) == 0) ||
                          (length == strlen("<!ATTLIST") && memcmp(text, "<!ATTLIST", length) == 0);
    if (declares && ++reader->declarations > TILED_MAX_XML_DECLARATIONS) {
        error_set(reader->error, "it declares XML entities or attributes, which a map may not do");
        stop(reader);
    }
}

// Expat 2.9 deprecates the older call.
static unsigned long current_line(XML_Parser parser) {
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    return (unsigned long)XML_GetCurrentLineNumber64(parser);
#else
    return (unsigned long)XML_GetCurrentLineNumber(parser);
#endif
}

json_t *document_from_tmx(const char *text, size_t size, Error *error) {
    json_t *document = json_object();
    // With no entities to expand, tile data is never longer than the file.
    Reader reader = {.parser = XML_ParserCreate("UTF-8"),
                     .open = {{IN_FILE, document}},
                     .data = allocation_try(size, 1),
                     .data_capacity = size,
                     .error = error};
    if (document == NULL || reader.parser == NULL || reader.data == NULL) {
        allocation_fail();
        json_decref(document);
        XML_ParserFree(reader.parser);
        free(reader.data);
        return NULL;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetDefaultHandler(reader.parser, on_other);
    if (XML_Parse(reader.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
        const enum XML_Error code = XML_GetErrorCode(reader.parser);
        if (code == XML_ERROR_NO_MEMORY) {
            allocation_fail();
        } else if (!reader.failed) {
            error_set(error, "bad XML: %s",
                      code == XML_ERROR_NO_ELEMENTS ? "it ends early" : XML_ErrorString(code));
        }
        error_prefix(error, "line %lu: ", current_line(reader.parser));
        json_decref(document);
        document = NULL;
    }
    XML_ParserFree(reader.parser);
    free(reader.data);
    return document;
}
