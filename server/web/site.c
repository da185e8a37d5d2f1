#include "server/web/site.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/folder.h"
#include "platform/program.h"

#define INDEX "index.html"
#define HOW_TO_BUILD "run scripts/build-web in Sortie's source, which leaves it in build/web"

enum { SHORTEST_HASH = 8, FILE_PATH_BYTES = 4096 };

static const struct {
    const char *ending, *content_type;
} types[] = {
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".data", "application/octet-stream"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".otf", "font/otf"},
    {".ttf", "font/ttf"},
    {".woff2", "font/woff2"},
};

// Of NAME.HASH.ENDING or NAME-HASH.ENDING; NULL for any other name.
static const char *type_of_hashed_name(const char *name) {
    const char *ending = strrchr(name, '.');
    if (ending == NULL || name[0] == '.' || strlen(name) >= SITE_NAME_BYTES ||
        strpbrk(name, "/: ") != NULL) {
        return NULL;
    }
    const char *hash = ending;
    while (hash > name && strchr("0123456789abcdef", hash[-1]) != NULL) {
        hash--;
    }
    if (ending - hash < SHORTEST_HASH || hash == name || strchr(".-", hash[-1]) == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(ending, types[i].ending) == 0) {
            return types[i].content_type;
        }
    }
    return NULL;
}

static size_t index_of(const Site *site, const char *name) {
    size_t index = 0;
    while (index < site->count && strcmp(site->files[index].name, name) != 0) {
        index++;
    }
    return index;
}

const SiteFile *site_find(const Site *site, const char *path) {
    if (path[0] != '/') {
        return NULL;
    }
    const size_t index = index_of(site, path[1] == '\0' ? INDEX : path + 1);
    return index < site->count ? &site->files[index] : NULL;
}

typedef struct {
    const char *folder;
    Site *site;
    size_t bytes;
    bool has_failed;
    Error *error;
} Loader;

static bool load_file(Loader *loader, const char *folder, const char *file_name) {
    char name[SITE_NAME_BYTES + sizeof ".gz"];
    text_copy(name, sizeof name, file_name);
    char *ending = strrchr(name, '.');
    const bool is_gzipped = ending != NULL && strcmp(ending, ".gz") == 0;
    if (is_gzipped) {
        *ending = '\0';
    }
    const bool is_index = strcmp(name, INDEX) == 0;
    const char *type = is_index ? "text/html; charset=utf-8" : type_of_hashed_name(name);
    if (type == NULL) {
        return true;
    }
    Site *site = loader->site;
    const size_t index = index_of(site, name);
    if (index == SITE_MAX_FILES) {
        return error_set(loader->error, "the page in %s has more than %d files", folder,
                         SITE_MAX_FILES);
    }
    site->count += index == site->count;
    SiteFile *file = &site->files[index];
    text_copy(file->name, sizeof file->name, name);
    file->content_type = type;
    file->is_immutable = !is_index;
    FileBytes *bytes = is_gzipped ? &file->gzipped : &file->plain;
    char path[FILE_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, file_name);
    if (!file_read(path, SITE_MAX_BYTES, bytes, loader->error)) {
        return false;
    }
    loader->bytes += bytes->size;
    return loader->bytes <= SITE_MAX_BYTES ||
           error_set(loader->error, "the page in %s is larger than %d MiB", folder,
                     SITE_MAX_BYTES >> 20);
}

// Links are passed over, since one could lead out of the folder.
static bool take_file(const char *name, void *context) {
    Loader *loader = context;
    loader->has_failed = !load_file(loader, loader->folder, name);
    return !loader->has_failed;
}

// A folder that was copied or built only in part would give a page that never starts.
static bool check_whole(const Site *site, const char *root, Error *error) {
    for (size_t i = 0; i < site->count; i++) {
        if (site->files[i].plain.data == NULL) {
            return error_set(error, "the page in %s lacks %s; " HOW_TO_BUILD, root,
                             site->files[i].name);
        }
    }
    const SiteFile *index = site_find(site, "/");
    if (index == NULL) {
        return error_set(error, "there is no browser client in %s; " HOW_TO_BUILD, root);
    }
    for (const char *at = index->plain.data; *at != '\0'; at += *at == '"') {
        const size_t length = strcspn(at, "\"");
        char quoted[SITE_NAME_BYTES + 1];
        snprintf(quoted, sizeof quoted, "%.*s", (int)length, at);
        if (type_of_hashed_name(quoted) != NULL && index_of(site, quoted) == site->count) {
            return error_set(error, "the page in %s lacks %s; " HOW_TO_BUILD, root, quoted);
        }
        at += length;
    }
    return true;
}

static bool find_own_root(char root[FILE_PATH_BYTES], Error *error) {
    // Built; installed; in the Windows zip.
    static const char *const places[] = {"../web", "../share/sortie/web", "web"};
    char folder[FILE_PATH_BYTES / 2];
    for (size_t i = 0; i < COUNT_OF(places) && program_folder(folder, sizeof folder); i++) {
        snprintf(root, FILE_PATH_BYTES, "%s/%s/" INDEX, folder, places[i]);
        if (file_exists(root)) {
            *strrchr(root, '/') = '\0';
            return true;
        }
    }
    return error_set(error, "the browser client is not built; " HOW_TO_BUILD
                            ", or name its folder with --web-root");
}

Site *site_load(const char *root, Error *error) {
    char own_root[FILE_PATH_BYTES];
    if (root[0] == '\0' && !find_own_root(own_root, error)) {
        return NULL;
    }
    root = root[0] != '\0' ? root : own_root;
    char index[FILE_PATH_BYTES + sizeof INDEX];
    snprintf(index, sizeof index, "%s/" INDEX, root);
    FileStatus status;
    if (!file_status(index, &status, error)) {
        const Error cause = *error;
        error_set(error, "there is no browser client in %s (%s); " HOW_TO_BUILD, root,
                  cause.message);
        return NULL;
    }
    Loader loader = {.folder = root, .site = memory_alloc(1, sizeof(Site)), .error = error};
    folder_list_files(root, take_file, &loader);
    if (loader.has_failed || !check_whole(loader.site, root, error)) {
        site_destroy(loader.site);
        return NULL;
    }
    return loader.site;
}

void site_destroy(Site *site) {
    for (size_t i = 0; i < site->count; i++) {
        free(site->files[i].plain.data);
        free(site->files[i].gzipped.data);
    }
    free(site);
}
