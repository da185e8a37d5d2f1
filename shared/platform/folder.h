// folder.h: where each system keeps a user's files, and making folders.
#pragma once

#include "platform/file.h"

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_STATE, FOLDER_PICTURES } Folder;

// Where the player's file of this name belongs. Neither it nor its folder need exist.
Path folder_user_file(Folder folder, const char *name);
// Where a server keeps its state: where its service manager says, or else among the user's files.
// False if there is no home.
bool folder_server_state(char out[PATH_BYTES]);
// NULL if there is none.
const char *folder_home(void);
bool folder_working(char out[PATH_BYTES]);

// Makes the folder and its parents, for their owner only. The error gives only the cause.
bool folder_create(const char *folder, Error *error);
// Makes the folders that lead to a file. The error names the folder and the cause.
bool folder_create_for(const char *file_path, Error *error);

// Calls `visit` with each regular file's name, in no order, until it returns false. Links are
// passed over, and a folder that cannot be read has no files.
void folder_list_files(const char *folder, bool (*visit)(const char *name, void *context),
                       void *context);
