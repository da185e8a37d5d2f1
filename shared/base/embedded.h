// embedded.h: files compiled into a program by CMake's sortie_embed.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;     // without its folder
    const uint8_t *bytes; // followed by a NUL
    size_t size;
} EmbeddedFile;

typedef struct {
    const EmbeddedFile *files;
    size_t count;
} EmbeddedFiles;
