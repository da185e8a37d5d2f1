#include "server/maps/outline.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/allocation.h"
#include "server/maps/tiled_limits.h"

static const double half_turn_rad = 3.14159265358979323846;

// A multiple of four, so that an ellipse reaches each side of its frame.
enum { ELLIPSE_POINTS = 64 };

static const char spaces[] = " \t\r\n";

static bool make_room(Outline *outline, size_t count, Error *error) {
    if (count > TILED_MAX_SHAPE_POINTS) {
        return error_set(error, "outline has too many points; the limit is %d",
                         TILED_MAX_SHAPE_POINTS);
    }
    outline->points = allocation_try(count, sizeof *outline->points);
    outline->count = outline->points != NULL ? count : 0;
    return outline->points != NULL;
}

static bool read_point_array(const json_t *array, Outline *outline, Error *error) {
    bool done = make_room(outline, json_array_size(array), error);
    for (size_t i = 0; done && i < outline->count; i++) {
        done = document_number(json_array_get(array, i), "x", &outline->points[i].x, error) &&
               document_number(json_array_get(array, i), "y", &outline->points[i].y, error);
    }
    return done;
}

static bool take_number(const char **text, double *value) {
    char *end = NULL;
    *value = strtod(*text, &end);
    const bool found = end != *text && fabs(*value) <= DBL_MAX;
    *text = end + strspn(end, spaces);
    return found;
}

// XML has them as "x,y x,y".
static bool read_point_text(const char *text, Outline *outline, Error *error) {
    size_t commas = 0;
    for (const char *at = text; *at != '\0'; at++) {
        commas += *at == ',';
    }
    if (!make_room(outline, commas, error)) {
        return false;
    }
    bool valid = true;
    for (size_t i = 0; valid && i < outline->count; i++) {
        valid = take_number(&text, &outline->points[i].x) && *text++ == ',' &&
                take_number(&text, &outline->points[i].y);
    }
    return (valid && text[strspn(text, spaces)] == '\0') ||
           error_set(error, "'points' must be pairs of numbers, as in 0,0 32,16");
}

static bool make_ellipse(TiledBox frame, Outline *outline, Error *error) {
    const TiledPoint centre = tiled_box_centre(frame);
    const bool done = make_room(outline, ELLIPSE_POINTS, error);
    for (size_t i = 0; done && i < ELLIPSE_POINTS; i++) {
        const double angle_rad = 2 * half_turn_rad * (double)i / ELLIPSE_POINTS;
        outline->points[i] = (TiledPoint){centre.x + (frame.max.x - centre.x) * cos(angle_rad),
                                          centre.y + (frame.max.y - centre.y) * sin(angle_rad)};
    }
    return done;
}

static bool make_rectangle(TiledBox frame, Outline *outline, Error *error) {
    const TiledPoint corners[] = {
        frame.min, {frame.max.x, frame.min.y}, frame.max, {frame.min.x, frame.max.y}};
    if (!make_room(outline, 4, error)) {
        return false;
    }
    memcpy(outline->points, corners, sizeof corners);
    return true;
}

// XML has an element where JSON has `true` or an object.
static bool is_kind(const json_t *object, const char *kind) {
    const json_t *field = json_object_get(object, kind);
    return json_is_true(field) || json_is_object(field);
}

static const json_t *find_points(const json_t *object) {
    const json_t *polygon = json_object_get(object, "polygon");
    return polygon != NULL ? polygon : json_object_get(object, "polyline");
}

static bool read_unplaced(const json_t *object, TiledBox frame, Outline *outline, Error *error) {
    const json_t *points = find_points(object);
    if (points != NULL) {
        outline->is_closed = points == json_object_get(object, "polygon");
        return json_is_array(points)
                   ? read_point_array(points, outline, error)
                   : read_point_text(document_text(points, "points"), outline, error);
    }
    if (is_kind(object, "point") || is_kind(object, "text") ||
        (frame.min.x == frame.max.x && frame.min.y == frame.max.y)) {
        return true;
    }
    return is_kind(object, "ellipse") ? make_ellipse(frame, outline, error)
                                      : make_rectangle(frame, outline, error);
}

bool outline_has_points(const json_t *object) {
    return find_points(object) != NULL;
}

bool outline_read_frame(const json_t *object, TiledBox *frame_px, Error *error) {
    *frame_px = (TiledBox){0};
    return document_number(object, "width", &frame_px->max.x, error) &&
           document_number(object, "height", &frame_px->max.y, error);
}

bool outline_read(const json_t *object, TiledBox frame_px, Outline *outline, Error *error) {
    *outline = (Outline){.is_closed = true};
    return read_unplaced(object, frame_px, outline, error) &&
           outline_place(object, *outline, error);
}

// The cosine of a right angle is not quite 0, which would tip a point on a tile's edge over it.
static double without_noise(double px) {
    return round(px * 65536) / 65536;
}

bool outline_place(const json_t *object, Outline outline, Error *error) {
    TiledPoint position = {0};
    double rotation_degrees = 0;
    if (!document_number(object, "x", &position.x, error) ||
        !document_number(object, "y", &position.y, error) ||
        !document_number(object, "rotation", &rotation_degrees, error)) {
        return false;
    }
    const double cosine = cos(rotation_degrees * half_turn_rad / 180);
    const double sine = sin(rotation_degrees * half_turn_rad / 180);
    for (size_t i = 0; i < outline.count; i++) {
        const TiledPoint arm = outline.points[i];
        outline.points[i] = (TiledPoint){without_noise(position.x + arm.x * cosine - arm.y * sine),
                                         without_noise(position.y + arm.x * sine + arm.y * cosine)};
    }
    return true;
}

TiledBox outline_bounds(Outline outline) {
    TiledBox bounds = {outline.points[0], outline.points[0]};
    for (size_t i = 1; i < outline.count; i++) {
        bounds = tiled_box_join(bounds, (TiledBox){outline.points[i], outline.points[i]});
    }
    return bounds;
}
