#include "client/ui/widgets/theme.h"

#include "base/text.h"

void theme_card(Canvas *canvas, Rect rect) {
    canvas_panel_shadow(canvas, rect, 28, color_fade(COLOR_BLACK, 0.45F));
    canvas_panel(canvas, rect, 14, color_fade(THEME_PANEL, 0.97F));
    canvas_panel_outline(canvas, rect, 14, 1, color_fade(COLOR_WHITE, 0.12F));
}

void theme_plate(Canvas *canvas, Rect rect) {
    canvas_panel(canvas, rect, THEME_RADIUS, color_fade(THEME_NIGHT, 0.76F));
}

void theme_bar(Canvas *canvas, Rect rect, float share, Color color) {
    const Vec2 size = rect_size(rect);
    canvas_panel(canvas, rect, size.y, color_fade(COLOR_WHITE, 0.16F));
    if (share > 0) {
        rect.max.x = rect.min.x + max_float(size.x * min_float(share, 1), size.y);
        canvas_panel(canvas, rect, size.y, color);
    }
}

static TextStyle keycap_style(void) {
    return style_bold(14, THEME_NIGHT, ALIGN_CENTRE);
}

float theme_keycap_width(Canvas *canvas, const char *label) {
    return max_float(canvas_text_width(canvas, keycap_style(), label) + 14, 24);
}

float theme_keycap(Canvas *canvas, Vec2 left, const char *label) {
    const float width = theme_keycap_width(canvas, label);
    canvas_panel(canvas, rect_at(left.x, left.y - 10, width, 23), 5, THEME_FAINT);
    const Rect cap = rect_at(left.x, left.y - 12, width, 22);
    canvas_panel(canvas, cap, 5, color_hex(0xDDE3EE));
    canvas_text(canvas, rect_centre(cap), keycap_style(), label);
    return width;
}

Color theme_ping_color(float ping_ms) {
    if (ping_ms < 80) {
        return THEME_GOOD;
    }
    return ping_ms < 180 ? THEME_ACCENT : THEME_DANGER;
}

MapTitle theme_map_title(const char *name) {
    MapTitle title;
    text_copy(title.text, sizeof title.text, name);
    if (name[0] >= 'a' && name[0] <= 'z') {
        title.text[0] = (char)(name[0] - 'a' + 'A');
    }
    return title;
}
