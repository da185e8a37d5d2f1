#include "platform/system_text.h"

#include "platform/page.h"

int32_t system_text_width(const SystemText *run) {
    return page_text_width(run->text, run->size_px, run->bold, run->right_to_left);
}

void system_text_paint(const SystemText *runs, size_t count, uint32_t *pixels, int32_t width,
                       int32_t height) {
    page_begin_picture(width, height);
    for (const SystemText *run = runs; run < runs + count; run++) {
        page_paint_text(run->text, run->size_px, run->bold, run->right_to_left, run->x,
                        run->baseline);
    }
    page_read_picture(pixels, width, height);
}
