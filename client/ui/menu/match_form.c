// The rows that choose a match, which Solo, Host and Change match share.
#include <string.h>

#include "base/text.h"
#include "client/ui/hud/map_picture.h"
#include "client/ui/menu/screens.h"

enum { MAX_FORM_BOTS = 31, SKILL_COUNT = SKILL_HARD + 1, MOST_PICTURES = 6 };

MatchForm match_form_of(const MatchChoice *choice) {
    RuleChoices chosen = {0};
    for (uint32_t i = 0; i < choice->rules.count; i++) {
        Error checked_when_parsed;
        rules_choose_assignment(&chosen, choice->rules.assignments[i], &checked_when_parsed);
    }
    const Rules rules = rules_resolve(&chosen);
    MatchForm form = {.preset = rules.preset,
                      .mode = choice->mode,
                      .difficulty = rules.difficulty,
                      .bots = max_int(choice->bots - 1, 0),
                      .bot_skill = choice->bot_skill};
    text_copy(form.map, sizeof form.map, choice->map);
    return form;
}

int32_t match_form_fill(const MatchForm *form) {
    return form->bots > 0 ? form->bots + 1 : 0;
}

static const ListedMap *find_map(const MapList *list, const char *name) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (strcmp(list->maps[i].name, name) == 0) {
            return &list->maps[i];
        }
    }
    return NULL;
}

// The choices run: all maps, each that suits the mode, and `random`, which the list has first.
static void step_map(const MapList *list, MatchForm *form, int32_t step) {
    const char *choices[MAX_LISTED_MAPS + 1] = {""};
    uint32_t count = 1;
    uint32_t current = 0;
    for (uint32_t i = 1; i <= list->count; i++) {
        const ListedMap *map = &list->maps[i % list->count];
        if (map->suits[form->mode]) {
            current = strcmp(map->name, form->map) == 0 ? count : current;
            choices[count++] = map->name;
        }
    }
    text_copy(form->map, sizeof form->map, choices[step_choice(current, step, count)]);
}

void match_form_preset(Menu *menu, Rect *area, MatchForm *form) {
    const int32_t step =
        gui_stepper(menu->gui, page_row(menu, area), "Preset", preset_specs[form->preset].title);
    if (step == 0) {
        return;
    }
    // A server that is running cannot grow.
    const int32_t slots = menu->session != NULL ? menu->session->server.slots : MAX_PLAYERS;
    do {
        form->preset = step_choice(form->preset, step, PRESET_COUNT);
    } while (preset_specs[form->preset].players > slots);
    const PresetSpec *preset = &preset_specs[form->preset];
    form->mode = preset->mode;
    form->bots = preset->players - 1;
    form->difficulty = DIFFICULTY_NORMAL;
    text_copy(form->map, sizeof form->map, preset->map != NULL ? preset->map : "");
}

void match_form_mode_and_map(Menu *menu, Rect *area, MatchForm *form) {
    Gui *gui = menu->gui;
    const ListedMap *map = find_map(&menu->maps, form->map);
    const int32_t mode_step =
        gui_stepper(gui, page_row(menu, area), "Mode", mode_specs[form->mode].title);
    form->mode = step_choice(form->mode, mode_step, MODE_COUNT);
    if (mode_step != 0 && map != NULL && !map->suits[form->mode]) {
        form->map[0] = '\0';
    }
    if (mode_step != 0 &&
        mode_specs[form->mode].has_waves != mode_specs[preset_specs[form->preset].mode].has_waves) {
        form->preset = PRESET_NONE;
    }
    char label[MAP_NAME_BYTES + 16];
    snprintf(label, sizeof label, "%s%s",
             form->map[0] != '\0' ? theme_map_title(form->map).text : "All in turn",
             map != NULL && map->side_view ? " (side view)" : "");
    const int32_t map_step = gui_stepper(gui, page_row(menu, area), "Map", label);
    if (map_step != 0) {
        step_map(&menu->maps, form, map_step);
    }
}

void match_form_opponents(Menu *menu, Rect *area, MatchForm *form) {
    static const char *const skills[SKILL_COUNT] = {"Easy", "Normal", "Hard"};
    Gui *gui = menu->gui;
    char bots[16] = "None";
    if (form->bots > 0) {
        snprintf(bots, sizeof bots, "%d", form->bots);
    }
    const int32_t most = max_int(MAX_FORM_BOTS, preset_specs[form->preset].players - 1);
    int32_t step = gui_stepper(gui, page_row(menu, area), "Bots", bots);
    form->bots = step != 0 ? clamp_int(form->bots + step, 0, most) : form->bots;
    step = gui_stepper(gui, page_row(menu, area), "Bot skill", skills[form->bot_skill]);
    form->bot_skill = step_choice(form->bot_skill, step, SKILL_COUNT);
    if (mode_specs[form->mode].has_waves) {
        static const char *const titles[DIFFICULTY_COUNT] = {"Normal", "Hard", "Brutal", "Classic"};
        step = gui_stepper(gui, page_row(menu, area), "Difficulty", titles[form->difficulty]);
        form->difficulty = step_choice(form->difficulty, step, DIFFICULTY_COUNT);
    }
}

void match_form_describe(Menu *menu, Rect *area, const MatchForm *form) {
    const PresetSpec *preset = &preset_specs[form->preset];
    if (mode_specs[form->mode].has_waves && form->difficulty == DIFFICULTY_CLASSIC) {
        page_note(menu, area, "Classic co-op",
                  "Tanks, for ever. Your guns fire straight ahead, and there are no shields, "
                  "revives or pickups.");
    } else if (form->preset != PRESET_NONE) {
        page_note(menu, area, preset->title, preset->blurb);
    } else {
        page_note(menu, area, mode_specs[form->mode].title, mode_specs[form->mode].blurb);
    }
}

void match_form_show_map(const Menu *menu, Rect frame, const MatchForm *form) {
    if (!menu->gui->painting) {
        return;
    }
    const MapSketch none = {0};
    const MapSketch *sketches[MOST_PICTURES] = {&none};
    uint32_t count = 0;
    for (uint32_t i = 0; i < menu->maps.count && count < MOST_PICTURES; i++) {
        const ListedMap *map = &menu->maps.maps[i];
        if (form->map[0] != '\0' ? strcmp(map->name, form->map) == 0
                                 : map->suits[form->mode] && map->sketch.height > 0) {
            sketches[count++] = &map->sketch;
        }
    }
    const uint32_t rows = count > 1 ? 2 : 1;
    const uint32_t columns = max_uint((count + rows - 1) / rows, 1);
    const float height = (rect_size(frame).y + ROW_GAP) / (float)rows - ROW_GAP;
    Rect row = frame;
    for (uint32_t i = 0; i < max_uint(count, 1); i++) {
        row = i % columns == 0 ? rect_take_row(&frame, height, ROW_GAP) : row;
        map_picture_draw(menu->gui->canvas, rect_column(row, i % columns, columns, ROW_GAP),
                         sketches[i]);
    }
}
