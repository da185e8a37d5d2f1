#include "client/ui/gfx/bidi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <fribidi.h>

#include "base/memory.h"

// The embedding level of each character of the paragraph; odd is right to left. The caller frees
// them.
static FriBidiLevel *resolve_levels(TextLine line, FriBidiParType *direction) {
    FriBidiCharType *types = memory_alloc(line.length + 1, sizeof *types);
    FriBidiBracketType *brackets = memory_alloc(line.length + 1, sizeof *brackets);
    FriBidiLevel *levels = memory_alloc(line.length + 1, sizeof *levels);
    FriBidiStrIndex count = 0;
    for (size_t at = 0; at < line.length; count++) {
        int32_t character = 0;
        at += text_line_decode(line, at, &character);
        types[count] = fribidi_get_bidi_type((FriBidiChar)character);
        brackets[count] = fribidi_get_bracket((FriBidiChar)character);
    }
    *direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, direction, levels) == 0) {
        memset(levels, 0, line.length);
    }
    free(brackets);
    free(types);
    return levels;
}

// FriBidi reorders characters; here each run stands for one.
static BidiRun *reorder(const BidiRun *runs, FriBidiLevel *levels, size_t count,
                        FriBidiParType direction) {
    FriBidiCharType *types = memory_alloc(count + 1, sizeof *types);
    FriBidiStrIndex *order = memory_alloc(count + 1, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        types[i] = FRIBIDI_TYPE_ON;
        order[i] = (FriBidiStrIndex)i;
    }
    const bool reordered = fribidi_reorder_line(0, types, (FriBidiStrIndex)count, 0, direction,
                                                levels, NULL, order) != 0;
    BidiRun *seen = memory_alloc(count + 1, sizeof *seen);
    for (size_t i = 0; i < count; i++) {
        seen[i] = runs[reordered ? (size_t)order[i] : i];
    }
    free(order);
    free(types);
    return seen;
}

BidiRun *bidi_runs(TextLine line, size_t *count) {
    FriBidiParType direction = FRIBIDI_PAR_ON;
    FriBidiLevel *levels = resolve_levels(line, &direction);
    BidiRun *runs = memory_alloc(line.to - line.from + 1, sizeof *runs);
    FriBidiLevel *run_levels = memory_alloc(line.to - line.from + 1, sizeof *run_levels);
    size_t used = 0;
    for (size_t at = 0, end = 0, i = 0; at < line.to; at = end, i++) {
        int32_t character = 0;
        end = at + text_line_decode(line, at, &character);
        if (at < line.from) {
            continue;
        }
        if (used == 0 || run_levels[used - 1] != levels[i]) {
            run_levels[used] = levels[i];
            runs[used++] = (BidiRun){.from = at, .right_to_left = levels[i] % 2 == 1};
        }
        runs[used - 1].to = end;
    }
    BidiRun *seen = reorder(runs, run_levels, used, direction);
    free(run_levels);
    free(runs);
    free(levels);
    *count = used;
    return seen;
}

bool bidi_is_right_to_left(const char *paragraph, size_t length) {
    FriBidiParType direction = FRIBIDI_PAR_ON;
    free(resolve_levels(text_line_whole(paragraph, length), &direction));
    return direction == FRIBIDI_PAR_RTL;
}

bool bidi_has_right_to_left(const char *text) {
    const TextLine line = text_line_whole(text, strlen(text));
    for (size_t at = 0; at < line.length;) {
        int32_t character = 0;
        at += text_line_decode(line, at, &character);
        const FriBidiCharType type = fribidi_get_bidi_type((FriBidiChar)character);
        if (type == FRIBIDI_TYPE_RTL || type == FRIBIDI_TYPE_AL) {
            return true;
        }
    }
    return false;
}

bool bidi_is_control(int32_t character) {
    const FriBidiCharType type = fribidi_get_bidi_type((FriBidiChar)character);
    return FRIBIDI_IS_EXPLICIT(type) || FRIBIDI_IS_ISOLATE(type) || character == FRIBIDI_CHAR_LRM ||
           character == FRIBIDI_CHAR_RLM;
}

bool bidi_joins_previous(int32_t character) {
    return FRIBIDI_JOINS_RIGHT(fribidi_get_joining_type((FriBidiChar)character)) != 0;
}

static bool is_in_word(TextLine line, size_t offset) {
    int32_t character = ' ';
    if (offset < line.length) {
        text_line_decode(line, offset, &character);
    }
    const utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

// The size of the longest name that starts at `offset` and ends a word; 0 if none does.
static size_t match_name(TextLine line, size_t offset, const char *const *names, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t size = strlen(names[i]);
        if (size > longest && strncmp(line.paragraph + offset, names[i], size) == 0 &&
            !is_in_word(line, offset + size)) {
            longest = size;
        }
    }
    return longest;
}

bool bidi_isolate_names(char *out, size_t capacity, const char *text, const char *const *names,
                        size_t name_count) {
    const TextLine line = text_line_whole(text, strlen(text));
    size_t used = 0;
    bool follows_word = false;
    out[0] = '\0';
    for (size_t at = 0, size = 0; at < line.length && used < capacity; at += size) {
        int32_t character = 0;
        const size_t name_size = follows_word ? 0 : match_name(line, at, names, name_count);
        size = name_size > 0 ? name_size : text_line_decode(line, at, &character);
        used +=
            (size_t)snprintf(out + used, capacity - used,
                             name_size > 0 ? BIDI_ISOLATED("%.*s") : "%.*s", (int)size, text + at);
        follows_word = is_in_word(line, at);
    }
    return used < capacity;
}
