// play.h: all that the client keeps for one session: it goes when the session does, so nothing of
// one server is left on the next.
#pragma once

#include "client/ui/hud/hud.h"
#include "client/ui/menu/menu.h"
#include "client/ui/replay/own_rounds.h"

typedef struct {
    Session *session;
    Battle *battle;
    Brain *autopilot; // NULL if the player steers
    Controls controls;
    Hud hud;

    // Lent by the app.
    Profile *profile;
    const Gui *gui;
    const Menu *menu;
    OwnRounds *rounds; // NULL if none are recorded

    uint32_t connection, epoch; // that the battle, HUD and brain were last reset for
    bool has_scene;
    Scene scene;
    Scene bot_scene;
} Play;

Play *play_start(const SessionSetup *setup, Profile *profile, const Gui *gui, const Menu *menu);
// Safe on NULL.
void play_end(Play *play);

// Hands an event to the controls. Returns the actions that it began.
ActionSet play_handle(Play *play, const SDL_Event *event, Vec2 finger);
// Returns true if the profile's logbook has changed, and should be saved.
bool play_update(Play *play, float frame_s);
// For the music, from 0 to 1.
float play_tension(const Play *play);
// Only while it has a scene.
void play_draw(Play *play);
// A header, then RANK SCORE NAME for each player that the client knows the score of.
void play_print_scores(const Play *play, FILE *out);
