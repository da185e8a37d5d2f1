// Choosing a vehicle and a place in conquest, on each device, in the real client.
#include "tests/ui/rig.h"

static const Deployment *choice(const Rig *rig) {
    return &rig->app->play->hud.deploy.choice;
}

// The panel has just begun to listen, so there is time for a choice.
static bool listens(const Rig *rig) {
    const DeployPanel *panel = rig->app->play != NULL ? &rig->app->play->hud.deploy : NULL;
    return panel != NULL && panel->is_open && rig_scene(rig)->own.respawn_seconds >= 2 &&
           seconds_between(panel->opened_us, rig->app->gui.now_us) > 0.7F;
}

static Vec2 place_button(const Rig *rig, uint32_t place) {
    return deploy_panel_place_button(
        &(HudContext){.arena = rig_arena(rig), .scene = rig_scene(rig)}, place);
}

static void click(Rig *rig, Vec2 on_canvas) {
    rig_until(rig, listens(rig));
    const Vec2 at = canvas_to_window(rig->app->window.canvas, on_canvas);
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .x = (int)at.x,
                                  .y = (int)at.y}};
    rig_send(rig, event);
    event.type = SDL_MOUSEBUTTONUP;
    rig_send(rig, event);
}

// The window has the canvas's shape.
static void touch(Rig *rig, Vec2 at) {
    rig_until(rig, listens(rig));
    SDL_Event event = {
        .tfinger = {.type = SDL_FINGERDOWN, .x = at.x / CANVAS_WIDTH, .y = at.y / CANVAS_HEIGHT}};
    rig_send(rig, event);
    event.type = SDL_FINGERUP;
    rig_send(rig, event);
}

static void key(Rig *rig, SDL_Scancode scancode) {
    rig_until(rig, listens(rig));
    rig_tap(rig, scancode);
}

static void pad(Rig *rig, SDL_GameControllerButton button) {
    rig_until(rig, listens(rig));
    rig_pad_tap(rig, button);
}

TEST(every_device_chooses_and_the_player_respawns_as_chosen) {
    Rig *rig =
        rig_start(state, (const char *[]){"--solo", "--size", "640x360", "--mode", "conquest",
                                          "--map", "random:20x12", "--bots", "8", "--bot-skill",
                                          "hard", "--set", "armour=1", "--set", "spawn-shield=0",
                                          "--set", "capture-time=600", NULL});
    rig_plug_pad(rig);
    key(rig, SDL_SCANCODE_S);
    key(rig, SDL_SCANCODE_D);
    assert_true(choice(rig)->other_vehicle && choice(rig)->place == DEPLOY_AT_BASE);

    pad(rig, SDL_CONTROLLER_BUTTON_DPAD_UP);
    pad(rig, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_true(!choice(rig)->other_vehicle && choice(rig)->place == DEPLOY_AT_FRONT);

    click(rig, place_button(rig, DEPLOY_AT_BASE));
    click(rig, place_button(rig, DEPLOY_AT_ZONE + 1)); // which is not held
    assert_int_equal(choice(rig)->place, DEPLOY_AT_BASE);

    touch(rig, place_button(rig, DEPLOY_AT_FRONT));
    touch(rig, rect_centre(deploy_panel_vehicle_card(true)));
    assert_int_equal(choice(rig)->place, DEPLOY_AT_FRONT);
    rig_until(rig, rig_is_playing(rig));
    assert_true(body_flies(rig_scene(rig)->vehicle.kind));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_device_chooses_and_the_player_respawns_as_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
