// screens.h: what the screens share. Each screen is one pass of widgets; see gui.h.
#pragma once

#include "client/ui/menu/menu.h"

void screen_main(Menu *menu);
void screen_welcome(Menu *menu);
void screen_solo(Menu *menu);
void screen_host(Menu *menu);
void screen_join(Menu *menu);
void screen_replays(Menu *menu);
void screen_settings(Menu *menu);
void screen_rebind(Menu *menu);
void screen_keyboard(Menu *menu);
void screen_connection(Menu *menu);
void screen_pause(Menu *menu);
void screen_change_match(Menu *menu);
void screen_invite(Menu *menu);
void screen_players(Menu *menu);
void screen_moderate(Menu *menu);
void screen_moderate_player(Menu *menu);
void screen_moderate_map(Menu *menu);
void screen_chat(Menu *menu);
void screen_end_game(Menu *menu);

// Called as their screens open or close.
void welcome_opened(Menu *menu);
void host_opened(Menu *menu);
void join_opened(Menu *menu);
void join_closed(Menu *menu);
void invite_opened(Menu *menu);
void settings_opened(Menu *menu);
void settings_closed(Menu *menu);
void replays_opened(Menu *menu);
void replays_closed(Menu *menu);
void menu_save_settings(Menu *menu); // for any screen that changes one
void connection_opened(Menu *menu);
void pause_opened(Menu *menu);
void change_match_opened(Menu *menu);
void players_opened(Menu *menu);
void moderate_map_opened(Menu *menu);

void join_update(Menu *menu);
void rebind_handle(Menu *menu, const SDL_Event *event);
// Does what Enter would in a field, for the on-screen keyboard's Done.
void join_submit(Menu *menu);
void connection_submit(Menu *menu);

void menu_close(Menu *menu);
void menu_close_all(Menu *menu);

// Dims what is behind, paints a card with a title and the keys that work it, and returns the room
// that is left inside. A compact page fills the canvas, whatever size is asked for.
Rect page_begin(Menu *menu, const char *title, float width, float height);
// Cuts a row for buttons off the bottom. On a compact page they stand beside the title.
Rect page_take_footer(const Menu *menu, Rect *area);
// Cuts a row for a widget off the top.
Rect page_row(const Menu *menu, Rect *area);
// Larger on a compact page.
float page_text_size(const Menu *menu, float usual);
void page_color_row(Menu *menu, Rect row);
// A Back button at the left of the footer, which Esc and B also press.
void page_back_button(Menu *menu, Rect footer);
// Where the button that the page leads to goes.
Rect page_main_slot(Rect footer);
void page_paint_keys(Menu *menu, Vec2 centre);
// A darker box for text beside a form. Returns the room inside.
Rect page_aside(Menu *menu, Rect area);
// The same, made of what is right of `kept_width` in `area`.
Rect page_split_off_aside(Menu *menu, Rect *area, float kept_width);
// A heading and a paragraph, cut off the top of `area`.
void page_note(Menu *menu, Rect *area, const char *heading, const char *text);

// A Find box over a list of `count` players, whose room is left in `area`. The rows that show go
// from the menu's `first_row` up to what it returns.
uint32_t players_begin_list(Menu *menu, Rect *area, uint32_t count);
Rect players_take_row(const Menu *menu, Rect *area);

// Under a note, shows `text` beside a Copy button. No two on a screen may share a `button_name`.
void invitation_offer_copy(Menu *menu, Rect *area, const char *button_name, const char *text);
// How friends will reach the game that Host is about to start.
void invitation_preview(Menu *menu, Rect *area);
// The one thing to send them once it runs, and what went wrong. With room, it says more.
void invitation_show(Menu *menu, Rect *area, bool has_room);

enum { FORM_WIDTH = 500 };

MatchForm match_form_of(const MatchChoice *choice);
// The `bots` setting, which counts the player too.
int32_t match_form_fill(const MatchForm *form);
// Choosing one also fills in the other rows.
void match_form_preset(Menu *menu, Rect *area, MatchForm *form);
void match_form_mode_and_map(Menu *menu, Rect *area, MatchForm *form);
void match_form_opponents(Menu *menu, Rect *area, MatchForm *form);
void match_form_describe(Menu *menu, Rect *area, const MatchForm *form);
// The chosen map, or all that take turns.
void match_form_show_map(const Menu *menu, Rect frame, const MatchForm *form);
