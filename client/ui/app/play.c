#include "client/ui/app/play.h"

#include <stdlib.h>

#include "base/memory.h"
#include "client/ui/battle/tension.h"
#include "client/ui/hud/cards.h"
#include "client/ui/hud/prompt.h"
#include "client/ui/replay/keep_button.h"

Play *play_start(const SessionSetup *setup, Profile *profile, const Gui *gui, const Menu *menu) {
    Play *play = memory_alloc(1, sizeof *play);
    play->profile = profile;
    play->gui = gui;
    play->menu = menu;
    play->session = session_start(setup, gui->now_us);
    play->battle = battle_create(gui->audio);
    play->controls.aim_source = gui->in_use == USING_MOUSE ? AIM_POINTER : AIM_NONE;
    if (profile->settings.autopilot) {
        play->autopilot =
            brain_create((BrainSetup){.skill = SKILL_NORMAL, .seed = (uint64_t)gui->now_us});
    }
    return play;
}

void play_end(Play *play) {
    if (play == NULL) {
        return;
    }
    audio_stop_all(play->gui->audio);
    own_rounds_end(play->rounds);
    brain_destroy(play->autopilot);
    battle_destroy(play->battle);
    session_end(play->session);
    free(play);
}

static HudContext hud_context(const Play *play) {
    const Screen screen = menu_screen(play->menu);
    return (HudContext){.canvas = play->gui->canvas,
                        .client = play->session->client,
                        .arena = client_arena(play->session->client),
                        .scene = &play->scene,
                        .battle = play->battle,
                        .bindings = &play->profile->settings.bindings,
                        .controls = &play->controls,
                        .cover = &play->hud.cover,
                        .in_use = play->gui->in_use,
                        .pointer = play->gui->pointer,
                        .now_us = play->gui->now_us,
                        .in_control = screen == SCREEN_NONE && play->autopilot == NULL,
                        .chatting = menu_has_open(play->menu, SCREEN_CHAT),
                        .menu_open = menu_covers_match(play->menu),
                        .is_host = play->session->setup.kind != GAME_JOINED,
                        .is_solo = play->session->setup.kind == GAME_SOLO};
}

static bool answer_prompt(Play *play, const HudContext *context, ActionSet begun,
                          const Vec2 *pressed_at) {
    const PromptReply reply = prompt_find_reply(context, begun, pressed_at);
    if (reply == REPLY_START) {
        own_server_command(&play->session->server, "start");
    } else if (reply != REPLY_NONE) {
        client_cast_vote(play->session->client, reply == REPLY_YES);
    }
    return reply != REPLY_NONE;
}

static bool pick_card(Play *play, const HudContext *context, ActionSet begun,
                      const Vec2 *pressed_at) {
    enum { SETTLE_US = US_PER_S }; // players are still steering and firing as the results come up
    const uint32_t card = cards_find_pick(context, begun, pressed_at);
    const bool picks = card != NO_CARD && context->now_us - play->hud.results.since_us > SETTLE_US;
    if (picks) {
        client_pick_card(play->session->client, card);
    }
    return picks;
}

static void offer_to_hud(Play *play, const SDL_Event *event, Vec2 finger, ActionSet begun) {
    if (!play->has_scene) {
        return;
    }
    const bool clicks =
        event->type == SDL_MOUSEBUTTONDOWN && event->button.which != SDL_TOUCH_MOUSEID;
    const Vec2 *clicked_at = clicks ? &play->gui->pointer : NULL;
    const Vec2 *pressed_at = event->type == SDL_FINGERDOWN ? &finger : clicked_at;
    const HudContext context = hud_context(play);
    if (answer_prompt(play, &context, begun, pressed_at) ||
        pick_card(play, &context, begun, pressed_at) ||
        keep_button_handle(play->rounds, &context, begun, pressed_at) ||
        deploy_panel_handle(&play->hud.deploy, &context, begun, pressed_at)) {
        audio_play(play->gui->audio, SOUND_MENU_MOVE);
    }
}

static void choose_watched(Play *play, ActionSet begun) {
    const bool watches = play->has_scene && !play->scene.alive &&
                         (play->scene.self == NO_INDEX ||
                          client_arena(play->session->client)->traits->leaves_wrecks);
    const ActionSet next = action_bit(ACTION_RIGHT) | action_bit(ACTION_GUN);
    const ActionSet previous = action_bit(ACTION_LEFT) | action_bit(ACTION_CANNON);
    if (watches && (begun & (next | previous)) != 0) {
        client_watch_another(play->session->client, (begun & next) != 0 ? 1 : -1);
    }
}

ActionSet play_handle(Play *play, const SDL_Event *event, Vec2 finger) {
    ActionSet begun = 0;
    if (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION) {
        const Arena *arena = client_arena(play->session->client);
        const ActionSet usable =
            play->has_scene && arena != NULL
                ? controls_usable(arena, scene_vehicle_kind(&play->scene, arena))
                : UINT32_MAX;
        begun =
            controls_handle_finger(&play->controls, &event->tfinger, finger, CANVAS_RECT, usable);
    } else {
        begun = controls_handle(&play->controls, &play->profile->settings.bindings, event);
    }
    choose_watched(play, begun);
    offer_to_hud(play, event, finger, begun);
    return begun;
}

static bool round_is_new(const Play *play) {
    return play->connection != play->session->connections ||
           play->epoch != client_epoch(play->session->client);
}

static Input fly_autopilot(Play *play, const Arena *arena) {
    Client *client = play->session->client;
    if (brain_is_due(play->autopilot) && client_scene(client, SCENE_FOR_BOT, &play->bot_scene)) {
        brain_think(play->autopilot, arena, &play->bot_scene);
    }
    return brain_act(play->autopilot, arena, client_vehicle(client));
}

static Input next_input(void *context) {
    Play *play = context;
    const Client *client = play->session->client;
    const Arena *arena = client_arena(client);
    // The brain's plans and the scene's camera belong to the last round until it is reset.
    if (arena == NULL || !play->has_scene || round_is_new(play)) {
        return (Input){0};
    }
    if (play->autopilot != NULL) {
        return fly_autopilot(play, arena);
    }
    const Settings *settings = &play->profile->settings;
    const Vehicle *vehicle = client_vehicle(client);
    // The pointer is placed against the vehicle as drawn, which trails the predicted one.
    Vec2 pointer = vec2_add(play->scene.camera.min, play->gui->pointer);
    if (vehicle != NULL && play->scene.alive && !settings->pointer_steering) {
        pointer = vec2_add(pointer, vec2_sub(vehicle->position, play->scene.vehicle.position));
    }
    const ControlContext controls = {.arena = arena,
                                     .vehicle = vehicle,
                                     .pointer = pointer,
                                     .dead_zone = (float)settings->dead_zone_percent / 100,
                                     .pointer_steering = settings->pointer_steering &&
                                                         menu_screen(play->menu) == SCREEN_NONE};
    Input input = controls_sample(&play->controls, &controls);
    input.deployment = vehicle == NULL ? play->hud.deploy.choice : (Deployment){0};
    return input;
}

static void take_chat(Play *play) {
    ChatLine line;
    while (play->session->client != NULL && client_poll_chat(play->session->client, &line)) {
        own_rounds_add_chat(play->rounds, &line);
        chat_isolate_names(&line, play->session->client);
        if (chat_log_add(&play->hud.chat, &line, play->gui->now_us) && line.scope != CHAT_SERVER) {
            audio_play(play->gui->audio, SOUND_CHAT);
        }
    }
}

// Returns true if it added the server to the logbook.
static bool begin_round(Play *play, const HudContext *context) {
    const Session *session = play->session;
    const bool reconnected = play->connection != session->connections;
    play->connection = session->connections;
    play->epoch = client_epoch(session->client);
    own_rounds_end(play->rounds);
    battle_reset(play->battle);
    hud_begin_round(&play->hud, context, &play->profile->logbook);
    if (play->autopilot != NULL) {
        brain_reset(play->autopilot);
    }
    if (!reconnected) {
        return false;
    }
    play->hud.graph = (NetGraph){0};
    if (session->setup.kind == GAME_JOINED) {
        logbook_add_server(&play->profile->logbook, &session->setup.server);
    }
    return session->setup.kind == GAME_JOINED;
}

static void follow_colors(Play *play) {
    for (uint32_t i = 0; i < play->scene.body_count; i++) {
        const PlayerSlot owner = play->scene.bodies[i].side.owner;
        const RosterEntry *player = client_player(play->session->client, owner);
        if (player != NULL) {
            battle_set_color(play->battle, owner, player->color);
        }
    }
}

bool play_update(Play *play, float frame_s) {
    session_update(play->session, play->gui->now_us, next_input, play);
    take_chat(play);
    Client *client = play->session->client;
    play->has_scene = play->session->phase == SESSION_PLAYING &&
                      client_scene(client, SCENE_FOR_EYES, &play->scene);
    if (!play->has_scene) {
        return false;
    }
    const HudContext context = hud_context(play);
    bool logbook_changed = round_is_new(play) && begin_round(play, &context);
    logbook_changed |=
        results_update(&play->hud.results, &context,
                       play->autopilot == NULL ? &play->profile->logbook.bests : NULL);
    client_set_reading(client, hud_is_teaching(&play->hud, &context));
    follow_colors(play);
    Event event;
    while (client_poll_event(client, &event)) {
        battle_event(play->battle, context.arena, &play->scene, &event);
        hud_event(&play->hud, &context, &event);
        own_rounds_add_event(play->rounds, &event);
    }
    own_rounds_add_scene(play->rounds, client, &play->scene, context.now_us);
    battle_set_shake(play->battle, play->profile->settings.screen_shake);
    battle_advance(play->battle, context.arena, &play->scene, frame_s);
    logbook_changed |= coach_share(&play->hud.coach, &play->profile->logbook);
    if (hud_update(&play->hud, &context, play->gui->audio, frame_s)) {
        play->profile->logbook.learned[play->hud.scheme] = true;
        logbook_changed = true;
    }
    return logbook_changed;
}

float play_tension(const Play *play) {
    const Client *client = play->session->client;
    return play->has_scene && !client_is_warming_up(client)
               ? battle_tension(client_arena(client), &play->scene)
               : 0;
}

static const char *find_name(void *context, PlayerSlot slot) {
    const RosterEntry *player = client_player(context, slot);
    return player != NULL ? player->name : NULL;
}

void play_draw(Play *play) {
    const HudContext context = hud_context(play);
    battle_draw(play->battle, context.canvas, context.arena, &play->scene,
                (NameSource){find_name, play->session->client});
    hud_draw(&play->hud, &context);
    keep_button_draw(play->rounds, &context);
}

static void print_row(const Client *client, FILE *out, uint32_t rank, const ScoreRow *row) {
    fprintf(out, "%-4u %5u %s\n", rank, row->score, hud_player_name(client, row->slot));
}

void play_print_scores(const Play *play, FILE *out) {
    const Client *client = play->session->client;
    const Scoreboard *board = client_scoreboard(client);
    fputs("RANK SCORE NAME\n", out);
    for (uint32_t i = 0; i < board->row_count; i++) {
        print_row(client, out, i + 1, &board->rows[i]);
    }
    if (board->own_rank > board->row_count) {
        print_row(client, out, board->own_rank, &board->own);
    }
}
