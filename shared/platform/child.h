// platform.h: all that the client needs from the system beyond C and SDL. A port to another system
// replaces posix.c.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

enum { PATH_BYTES = 1024 };

typedef struct {
    char text[PATH_BYTES];
} Path;

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_STATE, FOLDER_PICTURES } Folder;

// Call once, first.
void platform_start(void);
// The login name; may be empty.
const char *platform_user_name(void);

// Where our file of this name belongs. Neither it nor its folder need exist.
Path platform_path(Folder folder, const char *name);
bool platform_file_exists(const char *path);
// Not a folder, a device or a pipe.
bool platform_is_ordinary_file(const char *path);
// Makes the folders that lead to a file.
bool platform_make_folders(const char *path, Error *error);

typedef enum {
    SAVE_REPLACE,
    SAVE_IF_ABSENT // a file that is already there stays, and that counts as success
} SaveMode;

// The file appears whole or not at all, and only its owner can read it.
bool platform_save(const char *path, SaveMode mode, void (*write)(FILE *file, const void *context),
                   const void *context, Error *error);

bool platform_udp_port_is_free(uint16_t port);

typedef struct Child Child;
typedef enum { CHILD_STDOUT, CHILD_STDERR, CHILD_STREAM_COUNT } ChildStream;
enum { CHILD_LINE_BYTES = 2048 };

// Runs arguments[0] from beside our own executable, else from PATH. The list ends with NULL.
// `variable` is NAME=VALUE for its environment, or NULL.
Child *child_start(const char *const *arguments, const char *variable, Error *error);
// Never blocks. False if no whole line is waiting.
bool child_read_line(Child *child, ChildStream stream, char line[CHILD_LINE_BYTES]);
// Never blocks. False if the child is gone or is not reading.
bool child_write_line(Child *child, const char *line);
// Never blocks. Death by a signal gives 128 plus its number.
bool child_has_ended(Child *child, int *exit_code);
// Closes its stdin and waits for it to end; one that lingers is killed. Safe on NULL.
void child_stop(Child *child);
