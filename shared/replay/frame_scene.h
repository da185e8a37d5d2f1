// frame_scene.h: between a replay's frames and the scenes that the renderer and the HUD draw.
#pragma once

#include "replay/frame.h"

// What a player sees, as a frame. Seats, events and chat are left to the caller.
void frame_from_scene(ReplayFrame *frame, const Scene *scene);

// From a server's replay: as `followed` would see it, or with NO_INDEX as a spectator at `focus`.
// `focus` follows them, and stays where they fell.
void frame_scene_of_world(const ReplayFrame *frame, const Arena *arena, PlayerSlot followed,
                          Vec2 *focus, Scene *scene);
// From a player's replay.
void frame_scene_of_player(const ReplayFrame *frame, Scene *scene);

// The next player after `slot` for a `step` of 1, or the one before for -1, round and round.
// NO_INDEX if there is none.
PlayerSlot frame_next_pilot(const ReplayFrame *frame, PlayerSlot slot, int32_t step);
// Best first, with spectators last.
void frame_rank_seats(ReplayFrame *frame);
