// internet_list.h: a directory's list, kept fresh by a thread of its own.
#pragma once

#include "client/ui/session/server_list.h"
#include "directory/message.h"

typedef struct InternetList InternetList;

InternetList *internet_list_start(const Endpoint *directory, Error *error);
// Safe on NULL.
void internet_list_stop(InternetList *internet);
// Adds at most DIRECTORY_PLACES rows, and says how the fetching goes.
void internet_list_append(InternetList *internet, ServerList *list);
