// lossy_link.h: two network namespaces with no way out, and a bad link for IP packets between them.
// Unlike --loss, it lies beneath the system's TCP.
#pragma once

#include "net/bad_link.h"

#define LINK_SERVER_IP "192.0.2.1"
#define LINK_CLIENT_IP "192.0.2.2"

// Moves the calling thread into a new namespace, with a device of this address. Needs root.
int lossy_link_enter(const char *ip);
// Carries packets between two such devices, on a thread of its own, until the program ends.
void lossy_link_start(int device, int other_device, LinkQuality quality);
