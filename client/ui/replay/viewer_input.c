#include "client/ui/replay/viewer_input.h"

#include "client/ui/replay/timeline.h"

enum { PAN_PX_PER_S = 1100, CLICK_SLACK_PX = 6 };

static const struct {
    SDL_Scancode key;
    Vec2 way;
} pan_keys[] = {{SDL_SCANCODE_W, {0, -1}},
                {SDL_SCANCODE_S, {0, 1}},
                {SDL_SCANCODE_A, {-1, 0}},
                {SDL_SCANCODE_D, {1, 0}}};

static ViewerOrder order_of_key(const SDL_KeyboardEvent *event) {
    static const struct {
        SDL_Scancode key;
        ViewerOrder order;
        bool repeats;
    } keys[] = {{SDL_SCANCODE_SPACE, VIEWER_PAUSE, false},
                {SDL_SCANCODE_COMMA, VIEWER_STEP_BACK, true},
                {SDL_SCANCODE_PERIOD, VIEWER_STEP_ON, true},
                {SDL_SCANCODE_LEFT, VIEWER_JUMP_BACK, true},
                {SDL_SCANCODE_RIGHT, VIEWER_JUMP_ON, true},
                {SDL_SCANCODE_PAGEUP, VIEWER_LAST_MARK, true},
                {SDL_SCANCODE_PAGEDOWN, VIEWER_NEXT_MARK, true},
                {SDL_SCANCODE_HOME, VIEWER_TO_START, false},
                {SDL_SCANCODE_END, VIEWER_TO_END, false},
                {SDL_SCANCODE_DOWN, VIEWER_SLOWER, false},
                {SDL_SCANCODE_UP, VIEWER_FASTER, false},
                {SDL_SCANCODE_Q, VIEWER_LAST_PLAYER, true},
                {SDL_SCANCODE_E, VIEWER_NEXT_PLAYER, true},
                {SDL_SCANCODE_F, VIEWER_ROAM, false},
                {SDL_SCANCODE_ESCAPE, VIEWER_LEAVE, false},
                {SDL_SCANCODE_AC_BACK, VIEWER_LEAVE, false}};
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        if (keys[i].key == event->keysym.scancode && (keys[i].repeats || !event->repeat)) {
            return keys[i].order;
        }
    }
    return VIEWER_NONE;
}

static void handle_key(Viewer *viewer, const SDL_KeyboardEvent *event) {
    const bool is_down = event->type == SDL_KEYDOWN;
    for (size_t i = 0; i < SDL_arraysize(pan_keys); i++) {
        if (pan_keys[i].key == event->keysym.scancode) {
            viewer->pan_keys = (viewer->pan_keys & ~(1U << i)) | (uint32_t)is_down << i;
        }
    }
    viewer_obey(viewer, is_down ? order_of_key(event) : VIEWER_NONE);
}

static ViewerOrder order_of_pad_button(uint8_t button) {
    static const ViewerOrder orders[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = VIEWER_PAUSE,
        [SDL_CONTROLLER_BUTTON_B] = VIEWER_LEAVE,
        [SDL_CONTROLLER_BUTTON_START] = VIEWER_LEAVE,
        [SDL_CONTROLLER_BUTTON_X] = VIEWER_ROAM,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = VIEWER_JUMP_BACK,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = VIEWER_JUMP_ON,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = VIEWER_SLOWER,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = VIEWER_FASTER,
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = VIEWER_LAST_PLAYER,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = VIEWER_NEXT_PLAYER,
        [SDL_CONTROLLER_BUTTON_LEFTSTICK] = VIEWER_LAST_MARK,
        [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = VIEWER_NEXT_MARK};
    return button < SDL_CONTROLLER_BUTTON_MAX ? orders[button] : VIEWER_NONE;
}

// False if it is not a pull on a trigger.
static bool handle_trigger(Viewer *viewer, const SDL_ControllerAxisEvent *event) {
    if (event->axis != SDL_CONTROLLER_AXIS_TRIGGERLEFT &&
        event->axis != SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        return false;
    }
    const uint32_t bit = 1U << event->axis;
    const bool was_held = (viewer->held_triggers & bit) != 0;
    const bool is_held = event->value > SDL_JOYSTICK_AXIS_MAX / (was_held ? 4 : 2);
    viewer->held_triggers = (viewer->held_triggers & ~bit) | (is_held ? bit : 0);
    if (is_held && !was_held) {
        viewer_obey(viewer, event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? VIEWER_STEP_BACK
                                                                           : VIEWER_STEP_ON);
    }
    return is_held;
}

static void press(Viewer *viewer) {
    const Vec2 at = viewer->gui->pointer;
    const TimelineHit hit = timeline_hit(viewer, at);
    viewer->dragged_from = at;
    if (hit.is_on_track) {
        viewer->dragging = DRAGGING_TIME;
        viewer_seek(viewer, timeline_time_at(viewer, at));
    } else if (hit.is_on_panel) {
        viewer_obey(viewer, hit.order);
    } else {
        viewer->dragging = DRAGGING_CAMERA;
        viewer_follow_at(viewer, at);
    }
}

static void drag(Viewer *viewer) {
    const Vec2 at = viewer->gui->pointer;
    const Vec2 moved = vec2_sub(viewer->dragged_from, at);
    if (viewer->dragging == DRAGGING_TIME) {
        viewer_seek(viewer, timeline_time_at(viewer, at));
    } else if (viewer->dragging == DRAGGING_CAMERA &&
               (viewer->followed == NO_INDEX || vec2_length(moved) > CLICK_SLACK_PX)) {
        viewer_pan(viewer, moved);
        viewer->dragged_from = at;
    }
}

void viewer_handle(Viewer *viewer, const SDL_Event *event) {
    controls_handle(&viewer->controls, &viewer->profile->settings.bindings, event);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(viewer, &event->key);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        gui_command_of(viewer->gui, event); // so that a held direction repeats
        viewer_obey(viewer, order_of_pad_button(event->cbutton.button));
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (!handle_trigger(viewer, &event->caxis)) {
            return;
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
        if (event->button.button == SDL_BUTTON_LEFT) {
            press(viewer);
        }
        break;
    case SDL_MOUSEBUTTONUP:
        viewer->dragging = DRAGGING_NOTHING;
        break;
    case SDL_MOUSEMOTION:
        drag(viewer);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0) {
            viewer_obey(viewer, event->wheel.y > 0 ? VIEWER_FASTER : VIEWER_SLOWER);
        }
        break;
    default:
        return;
    }
    viewer->last_input_us = viewer->gui->now_us;
}

void viewer_handle_held(Viewer *viewer, float frame_s) {
    const Command repeated = gui_repeat(viewer->gui);
    if (repeated == COMMAND_LEFT || repeated == COMMAND_RIGHT) {
        viewer_obey(viewer, repeated == COMMAND_LEFT ? VIEWER_JUMP_BACK : VIEWER_JUMP_ON);
        viewer->last_input_us = viewer->gui->now_us;
    }
    const float dead_zone =
        max_float((float)viewer->profile->settings.dead_zone_percent / 100, 0.3F);
    Vec2 way = vec2_length(viewer->gui->stick) > dead_zone ? viewer->gui->stick : (Vec2){0, 0};
    for (size_t i = 0; i < SDL_arraysize(pan_keys); i++) {
        way = vec2_along(way, pan_keys[i].way, (float)(viewer->pan_keys >> i & 1));
    }
    viewer_pan(viewer, vec2_scale(way, PAN_PX_PER_S * frame_s));
}

void viewer_release_all(Viewer *viewer) {
    controls_release_all(&viewer->controls);
    viewer->pan_keys = viewer->held_triggers = 0;
    viewer->dragging = DRAGGING_NOTHING;
}
