#include "tests/sim/motion_case.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/file.h"
#include "sim/content/rules.h"
#include "sim/content/tick.h"

typedef enum {
    KIND_NONE,
    KIND_PLANE,
    KIND_TANK,
    KIND_MISSILE,
    KIND_SEEKER,
    KIND_TURRET,
    KIND_SHOT,
    KIND_POLAR
} Kind;
static const char *const kind_names[] = {"none",   "plane", "tank",  "missile", "seeker",
                                         "turret", "shot",  "polar", NULL};

typedef struct {
    Kind kind;
    float x, y, heading, speed, accel, min_speed, max_speed, turn, gravity, width, height;
    int32_t bounces;
    bool reaim;
    char edges[8], source[32];
} Start;

#define NUMBER(field)                                                                              \
    { #field, OPTION_FLOAT, OPTION_FIELD(Start, field), .min = -1e7, .max = 1e7 }
static const OptionSpec start_specs[] = {
    {"kind", OPTION_ENUM, OPTION_FIELD(Start, kind), .choices = kind_names},
    NUMBER(x),
    NUMBER(y),
    NUMBER(heading),
    NUMBER(speed),
    NUMBER(accel),
    NUMBER(min_speed),
    NUMBER(max_speed),
    NUMBER(turn),
    NUMBER(gravity),
    NUMBER(width),
    NUMBER(height),
    {"bounces", OPTION_INT, OPTION_FIELD(Start, bounces), .max = 1e6},
    {"reaim", OPTION_BOOL, OPTION_FIELD(Start, reaim)},
    {"edges", OPTION_TEXT, OPTION_FIELD(Start, edges)},
    {"source", OPTION_TEXT, OPTION_FIELD(Start, source)},
};

typedef struct {
    Start start;
    Rules rules;
    Pose pose;
    Vec2 acceleration;
    ShotState shot;
    PolarState polar;
} Run;

static bool read_start(char *line, Run *run, Error *error) {
    Start *start = &run->start;
    const OptionTable table = {start_specs, COUNT_OF(start_specs)};
    *start = (Start){.max_speed = INFINITY};
    char *rest = NULL;
    for (char *word = strtok_r(line, "# \t,", &rest); word != NULL;
         word = strtok_r(NULL, " \t,", &rest)) {
        char *value = word + strcspn(word, "=");
        const bool has_value = *value == '=';
        *value = '\0';
        const OptionSpec *spec = options_find(table, word);
        if (spec == NULL || !has_value) {
            return error_set(error, "expected '# kind=... x=... y=...', but found '%.40s'", word);
        }
        if (!option_parse(spec, start, value + 1, error)) {
            return false;
        }
    }
    run->rules = rules_preset(DIFFICULTY_CLASSIC);
    run->pose = (Pose){{start->x, start->y}, angle_wrap(start->heading * RAD_PER_DEG)};
    run->shot = (ShotState){run->pose.position, angle_direction(run->pose.heading_rad),
                            start->speed, start->bounces};
    run->polar = (PolarState){run->pose.position, 0, run->pose.heading_rad};
    return start->kind != KIND_NONE || error_set(error, "the first line names no kind");
}

static Pose step_shot(Run *run, Vec2 target) {
    const Start *start = &run->start;
    ShotLaw law = {start->accel,     start->min_speed,
                   start->max_speed, start->turn * RAD_PER_DEG,
                   start->gravity,   0,
                   start->reaim};
    for (uint32_t edge = 0; edge < 4; edge++) {
        law.edges |= strchr(start->edges, "ltrb"[edge]) ? 1U << edge : 0;
    }
    run->shot = motion_shot(run->shot, &law, (Rect){{0, 0}, {start->width, start->height}}, target);
    return (Pose){run->shot.position, angle_of(run->shot.direction)};
}

static Pose step(Run *run, Vec2 input) {
    const Rules *rules = &run->rules;
    const Start *start = &run->start;
    const Pose pose = run->pose;
    switch (start->kind) {
    case KIND_PLANE:
        return motion_plane(pose, input, rules->plane_speed, rules->plane_ease);
    case KIND_TANK:
        return motion_tank(pose, input, rules->tank_speed, rules->tank_ease);
    case KIND_MISSILE:
        return motion_missile(pose, &run->acceleration, input, rules->missile_speed,
                              rules->missile_steering);
    case KIND_SEEKER:
        return motion_seeker(pose, input, start->speed);
    case KIND_TURRET:
        return (Pose){pose.position,
                      motion_turret(pose.heading_rad, angle_of(vec2_sub(input, pose.position)),
                                    start->turn * RAD_PER_DEG * TICK_S)};
    case KIND_SHOT:
        return step_shot(run, input);
    default:
        run->polar = motion_polar(run->polar, start->speed, start->turn * RAD_PER_DEG);
        return (Pose){motion_polar_position(run->polar), run->polar.heading_rad};
    }
}

static bool run_row(const char *line, Run *run, CaseRow *row, Error *error) {
    float cells[6] = {0};
    size_t count = 0;
    for (char *end = NULL; count < COUNT_OF(cells); count++, line = end + (*end == ',')) {
        cells[count] = strtof(line, &end);
        if (end == line || !(fabsf(cells[count]) <= 1e7F)) {
            break;
        }
        end += strspn(end, " \t");
    }
    if (count < 3 || line[strspn(line, ", \t")] != '\0') {
        return error_set(error,
                         "expected the numbers tick,in_x,in_y, and then x,y,heading or nothing");
    }
    run->pose = step(run, (Vec2){cells[1], cells[2]});
    *row = (CaseRow){(int32_t)cells[0],
                     run->pose,
                     count == COUNT_OF(cells),
                     {{cells[3], cells[4]}, cells[5] * RAD_PER_DEG}};
    return true;
}

bool motion_case_run(const char *path, void (*each_row)(void *context, const CaseRow *row),
                     void *context, Error *error) {
    FileBytes file;
    if (!file_read(path, 64 << 20, &file, error)) {
        return false;
    }
    Run run = {0};
    bool is_good = true;
    uint32_t number = 0;
    char *rest = file.data + (strncmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    while (is_good && rest != NULL) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        CaseRow row;
        if (++number == 1) {
            is_good = read_start(line, &run, error);
        } else if (line[strspn(line, ", \t")] != '\0' && strncmp(line, "tick,", 5) != 0) {
            is_good = run_row(line, &run, &row, error);
            if (is_good) {
                each_row(context, &row);
            }
        }
    }
    free(file.data);
    return is_good || error_prefix(error, "%s:%u: ", path, number);
}
