// Uniscribe shapes each script, and takes what Segoe UI lacks from Windows's other fonts.
#include "platform/system_text.h"

#include "platform/windows/win32.h"

#include <stdlib.h>
#include <usp10.h>

// Letters are drawn this many times as large and scaled down, since GDI's own smoothing bends small
// ones to the pixel grid, which would make widths jump as the window grows.
enum { OVERSAMPLING = 3 };

typedef struct {
    HDC context;
    HFONT font;
    HGDIOBJ former_font;
    wchar_t *text;
    SCRIPT_STRING_ANALYSIS glyphs; // NULL if there are none
} Shaped;

static Shaped shape(HDC context, const SystemText *run) {
    const LOGFONTW wanted = {.lfHeight = -run->size_px * OVERSAMPLING,
                             .lfWeight = run->bold ? FW_BOLD : FW_NORMAL,
                             .lfCharSet = DEFAULT_CHARSET,
                             .lfOutPrecision = OUT_TT_ONLY_PRECIS,
                             .lfQuality = ANTIALIASED_QUALITY,
                             .lfPitchAndFamily = VARIABLE_PITCH | FF_SWISS,
                             .lfFaceName = L"Segoe UI"};
    Shaped shaped = {context, CreateFontIndirectW(&wanted), .text = win32_widen(run->text)};
    shaped.former_font = SelectObject(context, shaped.font);
    const int length = (int)wcslen(shaped.text);
    const DWORD flags = SSA_GLYPHS | SSA_FALLBACK | SSA_LINK | (run->right_to_left ? SSA_RTL : 0);
    if (length == 0 ||
        FAILED(ScriptStringAnalyse(context, shaped.text, length, 2 * length + 16, -1, flags, 0,
                                   NULL, NULL, NULL, NULL, NULL, &shaped.glyphs))) {
        shaped.glyphs = NULL;
    }
    return shaped;
}

static void release(Shaped *shaped) {
    if (shaped->glyphs != NULL) {
        ScriptStringFree(&shaped->glyphs);
    }
    SelectObject(shaped->context, shaped->former_font);
    DeleteObject(shaped->font);
    free(shaped->text);
}

int32_t system_text_width(const SystemText *run) {
    HDC context = CreateCompatibleDC(NULL);
    Shaped shaped = shape(context, run);
    const SIZE *size = shaped.glyphs != NULL ? ScriptString_pSize(shaped.glyphs) : NULL;
    const int32_t width = size != NULL ? (size->cx + OVERSAMPLING / 2) / OVERSAMPLING : 0;
    release(&shaped);
    DeleteDC(context);
    return width;
}

static void paint_run(HDC context, const SystemText *run) {
    Shaped shaped = shape(context, run);
    TEXTMETRICW metrics;
    if (shaped.glyphs != NULL && GetTextMetricsW(context, &metrics)) {
        ScriptStringOut(shaped.glyphs, run->x * OVERSAMPLING,
                        run->baseline * OVERSAMPLING - metrics.tmAscent, 0, NULL, 0, 0, FALSE);
    }
    release(&shaped);
}

// `large` is white on black.
static void scale_down(const RGBQUAD *large, uint32_t *pixels, int32_t width, int32_t height) {
    const int32_t large_width = width * OVERSAMPLING;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const RGBQUAD *corner = &large[(y * large_width + x) * OVERSAMPLING];
            uint32_t sum = 0;
            for (int32_t i = 0; i < OVERSAMPLING * OVERSAMPLING; i++) {
                sum += corner[i / OVERSAMPLING * large_width + i % OVERSAMPLING].rgbGreen;
            }
            pixels[y * width + x] = sum / (OVERSAMPLING * OVERSAMPLING) << 24 | 0xFFFFFF;
        }
    }
}

void system_text_paint(const SystemText *runs, size_t count, uint32_t *pixels, int32_t width,
                       int32_t height) {
    const BITMAPINFO format = {.bmiHeader = {.biSize = sizeof format.bmiHeader,
                                             .biWidth = width * OVERSAMPLING,
                                             .biHeight = -height * OVERSAMPLING, // top row first
                                             .biPlanes = 1,
                                             .biBitCount = 32}};
    void *large = NULL;
    HBITMAP bitmap = CreateDIBSection(NULL, &format, DIB_RGB_COLORS, &large, NULL, 0);
    if (bitmap == NULL) {
        return;
    }
    HDC context = CreateCompatibleDC(NULL);
    SelectObject(context, bitmap);
    SetTextColor(context, RGB(255, 255, 255));
    SetBkMode(context, TRANSPARENT);
    for (size_t i = 0; i < count; i++) {
        paint_run(context, &runs[i]);
    }
    GdiFlush();
    scale_down(large, pixels, width, height);
    DeleteDC(context);
    DeleteObject(bitmap);
}
