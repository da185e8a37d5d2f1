// notices.h: short messages that appear over whatever is on screen, and go by themselves.
#pragma once

#include "client/ui/widgets/theme.h"

enum { MAX_NOTICES = 3 };

typedef enum { NOTICE_NEWS, NOTICE_PROBLEM } NoticeKind;

typedef struct {
    char text[640];
    NoticeKind kind;
    float left_s;
} Notice;

// Zeroed is none.
typedef struct {
    uint32_t count;
    Notice items[MAX_NOTICES];
} Notices;

// It stays for as long as it takes to read.
void notices_add(Notices *notices, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void notices_advance(Notices *notices, float frame_s);
void notices_draw(const Notices *notices, Canvas *canvas);
