#include "client/ui/widgets/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { CHARACTERS_READ_PER_S = 18, MAX_TEXT_WIDTH = 680, PADDING = 16 };

static void drop(Notices *notices, uint32_t index) {
    notices->count--;
    memmove(&notices->items[index], &notices->items[index + 1],
            (notices->count - index) * sizeof notices->items[0]);
}

void notices_add(Notices *notices, NoticeKind kind, const char *format, ...) {
    if (notices->count == MAX_NOTICES) {
        drop(notices, 0);
    }
    Notice *notice = &notices->items[notices->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
    text_mask_controls(notice->text);
    notice->kind = kind;
    notice->left_s = 2 + (float)strlen(notice->text) / CHARACTERS_READ_PER_S;
}

void notices_advance(Notices *notices, float frame_s) {
    for (uint32_t i = notices->count; i-- > 0;) {
        notices->items[i].left_s -= frame_s;
        if (notices->items[i].left_s <= 0) {
            drop(notices, i);
        }
    }
}

void notices_draw(const Notices *notices, Canvas *canvas) {
    float bottom = CANVAS_HEIGHT - 14;
    for (uint32_t i = notices->count; i-- > 0;) {
        const Notice *notice = &notices->items[i];
        const TextStyle style =
            style_within(style_plain(17, THEME_INK, ALIGN_LEFT), MAX_TEXT_WIDTH);
        const float height = canvas_paragraph_height(canvas, style, notice->text) + PADDING;
        const float width = canvas_text_width(canvas, style, notice->text) + 2 * PADDING + 8;
        const Rect card = rect_at((CANVAS_WIDTH - width) / 2, bottom - height, width, height);
        canvas_set_opacity(canvas, min_float(notice->left_s * 3, 1));
        canvas_panel(canvas, card, THEME_RADIUS, THEME_PANEL);
        canvas_panel_outline(canvas, card, THEME_RADIUS, 1.5F,
                             notice->kind == NOTICE_PROBLEM ? THEME_DANGER : THEME_GOOD);
        const float first_line = card.min.y + (PADDING + text_line_height(style)) / 2;
        canvas_paragraph(canvas, (Vec2){card.min.x + PADDING, first_line}, style, notice->text);
        bottom -= height + 6;
    }
    canvas_set_opacity(canvas, 1);
}
