#include "client/ui/gfx/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "client/ui/gfx/bidi.h"
#include "client/ui/gfx/sheet.h"

enum { OPEN_FACES = 24, WIDTH_SLOTS = 8192, RUN_MAX_BYTES = 512, ZERO_WIDTH_JOINER = 0x200D };

#define PREFERRED_FAMILIES "Inter,Noto Sans,DejaVu Sans,sans\\-serif"
// Menus are laid out for a font in which the sample is this many times as wide as its size. A
// wider font is set smaller.
#define SAMPLE_TEXT "Sphinx of black quartz, judge my vow"
#define SAMPLE_WIDTH 18.0F

// Scripts whose letters must be joined or reordered, by their ISO 15924 names.
typedef struct {
    int32_t first, last;
    char name[5];
} Script;

static const Script plain_script = {0, 0, "Latn"};
static const Script shaped_scripts[] = {
    {0x0590, 0x05FF, "Hebr"}, {0x0600, 0x065F, "Arab"}, {0x066E, 0x06EF, "Arab"},
    {0x06FA, 0x06FF, "Arab"}, {0x0700, 0x074F, "Syrc"}, {0x0750, 0x077F, "Arab"},
    {0x0780, 0x07BF, "Thaa"}, {0x07C0, 0x07FF, "Nkoo"}, {0x0900, 0x097F, "Deva"},
    {0x0980, 0x09FF, "Beng"}, {0x0A00, 0x0A7F, "Guru"}, {0x0A80, 0x0AFF, "Gujr"},
    {0x0B00, 0x0B7F, "Orya"}, {0x0B80, 0x0BFF, "Taml"}, {0x0C00, 0x0C7F, "Telu"},
    {0x0C80, 0x0CFF, "Knda"}, {0x0D00, 0x0D7F, "Mlym"}, {0x0D80, 0x0DFF, "Sinh"},
    {0x0E00, 0x0E7F, "Thai"}, {0x0E80, 0x0EFF, "Laoo"}, {0x0F00, 0x0FFF, "Tibt"},
    {0x1000, 0x109F, "Mymr"}, {0x1780, 0x17FF, "Khmr"}, {0xFB50, 0xFDFF, "Arab"},
    {0xFE70, 0xFEFC, "Arab"}};

typedef struct {
    const FcPattern *face;
    TTF_Font *font;
    int32_t size_px;
    uint64_t last_use;
} OpenFace;

typedef struct {
    uint64_t key;
    int32_t width_px;
} KnownWidth;

struct Fonts {
    FcConfig *config;
    FcFontSet *fallbacks[2]; // regular and bold, best first
    float size_factor;
    uint64_t uses;
    OpenFace open[OPEN_FACES];
    KnownWidth widths[WIDTH_SLOTS];
};

// Characters in a row that share a font, a script and a direction.
typedef struct {
    size_t from, to;
    const FcPattern *face;
    const Script *script;
    bool right_to_left;
} Run;

// A run, ready for SDL_ttf.
typedef struct {
    TTF_Font *font;                    // NULL if its file cannot be read
    char text[3 * RUN_MAX_BYTES + 16]; // a bad byte becomes three
} RunText;

static TTF_Font *open_face(Fonts *fonts, const FcPattern *face, int32_t size_px) {
    OpenFace *oldest = &fonts->open[0];
    for (size_t i = 0; i < OPEN_FACES; i++) {
        OpenFace *open = &fonts->open[i];
        if (open->face == face && open->size_px == size_px) {
            open->last_use = ++fonts->uses;
            return open->font;
        }
        oldest = open->last_use < oldest->last_use ? open : oldest;
    }
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetString(face, FC_FILE, 0, &path);
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    if (oldest->font != NULL) {
        TTF_CloseFont(oldest->font);
    }
    *oldest = (OpenFace){face, TTF_OpenFontIndex((const char *)path, size_px, index), size_px,
                         ++fonts->uses};
    if (oldest->font != NULL) {
        TTF_SetFontHinting(oldest->font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return oldest->font;
}

static bool face_has(const FcPattern *face, int32_t character) {
    FcCharSet *characters = NULL;
    FcBool scalable = FcFalse;
    FcPatternGetBool(face, FC_OUTLINE, 0, &scalable);
    return scalable && FcPatternGetCharSet(face, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, (FcChar32)character);
}

static const FcPattern *find_face(const FcFontSet *faces, int32_t character) {
    for (int i = 0; i < faces->nfont; i++) {
        if (face_has(faces->fonts[i], character)) {
            return faces->fonts[i];
        }
    }
    return faces->fonts[0];
}

static const Script *find_script(int32_t character) {
    for (size_t i = 0; i < COUNT_OF(shaped_scripts) && character >= shaped_scripts[i].first; i++) {
        if (character <= shaped_scripts[i].last) {
            return &shaped_scripts[i];
        }
    }
    return &plain_script;
}

static void set_script(TTF_Font *font, const Script *script, bool right_to_left) {
#if SDL_VERSIONNUM(SDL_TTF_MAJOR_VERSION, SDL_TTF_MINOR_VERSION, 0) >= SDL_VERSIONNUM(2, 20, 0)
    TTF_SetFontDirection(font, right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SetFontScriptName(font, script->name);
#else
    // Older versions take HarfBuzz's own numbers, for all fonts at once.
    enum { HARFBUZZ_LTR = 4, HARFBUZZ_RTL = 5 };
    const char *name = script->name;
    (void)font;
    TTF_SetDirection(right_to_left ? HARFBUZZ_RTL : HARFBUZZ_LTR);
    TTF_SetScript(name[0] << 24 | name[1] << 16 | name[2] << 8 | name[3]);
#endif
}

// Accents and joiners stay with their letter.
static bool clings_to_run(int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_CF;
}

// The first run of `rest`.
static Run take_run(const FcFontSet *faces, TextLine line, BidiRun rest) {
    int32_t character = 0;
    const size_t first_size = text_line_decode(line, rest.from, &character);
    Run run = {rest.from, rest.from + first_size, find_face(faces, character),
               find_script(character), rest.right_to_left};
    while (run.to < rest.to && run.to - run.from < RUN_MAX_BYTES) {
        const size_t size = text_line_decode(line, run.to, &character);
        const bool same = find_face(faces, character) == run.face &&
                          strcmp(find_script(character)->name, run.script->name) == 0;
        if (!same && !clings_to_run(character)) {
            break;
        }
        run.to += size;
    }
    return run;
}

static void reverse_runs(Run *runs, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const Run swapped = runs[i];
        runs[i] = runs[count - 1 - i];
        runs[count - 1 - i] = swapped;
    }
}

// The line's runs, from left to right. The caller frees them.
static Run *split_line(const FcFontSet *faces, TextLine line, size_t *count) {
    size_t direction_count = 0;
    BidiRun *directions = bidi_runs(line, &direction_count);
    Run *runs = memory_alloc(line.to - line.from + 1, sizeof *runs);
    *count = 0;
    for (size_t i = 0; i < direction_count; i++) {
        const size_t first = *count;
        for (BidiRun rest = directions[i]; rest.from < rest.to; rest.from = runs[*count - 1].to) {
            runs[(*count)++] = take_run(faces, line, rest);
        }
        if (directions[i].right_to_left) {
            reverse_runs(runs + first, *count - first);
        }
    }
    free(directions);
    return runs;
}

// The run's characters up to `to`, in the shapes that they have in the whole run. It lasts until
// the next is made, since runs share fonts.
static RunText ready_run(Fonts *fonts, FontChoice choice, TextLine line, Run run, size_t to) {
    const int32_t size_px = max_int(round_to_int((float)choice.size_px * fonts->size_factor), 1);
    RunText ready = {.font = open_face(fonts, run.face, size_px)};
    if (ready.font != NULL) {
        set_script(ready.font, run.script, run.right_to_left);
    }
    uint8_t *end = (uint8_t *)ready.text;
    int32_t character = 0;
    for (size_t at = run.from; at < to;) {
        at += text_line_decode(line, at, &character);
        end += bidi_is_control(character) ? 0 : utf8proc_encode_char(character, end);
    }
    if (run.from < to && to < run.to) {
        text_line_decode(line, to, &character);
        if (bidi_joins_previous(character)) {
            utf8proc_encode_char(ZERO_WIDTH_JOINER, end);
        }
    }
    return ready;
}

static int32_t run_width(Fonts *fonts, FontChoice choice, TextLine line, Run run, size_t to) {
    const RunText ready = ready_run(fonts, choice, line, run, to);
    int width = 0;
    return ready.font != NULL && TTF_SizeUTF8(ready.font, ready.text, &width, NULL) == 0 ? width
                                                                                         : 0;
}

int32_t fonts_measure(Fonts *fonts, FontChoice choice, TextLine line) {
    const uint64_t key = fonts_key(choice, line);
    KnownWidth *known = &fonts->widths[key % WIDTH_SLOTS];
    if (known->key != key) {
        *known = (KnownWidth){.key = key};
        size_t count = 0;
        Run *runs = split_line(fonts->fallbacks[choice.bold], line, &count);
        for (size_t i = 0; i < count; i++) {
            known->width_px += run_width(fonts, choice, line, runs[i], runs[i].to);
        }
        free(runs);
    }
    return known->width_px;
}

int32_t fonts_caret_px(Fonts *fonts, FontChoice choice, TextLine line, size_t offset) {
    // The byte whose run the caret belongs to.
    const size_t beside = offset > line.from ? offset - 1 : offset;
    size_t count = 0;
    Run *runs = split_line(fonts->fallbacks[choice.bold], line, &count);
    int32_t x = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t width = run_width(fonts, choice, line, runs[i], runs[i].to);
        if (runs[i].from <= beside && beside < runs[i].to) {
            const int32_t before = run_width(fonts, choice, line, runs[i], offset);
            x += runs[i].right_to_left ? width - before : before;
            break;
        }
        x += width;
    }
    free(runs);
    return x;
}

static void paint_run(const RunText *run, SDL_Surface *surface, int32_t x, int32_t baseline) {
    SDL_Surface *glyphs =
        run->font != NULL
            ? TTF_RenderUTF8_Blended(run->font, run->text, (SDL_Color){255, 255, 255, 255})
            : NULL;
    if (glyphs != NULL) {
        SDL_SetSurfaceBlendMode(glyphs, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(glyphs, NULL, surface,
                        &(SDL_Rect){.x = x, .y = baseline - TTF_FontAscent(run->font)});
        SDL_FreeSurface(glyphs);
    }
}

SDL_Surface *fonts_render(Fonts *fonts, FontChoice choice, TextLine line, int32_t margin_px,
                          int32_t max_width_px) {
    const int32_t width = fonts_measure(fonts, choice, line) + 2 * margin_px;
    const int32_t half_height = choice.size_px * 4 / 5 + margin_px;
    const int32_t baseline = half_height + round_to_int((float)choice.size_px * fonts->size_factor *
                                                        FONT_CAPITAL_HEIGHT / 2);
    SDL_Surface *surface = surface_create(min_int(width, max_width_px), 2 * half_height);
    size_t count = 0;
    Run *runs = split_line(fonts->fallbacks[choice.bold], line, &count);
    int32_t x = margin_px;
    for (size_t i = 0; surface != NULL && i < count && x < surface->w; i++) {
        const RunText ready = ready_run(fonts, choice, line, runs[i], runs[i].to);
        paint_run(&ready, surface, x, baseline);
        x += run_width(fonts, choice, line, runs[i], runs[i].to);
    }
    free(runs);
    return surface;
}

static FcFontSet *sort_faces(FcConfig *config, const char *query) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)query);
    if (pattern == NULL) {
        return NULL;
    }
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcFontSet *faces = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return faces;
}

// Zero if there is no font that can be read.
static float measure_sample(Fonts *fonts) {
    enum { SAMPLE_SIZE_PX = 100 };
    for (size_t i = 0; i < COUNT_OF(fonts->fallbacks); i++) {
        if (fonts->fallbacks[i] == NULL || fonts->fallbacks[i]->nfont == 0) {
            return 0;
        }
    }
    const FontChoice choice = {SAMPLE_SIZE_PX, false};
    const TextLine sample = text_line_whole(SAMPLE_TEXT, strlen(SAMPLE_TEXT));
    return (float)fonts_measure(fonts, choice, sample) / SAMPLE_SIZE_PX;
}

Fonts *fonts_create(Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    Fonts *fonts = memory_alloc(1, sizeof *fonts);
    fonts->size_factor = 1;
    fonts->config = FcInitLoadConfigAndFonts();
    if (fonts->config != NULL) {
        fonts->fallbacks[0] = sort_faces(fonts->config, PREFERRED_FAMILIES ":weight=100");
        fonts->fallbacks[1] = sort_faces(fonts->config, PREFERRED_FAMILIES ":weight=200");
    }
    const float sample_width = measure_sample(fonts);
    if (sample_width == 0) {
        fonts_destroy(fonts);
        error_set(error, "no font is installed; on Debian or Ubuntu, install fonts-inter");
        return NULL;
    }
    fonts->size_factor = min_float(SAMPLE_WIDTH / sample_width, 1);
    memset(fonts->widths, 0, sizeof fonts->widths);
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    if (fonts == NULL) {
        return;
    }
    for (size_t i = 0; i < OPEN_FACES; i++) {
        if (fonts->open[i].font != NULL) {
            TTF_CloseFont(fonts->open[i].font);
        }
    }
    for (size_t i = 0; i < COUNT_OF(fonts->fallbacks); i++) {
        if (fonts->fallbacks[i] != NULL) {
            FcFontSetDestroy(fonts->fallbacks[i]);
        }
    }
    if (fonts->config != NULL) {
        FcConfigDestroy(fonts->config);
    }
    free(fonts);
    TTF_Quit();
}
