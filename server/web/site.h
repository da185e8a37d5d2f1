// site.h: the page's files. They are read once, so a request never reaches the disk, and a running
// server keeps serving the client that matches it, whatever an upgrade does to the folder.
#pragma once

#include "platform/file.h"

enum { SITE_MAX_FILES = 256, SITE_MAX_BYTES = 64 << 20, SITE_NAME_BYTES = 128 };

typedef struct {
    char name[SITE_NAME_BYTES];
    const char *content_type;
    bool is_immutable;        // its name holds a hash of its content
    FileBytes plain, gzipped; // the second has no data if there is no such file
} SiteFile;

typedef struct {
    size_t count;
    SiteFile files[SITE_MAX_FILES];
} Site;

// An empty `root` is the page that was built or installed with this program. NULL, with the cause.
Site *site_load(const char *root, Error *error);
void site_destroy(Site *site);
// By a request's path, without its query. NULL if there is none.
const SiteFile *site_find(const Site *site, const char *path);
