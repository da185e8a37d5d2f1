#include "client/ui/input/controls.h"
#include "tests/support/test.h"

typedef struct {
    Controls controls;
    Bindings bindings;
    Arena arena;
    Vehicle vehicle;
    Vec2 pointer;
    bool pointer_steering;
} Desk;

static const Rect screen = {{0, 0}, {1280, 720}};

static Desk desk_for(Mode mode) {
    return (Desk){.bindings = bindings_default(),
                  .arena = {.mode = mode,
                            .traits = &mode_specs[mode],
                            .rules = rules_preset(DIFFICULTY_NORMAL),
                            .weapons = {[BODY_PLANE] = ALL_WEAPONS & ~WEAPON_BIT(WEAPON_CANNON),
                                        [BODY_PLAYER_TANK] = ALL_WEAPONS}},
                  .vehicle = {.position = {500, 500}, .kind = mode_specs[mode].vehicle}};
}

static void send(Desk *desk, SDL_Event event) {
    controls_handle(&desk->controls, &desk->bindings, &event);
}

static void key(Desk *desk, SDL_Scancode scancode, bool down) {
    send(desk,
         (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = scancode}});
}

static void tilt(Desk *desk, SDL_GameControllerAxis axis, float amount) {
    send(desk, (SDL_Event){.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                     .axis = (Uint8)axis,
                                     .value = (Sint16)(amount * SDL_JOYSTICK_AXIS_MAX)}});
}

static void point(Desk *desk, Vec2 world) {
    desk->pointer = world;
    send(desk, (SDL_Event){.type = SDL_MOUSEMOTION});
}

static void finger(Desk *desk, Uint32 type, SDL_FingerID id, Vec2 at) {
    controls_handle_finger(&desk->controls, &(SDL_TouchFingerEvent){.type = type, .fingerId = id},
                           at, screen, controls_usable(&desk->arena, desk->vehicle.kind));
}

static Input sample(Desk *desk) {
    return controls_sample(&desk->controls,
                           &(ControlContext){&desk->arena, &desk->vehicle, desk->pointer, 0.2F,
                                             desk->pointer_steering});
}

static float aim_deg(Input input) {
    require(input.buttons & BUTTON_AIMING);
    return angle_unpack(input.aim, AIM_BITS) / RAD_PER_DEG;
}

TEST(keys_go_by_position_so_that_azerty_works) {
    Desk desk = desk_for(MODE_COOP);
    send(&desk, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_W, SDLK_z}}});
    assert_int_equal(sample(&desk).stick_y, -STICK_MAX);
}

TEST(a_tap_between_ticks_counts_exactly_once) {
    Desk desk = desk_for(MODE_DEATHMATCH);
    key(&desk, SDL_SCANCODE_E, true);
    key(&desk, SDL_SCANCODE_E, false);
    key(&desk, SDL_SCANCODE_D, true);
    key(&desk, SDL_SCANCODE_D, false);
    tilt(&desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    tilt(&desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    const Input first = sample(&desk);
    assert_int_equal(first.buttons, BUTTON_MISSILE | BUTTON_CANNON);
    assert_int_equal(first.stick_x, STICK_MAX);
    const Input second = sample(&desk);
    assert_int_equal(second.buttons, 0);
    assert_int_equal(second.stick_x, 0);
}

TEST(an_action_lasts_while_either_of_its_bindings_is_held) {
    Desk desk = desk_for(MODE_COOP);
    key(&desk, SDL_SCANCODE_SPACE, true);
    send(&desk, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    sample(&desk);
    key(&desk, SDL_SCANCODE_SPACE, false);
    assert_true(sample(&desk).buttons & BUTTON_GUN);
}

TEST(a_released_key_stays_released_through_its_repeats) {
    Desk desk = desk_for(MODE_COOP);
    key(&desk, SDL_SCANCODE_A, true);
    controls_release_all(&desk.controls);
    send(&desk,
         (SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_A}});
    assert_int_equal(sample(&desk).stick_x, 0);
}

TEST(a_stick_rests_in_its_dead_zone_and_keeps_its_whole_range) {
    Desk desk = desk_for(MODE_COOP);
    tilt(&desk, SDL_CONTROLLER_AXIS_LEFTX, 0.19F);
    assert_int_equal(sample(&desk).stick_x, 0);
    tilt(&desk, SDL_CONTROLLER_AXIS_LEFTX, 0.6F);
    assert_near(sample(&desk).stick_x, STICK_MAX / 2.0, 1);
    tilt(&desk, SDL_CONTROLLER_AXIS_LEFTX, -1);
    assert_int_equal(sample(&desk).stick_x, -STICK_MAX);
}

TEST(the_device_used_last_aims) {
    Desk desk = desk_for(MODE_COOP);
    assert_false(sample(&desk).buttons & BUTTON_AIMING);
    point(&desk, (Vec2){600, 600});
    assert_near(aim_deg(sample(&desk)), 45, 0.2);
    key(&desk, SDL_SCANCODE_UP, true);
    assert_near(aim_deg(sample(&desk)), -90, 0.2);
    key(&desk, SDL_SCANCODE_UP, false);
    assert_false(sample(&desk).buttons & BUTTON_AIMING);
    tilt(&desk, SDL_CONTROLLER_AXIS_RIGHTY, 1);
    assert_near(aim_deg(sample(&desk)), 90, 0.2);
}

TEST(a_turret_stops_where_the_arrow_key_was_let_go) {
    Desk desk = desk_for(MODE_DEATHMATCH);
    key(&desk, SDL_SCANCODE_DOWN, true);
    sample(&desk);
    desk.vehicle.aim_rad = 30 * RAD_PER_DEG;
    key(&desk, SDL_SCANCODE_DOWN, false);
    assert_near(aim_deg(sample(&desk)), 30, 0.2);
}

TEST(up_jumps_in_side_view_but_a_slightly_raised_stick_does_not) {
    Desk desk = desk_for(MODE_DEATHMATCH);
    desk.arena.map.side_view = true;
    tilt(&desk, SDL_CONTROLLER_AXIS_LEFTX, 0.9F);
    tilt(&desk, SDL_CONTROLLER_AXIS_LEFTY, -0.4F);
    assert_false(sample(&desk).buttons & BUTTON_JUMP);
    tilt(&desk, SDL_CONTROLLER_AXIS_LEFTY, 0);
    key(&desk, SDL_SCANCODE_W, true);
    assert_true(sample(&desk).buttons & BUTTON_JUMP);
}

TEST(pointer_steering_is_opt_in_and_ends_with_the_remainder) {
    Desk desk = desk_for(MODE_COOP);
    point(&desk, (Vec2){900, 500});
    assert_int_equal(sample(&desk).stick_x, 0);
    desk.pointer_steering = true;
    assert_int_equal(sample(&desk).stick_x, STICK_MAX);
    point(&desk, (Vec2){500 + desk.arena.rules.plane_speed * TICK_S / 2, 500});
    assert_near(sample(&desk).stick_x, STICK_MAX / 2.0, 1);
}

TEST(two_thumbs_move_aim_and_fire) {
    Desk desk = desk_for(MODE_DEATHMATCH);
    finger(&desk, SDL_FINGERDOWN, 1, (Vec2){300, 500});
    finger(&desk, SDL_FINGERDOWN, 2, (Vec2){900, 500});
    finger(&desk, SDL_FINGERMOTION, 1, (Vec2){100, 500});
    finger(&desk, SDL_FINGERMOTION, 2, (Vec2){900, 400});
    finger(&desk, SDL_FINGERDOWN, 3, touch_button(screen, 0).centre);
    const Input input = sample(&desk);
    assert_int_equal(input.stick_x, -STICK_MAX);
    assert_near(aim_deg(input), -90, 0.2);
    assert_int_equal(input.buttons & BUTTONS_FIRE, BUTTON_GUN | BUTTON_CANNON);
    for (SDL_FingerID id = 1; id <= 3; id++) {
        finger(&desk, SDL_FINGERUP, id, (Vec2){0, 0});
    }
    const Input after = sample(&desk);
    assert_int_equal(after.stick_x, 0);
    assert_int_equal(after.buttons & BUTTONS_FIRE, 0);
}

static Vec2 touch_centre(Action action) {
    uint32_t i = 0;
    while (touch_button(screen, i).action != action) {
        i++;
    }
    return touch_button(screen, i).centre;
}

TEST(a_thumb_on_the_missile_button_locks_and_aims_and_another_button_dodges) {
    Desk desk = desk_for(MODE_COOP);
    finger(&desk, SDL_FINGERDOWN, 1, touch_centre(ACTION_MISSILE));
    finger(&desk, SDL_FINGERMOTION, 1, vec2_add(touch_centre(ACTION_MISSILE), (Vec2){0, -80}));
    finger(&desk, SDL_FINGERDOWN, 2, touch_centre(ACTION_DODGE));
    const Input input = sample(&desk);
    assert_int_equal(input.buttons, BUTTON_MISSILE | BUTTON_DODGE | BUTTON_AIMING);
    assert_near(aim_deg(input), -90, 0.2);
}

static bool dodges_by(Desk *desk, SDL_GameControllerButton button) {
    send(desk, (SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = (Uint8)button}});
    send(desk, (SDL_Event){.cbutton = {.type = SDL_CONTROLLERBUTTONUP, .button = (Uint8)button}});
    return (sample(desk).buttons & BUTTON_DODGE) != 0;
}

TEST(a_key_or_the_stick_dodges_and_so_does_jump_where_nothing_jumps) {
    Desk desk = desk_for(MODE_DEATHMATCH);
    key(&desk, SDL_SCANCODE_Q, true);
    key(&desk, SDL_SCANCODE_Q, false);
    assert_int_equal(sample(&desk).buttons, BUTTON_DODGE);
    assert_true(dodges_by(&desk, SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
    desk.arena.map.side_view = true;
    assert_false(dodges_by(&desk, SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
    assert_true(dodges_by(&desk, SDL_CONTROLLER_BUTTON_LEFTSTICK));
}

TEST(rebinding_a_key_takes_it_from_its_old_action) {
    Desk desk = desk_for(MODE_COOP);
    bindings_assign(&desk.bindings, ACTION_GUN, 0, (Binding){SOURCE_KEY, SDL_SCANCODE_D});
    key(&desk, SDL_SCANCODE_D, true);
    const Input input = sample(&desk);
    assert_int_equal(input.buttons, BUTTON_GUN);
    assert_int_equal(input.stick_x, 0);
}

TEST(every_action_but_the_function_keys_starts_with_a_gamepad_binding) {
    const Bindings bindings = bindings_default();
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const bool on_keyboard = bindings.slots[action][DEVICE_KEYBOARD][0].source != SOURCE_NONE;
        const bool on_pad = bindings.slots[action][DEVICE_GAMEPAD][0].source != SOURCE_NONE;
        assert_int_equal(on_keyboard, action != ACTION_JUMP);
        // The pad has no button left for a vote against, which silence is too.
        assert_int_equal(on_pad, action < ACTION_NET_GRAPH && action != ACTION_NO);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_go_by_position_so_that_azerty_works),
        cmocka_unit_test(a_tap_between_ticks_counts_exactly_once),
        cmocka_unit_test(an_action_lasts_while_either_of_its_bindings_is_held),
        cmocka_unit_test(a_released_key_stays_released_through_its_repeats),
        cmocka_unit_test(a_stick_rests_in_its_dead_zone_and_keeps_its_whole_range),
        cmocka_unit_test(the_device_used_last_aims),
        cmocka_unit_test(a_turret_stops_where_the_arrow_key_was_let_go),
        cmocka_unit_test(up_jumps_in_side_view_but_a_slightly_raised_stick_does_not),
        cmocka_unit_test(pointer_steering_is_opt_in_and_ends_with_the_remainder),
        cmocka_unit_test(two_thumbs_move_aim_and_fire),
        cmocka_unit_test(a_thumb_on_the_missile_button_locks_and_aims_and_another_button_dodges),
        cmocka_unit_test(a_key_or_the_stick_dodges_and_so_does_jump_where_nothing_jumps),
        cmocka_unit_test(rebinding_a_key_takes_it_from_its_old_action),
        cmocka_unit_test(every_action_but_the_function_keys_starts_with_a_gamepad_binding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
