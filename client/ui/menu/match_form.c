// The rows that choose a match, which Solo, Host and Change match share.
#include <string.h>

#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { MAX_FORM_BOTS = 31, SKILL_COUNT = SKILL_HARD + 1 };

MatchForm match_form_of(const MatchChoice *choice) {
    RuleChoices rules = {0};
    for (uint32_t i = 0; i < choice->rules.count; i++) {
        Error checked_when_parsed;
        rules_choose_assignment(&rules, choice->rules.assignments[i], &checked_when_parsed);
    }
    MatchForm form = {.mode = choice->mode,
                      .difficulty = rules_resolve(&rules).difficulty,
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

void match_form_mode_and_map(Menu *menu, Rect *area, MatchForm *form) {
    Gui *gui = menu->gui;
    const ListedMap *map = find_map(&menu->maps, form->map);
    const int32_t mode_step = gui_stepper(gui, rect_take_row(area, ROW_HEIGHT, ROW_GAP), "Mode",
                                          mode_specs[form->mode].title);
    form->mode = step_choice(form->mode, mode_step, MODE_COUNT);
    if (mode_step != 0 && map != NULL && !map->suits[form->mode]) {
        form->map[0] = '\0';
    }
    char label[MAP_NAME_BYTES + 16];
    snprintf(label, sizeof label, "%s%s",
             form->map[0] != '\0' ? theme_map_title(form->map).text : "All in turn",
             map != NULL && map->side_view ? " (side view)" : "");
    const int32_t map_step =
        gui_stepper(gui, rect_take_row(area, ROW_HEIGHT, ROW_GAP), "Map", label);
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
    int32_t step = gui_stepper(gui, rect_take_row(area, ROW_HEIGHT, ROW_GAP), "Bots", bots);
    form->bots = step != 0 ? clamp_int(form->bots + step, 0, MAX_FORM_BOTS) : form->bots;
    step = gui_stepper(gui, rect_take_row(area, ROW_HEIGHT, ROW_GAP), "Bot skill",
                       skills[form->bot_skill]);
    form->bot_skill = step_choice(form->bot_skill, step, SKILL_COUNT);
    if (mode_specs[form->mode].has_waves) {
        static const char *const titles[DIFFICULTY_COUNT] = {"Normal", "Hard", "Brutal", "Classic"};
        step = gui_stepper(gui, rect_take_row(area, ROW_HEIGHT, ROW_GAP), "Difficulty",
                           titles[form->difficulty]);
        form->difficulty = step_choice(form->difficulty, step, DIFFICULTY_COUNT);
    }
}

void match_form_describe(Menu *menu, Rect *area, const MatchForm *form) {
    const bool classic = mode_specs[form->mode].has_waves && form->difficulty == DIFFICULTY_CLASSIC;
    page_note(menu, area, classic ? "Classic co-op" : mode_specs[form->mode].title,
              classic ? "Tanks, for ever. Your guns fire straight ahead, and there are no shields, "
                        "revives or pickups."
                      : mode_specs[form->mode].blurb);
}
