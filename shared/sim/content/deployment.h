// deployment.h: what a player asks to respawn as, and where, in a mode that offers the choice.
#pragma once

#include <stdint.h>

enum {
    DEPLOY_AT_FRONT, // the game picks a held zone near the fighting
    DEPLOY_AT_BASE,
    DEPLOY_AT_ZONE, // and on, by the zone's index
    DEPLOY_PLACE_MAX = 31
};

// Zeroed is the mode's usual vehicle, at the front.
typedef struct {
    uint8_t other_vehicle; // 1 for the mode's `other_vehicle`
    uint8_t place;
} Deployment;
