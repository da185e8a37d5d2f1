// stored.h: reading and editing a server's database behind its back.
#pragma once

#include <sqlite3.h>

#include "platform/file.h"
#include "tests/host/rig.h"

FileBytes read_all(const char *path);
// Runs `sql` on the folder's database, and leaves it open.
sqlite3 *open_database(const TestPath *folder, const char *sql);
// `table` may go on with a WHERE.
int64_t count_rows(const TestPath *file, const char *table);
TestPath folder_with_schema_1(void);

void crash(Rig *rig);
void expect_play_to_go_on(Rig *rig, const Player *player);
