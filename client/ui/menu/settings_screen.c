// The Settings screen, and the prompt that rebinds a control.
#include <string.h>

#include "base/text.h"
#include "client/ui/menu/screens.h"

enum { REBIND_TIMEOUT_S = 5, MAX_DEAD_ZONE = 60 };
typedef enum { TAB_GENERAL, TAB_KEYBOARD, TAB_GAMEPAD, TAB_COUNT } SettingsTab;

void settings_opened(Menu *menu) {
    menu->directory =
        text_edit_make(menu->profile->settings.directory, HOST_NAME_BYTES, HOST_NAME_BYTES);
}

// Only now, since a name that is half typed must not be kept.
void settings_closed(Menu *menu) {
    Error error;
    if (!endpoint_parse_directory_option(menu->profile->settings.directory, menu->directory.text,
                                         &error)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "Not changed: %s.", error.message);
    }
    menu_save_settings(menu);
}

void menu_save_settings(Menu *menu) {
    Error error;
    if (!profile_save_settings(menu->profile, &error)) {
        notices_add(menu->notices, NOTICE_PROBLEM, "%s.", error.message);
    }
}

static const char *explain(const char *widget) {
    static const char *const explanations[][2] = {
        {"Name", "What other players see, from the next game that you join. Any script will do."},
        {"Colour", "What you wear where there are no teams, from the next game that you join."},
        {"Volume", "How loud the whole game is."},
        {"Music", "How loud the music is, within that. It builds with the fight."},
        {"Fullscreen", "Fill the screen. Everyone sees the same part of the world at any size."},
        {"Screen shake", "Explosions shake the picture. Switch it off for a steady view."},
        {"Pointer steering", "Head for the mouse pointer, so that one hand can play."},
        {"Dead zone", "How far a gamepad's stick must lean to count. Raise it if you drift."},
        {"Find LAN games", "Join asks the computers on your network whether they host a game."},
        {"Directory", "Your community's sortie-directory, such as games.example.org. Host gets its "
                      "invite there, and Join lists its games. We run no public one."},
    };
    for (size_t i = 0; i < SDL_arraysize(explanations); i++) {
        if (strcmp(widget, explanations[i][0]) == 0) {
            return explanations[i][1];
        }
    }
    return NULL;
}

static void explain_focus(Menu *menu, Rect aside) {
    const Gui *gui = menu->gui;
    const char *explanation = explain(gui->focus.name);
    if (explanation != NULL) {
        page_note(menu, &aside, gui->focus.name, explanation);
    } else {
        page_note(menu, &aside, "Settings", "Changes apply at once, and are saved when you leave.");
    }
    if (audio_is_silent(gui->audio)) {
        page_note(menu, &aside, "No sound", "No audio device was found, so the game is silent.");
    }
}

// One column of rows, or on a compact page two.
typedef struct {
    const Menu *menu;
    Rect area, shared_row;
    uint32_t count;
} Rows;

static Rect whole_row(Rows *rows) {
    enum { GENERAL_ROW_HEIGHT = 36, GENERAL_ROW_GAP = 3 };
    return gui_is_compact(rows->menu->gui)
               ? page_row(rows->menu, &rows->area)
               : rect_take_row(&rows->area, GENERAL_ROW_HEIGHT, GENERAL_ROW_GAP);
}

static Rect next_row(Rows *rows) {
    const uint32_t columns = gui_is_compact(rows->menu->gui) ? 2 : 1;
    const uint32_t column = rows->count++ % columns;
    rows->shared_row = column == 0 ? whole_row(rows) : rows->shared_row;
    return rect_column(rows->shared_row, column, columns, ROW_GAP);
}

static void list_general(Menu *menu, Rect area) {
    Gui *gui = menu->gui;
    Settings *settings = &menu->profile->settings;
    if (!gui_is_compact(gui)) {
        explain_focus(menu, page_split_off_aside(menu, &area, 640));
    } else if (rect_contains(area, rect_centre(gui->focus.rect))) {
        // Left and right change values, so up and down must reach both columns.
        gui->command = gui->command == COMMAND_UP ? COMMAND_PREVIOUS : gui->command;
        gui->command = gui->command == COMMAND_DOWN ? COMMAND_NEXT : gui->command;
    }
    Rows rows = {.menu = menu, .area = area};
    gui_text_field(gui, whole_row(&rows), "Name", &menu->name, "Your name");
    // Until it is edited, the field shows a login name that should not be stored.
    if (strcmp(menu->name.text, profile_player_name(menu->profile).text) != 0) {
        text_copy(settings->name, sizeof settings->name, menu->name.text);
    }
    page_color_row(menu, whole_row(&rows));
    gui_percent_slider(gui, next_row(&rows), "Volume", &settings->volume_percent, 100);
    gui_percent_slider(gui, next_row(&rows), "Music", &settings->music_percent, 100);
    gui_toggle(gui, next_row(&rows), "Fullscreen", &settings->fullscreen);
    gui_toggle(gui, next_row(&rows), "Screen shake", &settings->screen_shake);
    gui_toggle(gui, next_row(&rows), "Pointer steering", &settings->pointer_steering);
    gui_percent_slider(gui, next_row(&rows), "Dead zone", &settings->dead_zone_percent,
                       MAX_DEAD_ZONE);
    if (menu->page == NULL) {
        bool discovers = !settings->no_discovery;
        gui_toggle(gui, next_row(&rows), "Find LAN games", &discovers);
        settings->no_discovery = !discovers;
        gui_text_field(gui, next_row(&rows), "Directory", &menu->directory, "None");
    }
}

static void binding_button(Menu *menu, Rect rect, Action action, Device device, uint32_t slot) {
    Gui *gui = menu->gui;
    Binding *binding = &menu->profile->settings.bindings.slots[action][device][slot];
    char name[WIDGET_NAME_BYTES];
    snprintf(name, sizeof name, "%s %u", action_label(action), slot + 1);
    if (gui_named_button(gui, rect, name,
                         binding->source != SOURCE_NONE ? binding_label(*binding).text
                                                        : "\u2013")) {
        menu->rebinding =
            (Rebinding){action, device, slot, gui->now_us + REBIND_TIMEOUT_S * US_PER_S};
        menu_open(menu, SCREEN_REBIND);
    }
    const bool right_clicked =
        rect_contains(rect, gui->pointer) && gui_take(gui, COMMAND_OTHER_CLICK);
    if (right_clicked || (strcmp(gui->focus.name, name) == 0 && gui_take(gui, COMMAND_ERASE))) {
        *binding = (Binding){0};
        audio_play(gui->audio, SOUND_MENU_BACK);
    }
}

static void list_binding(Menu *menu, Rect row, Action action, Device device) {
    const float label_width = gui_is_compact(menu->gui) ? 400 : 170;
    gui_text(menu->gui, rect_left(row, 2),
             style_within(style_plain(page_text_size(menu, 18), THEME_MUTED, ALIGN_LEFT),
                          label_width - 6),
             action_label(action));
    row.min.x += label_width;
    for (uint32_t slot = 0; slot < BINDING_SLOTS; slot++) {
        binding_button(menu, rect_column(row, slot, BINDING_SLOTS, 6), action, device, slot);
    }
}

static void list_bindings(Menu *menu, Rect area, Device device) {
    enum { COMPACT_ROWS = 6, COLUMN_ROWS = (ACTION_COUNT + 1) / 2, GAP = 4 };
    if (gui_is_compact(menu->gui)) {
        area = gui_scroller(menu->gui, area, ACTION_COUNT, COMPACT_ROWS, &menu->first_row);
        for (uint32_t i = 0; i < COMPACT_ROWS; i++) {
            list_binding(menu, page_row(menu, &area), menu->first_row + i, device);
        }
        return;
    }
    const float pitch = (rect_size(area).y + GAP) / COLUMN_ROWS;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Rect row = rect_column(area, action / COLUMN_ROWS, 2, 32);
        row.min.y += (float)(action % COLUMN_ROWS) * pitch;
        row.max.y = row.min.y + pitch - GAP;
        list_binding(menu, row, action, device);
    }
}

static void list_binding_tools(Menu *menu, Rect footer, Device device) {
    if (!gui_is_compact(menu->gui)) {
        gui_text(menu->gui, rect_centre(footer), style_plain(16, THEME_MUTED, ALIGN_CENTRE),
                 menu->gui->in_use == USING_GAMEPAD
                     ? "A changes a control, and X clears it."
                     : "Select a control to change it. Delete or right click clears it.");
    }
    if (gui_button(menu->gui, page_main_slot(footer), "Reset all")) {
        const Bindings defaults = bindings_default();
        for (Action action = 0; action < ACTION_COUNT; action++) {
            memcpy(menu->profile->settings.bindings.slots[action][device],
                   defaults.slots[action][device], sizeof defaults.slots[action][device]);
        }
    }
}

void screen_settings(Menu *menu) {
    static const char *const tabs[TAB_COUNT] = {"General", "Keyboard and mouse", "Gamepad"};
    Rect area = page_begin(menu, "Settings", 1080, 614);
    const Rect footer = page_take_footer(menu, &area);
    gui_tabs(menu->gui,
             gui_is_compact(menu->gui) ? page_row(menu, &area) : rect_take_row(&area, 42, 16), tabs,
             TAB_COUNT, &menu->settings_tab);
    if (menu->settings_tab == TAB_GENERAL) {
        list_general(menu, area);
    } else {
        const Device device = menu->settings_tab == TAB_GAMEPAD ? DEVICE_GAMEPAD : DEVICE_KEYBOARD;
        list_bindings(menu, area, device);
        list_binding_tools(menu, footer, device);
    }
    page_back_button(menu, footer);
}

// It gives up by itself, since on a gamepad any button that cancelled could not be bound.
void screen_rebind(Menu *menu) {
    const Rebinding *rebinding = &menu->rebinding;
    const float left_s = seconds_between(menu->gui->now_us, rebinding->deadline_us);
    Rect area = page_begin(menu, action_label(rebinding->action), 620, 190);
    gui_text(menu->gui, rect_left(rect_take_row(&area, 40, 18), 0),
             style_plain(20, THEME_INK, ALIGN_LEFT),
             rebinding->device == DEVICE_GAMEPAD
                 ? "Press a button or move a stick, or wait to cancel."
                 : "Press a key or a mouse button, or Esc to cancel.");
    if (menu->gui->painting) {
        theme_bar(menu->gui->canvas, rect_take_row(&area, 8, 0), left_s / REBIND_TIMEOUT_S,
                  THEME_ACCENT);
    }
    if (left_s <= 0) {
        menu_close(menu);
    }
}

static void bind(Menu *menu, Binding binding) {
    const Rebinding *rebinding = &menu->rebinding;
    Bindings *bindings = &menu->profile->settings.bindings;
    const ActionSet robbed = bindings_actions(bindings, binding) & ~action_bit(rebinding->action);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if ((robbed & action_bit(action)) != 0) {
            notices_add(menu->notices, NOTICE_NEWS, "%s was taken from \u201C%s\u201D.",
                        binding_label(binding).text, action_label(action));
        }
    }
    bindings_assign(bindings, rebinding->action, rebinding->slot, binding);
    audio_play(menu->gui->audio, SOUND_MENU_ACCEPT);
}

void rebind_handle(Menu *menu, const SDL_Event *event) {
    Press presses[2];
    const uint32_t count = presses_of_event(event, presses);
    for (uint32_t i = 0; i < count; i++) {
        const Binding binding = presses[i].binding;
        if (presses[i].amount < PRESS_THRESHOLD) {
            continue;
        }
        if (binding_device(binding) == menu->rebinding.device &&
            !binding_equal(binding, (Binding){SOURCE_KEY, SDL_SCANCODE_ESCAPE})) {
            bind(menu, binding);
        }
        menu_close(menu);
        return;
    }
}
