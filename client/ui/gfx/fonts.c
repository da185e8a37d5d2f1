#include "client/ui/gfx/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "base/hash.h"
#include "base/memory.h"
#include "client/ui/gfx/sheet.h"

enum { OPEN_FACES = 24, WIDTH_SLOTS = 8192, RUN_BYTES = 512, REPLACEMENT_CHARACTER = 0xFFFD };

#define PREFERRED_FAMILIES "Inter,Noto Sans,DejaVu Sans,sans\\-serif"
// Menus are laid out for a font in which the sample is this many times as wide as its size. A
// wider font is set smaller.
#define SAMPLE_TEXT "Sphinx of black quartz, judge my vow"
#define SAMPLE_WIDTH 18.0F
#define CAPITAL_HEIGHT 0.72F

// Scripts whose letters must be joined or reordered, by their ISO 15924 names.
typedef struct {
    int32_t first, last;
    char name[5];
    bool right_to_left;
} Script;

static const Script plain_script = {0, 0, "Latn", false};
static const Script shaped_scripts[] = {
    {0x0590, 0x05FF, "Hebr", true},  {0x0600, 0x065F, "Arab", true},
    {0x066E, 0x06EF, "Arab", true},  {0x06FA, 0x06FF, "Arab", true},
    {0x0700, 0x074F, "Syrc", true},  {0x0750, 0x077F, "Arab", true},
    {0x0780, 0x07BF, "Thaa", true},  {0x07C0, 0x07FF, "Nkoo", true},
    {0x0900, 0x097F, "Deva", false}, {0x0980, 0x09FF, "Beng", false},
    {0x0A00, 0x0A7F, "Guru", false}, {0x0A80, 0x0AFF, "Gujr", false},
    {0x0B00, 0x0B7F, "Orya", false}, {0x0B80, 0x0BFF, "Taml", false},
    {0x0C00, 0x0C7F, "Telu", false}, {0x0C80, 0x0CFF, "Knda", false},
    {0x0D00, 0x0D7F, "Mlym", false}, {0x0D80, 0x0DFF, "Sinh", false},
    {0x0E00, 0x0E7F, "Thai", false}, {0x0E80, 0x0EFF, "Laoo", false},
    {0x0F00, 0x0FFF, "Tibt", false}, {0x1000, 0x109F, "Mymr", false},
    {0x1780, 0x17FF, "Khmr", false}, {0xFB50, 0xFDFF, "Arab", true},
    {0xFE70, 0xFEFC, "Arab", true}};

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

// Characters in a row that share a font and a script.
typedef struct {
    TTF_Font *font; // NULL if its file cannot be read
    char text[RUN_BYTES];
} Run;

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

static void set_script(TTF_Font *font, const Script *script) {
#if SDL_VERSIONNUM(SDL_TTF_MAJOR_VERSION, SDL_TTF_MINOR_VERSION, 0) >= SDL_VERSIONNUM(2, 20, 0)
    TTF_SetFontDirection(font, script->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SetFontScriptName(font, script->name);
#else
    // Older versions take HarfBuzz's own numbers, for all fonts at once.
    enum { HARFBUZZ_LTR = 4, HARFBUZZ_RTL = 5 };
    const char *name = script->name;
    (void)font;
    TTF_SetDirection(script->right_to_left ? HARFBUZZ_RTL : HARFBUZZ_LTR);
    TTF_SetScript(name[0] << 24 | name[1] << 16 | name[2] << 8 | name[3]);
#endif
}

// Returns how many bytes it took.
static size_t decode(const char *text, size_t length, int32_t *character) {
    const utf8proc_ssize_t taken =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)length, character);
    if (taken < 1) {
        *character = REPLACEMENT_CHARACTER;
        return 1;
    }
    *character = *character < ' ' ? ' ' : *character;
    return (size_t)taken;
}

// Accents stay with their letter, and spaces between right-to-left words with those words.
static bool clings_to_run(const char *text, size_t length, const Script *script) {
    int32_t character = 0;
    const size_t taken = decode(text, length, &character);
    if (character == ' ' && script->right_to_left && taken < length) {
        decode(text + taken, length - taken, &character);
        return strcmp(find_script(character)->name, script->name) == 0;
    }
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_CF;
}

// Takes the first run off the text, readies its font, and returns how many bytes it took.
static size_t take_run(Fonts *fonts, FontChoice choice, const char *text, size_t length, Run *run) {
    const FcFontSet *faces = fonts->fallbacks[choice.bold];
    int32_t character = 0;
    decode(text, length, &character);
    const FcPattern *face = find_face(faces, character);
    const Script *script = find_script(character);
    size_t taken = 0;
    size_t written = 0;
    while (taken < length && written + 4 < RUN_BYTES) {
        const size_t size = decode(text + taken, length - taken, &character);
        const bool same = find_face(faces, character) == face &&
                          strcmp(find_script(character)->name, script->name) == 0;
        if (!same && !clings_to_run(text + taken, length - taken, script)) {
            break;
        }
        written += (size_t)utf8proc_encode_char(character, (uint8_t *)run->text + written);
        taken += size;
    }
    run->text[written] = '\0';
    run->font = open_face(fonts, face,
                          max_int(round_to_int((float)choice.size_px * fonts->size_factor), 1));
    if (run->font != NULL) {
        set_script(run->font, script);
    }
    return taken;
}

static int32_t run_width(const Run *run) {
    int width = 0;
    return run->font != NULL && TTF_SizeUTF8(run->font, run->text, &width, NULL) == 0 ? width : 0;
}

int32_t fonts_measure(Fonts *fonts, FontChoice choice, const char *text, size_t length) {
    const uint64_t key =
        hash_bytes(hash_add(length, (uint64_t)choice.size_px << 33 | (uint64_t)choice.bold << 32),
                   text, length);
    KnownWidth *known = &fonts->widths[key % WIDTH_SLOTS];
    if (known->key != key) {
        *known = (KnownWidth){.key = key};
        for (size_t at = 0; at < length;) {
            Run run;
            at += take_run(fonts, choice, text + at, length - at, &run);
            known->width_px += run_width(&run);
        }
    }
    return known->width_px;
}

static void paint_run(const Run *run, SDL_Surface *line, int32_t x, int32_t baseline) {
    SDL_Surface *glyphs =
        run->font != NULL
            ? TTF_RenderUTF8_Blended(run->font, run->text, (SDL_Color){255, 255, 255, 255})
            : NULL;
    if (glyphs != NULL) {
        SDL_SetSurfaceBlendMode(glyphs, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(glyphs, NULL, line,
                        &(SDL_Rect){.x = x, .y = baseline - TTF_FontAscent(run->font)});
        SDL_FreeSurface(glyphs);
    }
}

SDL_Surface *fonts_render(Fonts *fonts, FontChoice choice, const char *text, size_t length,
                          int32_t margin_px, int32_t max_width_px) {
    const int32_t width = fonts_measure(fonts, choice, text, length) + 2 * margin_px;
    const int32_t half_height = choice.size_px * 4 / 5 + margin_px;
    const int32_t baseline =
        half_height + round_to_int((float)choice.size_px * fonts->size_factor * CAPITAL_HEIGHT / 2);
    SDL_Surface *line = surface_create(min_int(width, max_width_px), 2 * half_height);
    int32_t x = margin_px;
    for (size_t at = 0; line != NULL && at < length && x < line->w;) {
        Run run;
        at += take_run(fonts, choice, text + at, length - at, &run);
        paint_run(&run, line, x, baseline);
        x += run_width(&run);
    }
    return line;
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
    return (float)fonts_measure(fonts, choice, SAMPLE_TEXT, strlen(SAMPLE_TEXT)) / SAMPLE_SIZE_PX;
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
