#include <fontconfig/fontconfig.h>

#include "base/memory.h"
#include "client/ui/gfx/bidi.h"
#include "client/ui/gfx/sheet.h"
#include "client/ui/gfx/text.h"
#include "tests/battle/screen.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#define PLAIN ((TextStyle){.size = 24, .color = COLOR_WHITE})
#define MIDDLE ((Vec2){640, 360})

static Change write_line(Screen *screen, TextStyle style, const char *text) {
    canvas_begin(screen->canvas);
    canvas_text(screen->canvas, MIDDLE, style, text);
    screen_capture(screen);
    return screen_change(screen);
}

TEST(a_line_is_placed_by_its_alignment_and_its_capitals) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    TextStyle style = PLAIN;
    const float width = canvas_text_width(screen.canvas, style, "HELLO");
    const Change left = write_line(&screen, style, "HELLO");
    assert_near(left.bounds.min.x, MIDDLE.x, 3);
    assert_near(left.bounds.max.x, MIDDLE.x + width, 3);
    assert_near(rect_centre(left.bounds).y, MIDDLE.y, 1.5);
    style.align = ALIGN_CENTRE;
    assert_near(rect_centre(write_line(&screen, style, "HELLO").bounds).x, MIDDLE.x, 2);
    style.align = ALIGN_RIGHT;
    assert_near(write_line(&screen, style, "HELLO").bounds.max.x, MIDDLE.x, 3);
    style.bold = true;
    assert_true(write_line(&screen, style, "HELLO").count > left.count);
    assert_int_equal(write_line(&screen, style, "").count, 0);
    screen_close(&screen);
}

TEST(long_text_is_cut_to_its_width) {
    static const char *const texts[] = {"The quick brown fox jumps over the lazy dog",
                                        "Съешь же ещё этих мягких французских булок"};
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    TextStyle style = PLAIN;
    style.max_width = 200;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_between(canvas_text_width(screen.canvas, style, texts[i]), 160, 201);
        assert_between(rect_size(write_line(&screen, style, texts[i]).bounds).x, 155, 201);
    }
    screen_close(&screen);
}

TEST(bytes_that_are_not_utf8_show_as_replacement_characters) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    assert_true(write_line(&screen, PLAIN, "a\uFFFDz\uFFFD").count > 100);
    screen_keep_as_baseline(&screen);
    assert_int_equal(write_line(&screen, PLAIN, "a\x80z\xE3").count, 0);
    screen_close(&screen);
}

TEST(a_paragraph_wraps_with_or_without_spaces) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    TextStyle style = PLAIN;
    const double line = text_line_height(style);
    style.max_width = canvas_text_width(screen.canvas, style, "one two") + 4;
    assert_near(canvas_paragraph_height(screen.canvas, style, "one two one two"), 2 * line, 0.01);
    assert_near(canvas_paragraph_height(screen.canvas, style, "one\n\ntwo"), 3 * line, 0.01);

    canvas_begin(screen.canvas);
    const float height = canvas_paragraph(screen.canvas, MIDDLE, style, "жжжжжжжжжжжжжжжжжжжж");
    screen_capture(&screen);
    const Vec2 size = rect_size(screen_change(&screen).bounds);
    assert_true(size.x <= style.max_width + 1);
    assert_between(size.y, 3 * line, height);

    style.max_width = 1;
    assert_near(canvas_paragraph_height(screen.canvas, style, "añb"), 3 * line, 0.01);
    screen_close(&screen);
}

static bool system_has_glyph(FcChar32 character) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcPatternCreate();
    FcCharSet *wanted = FcCharSetCreate();
    FcCharSetAddChar(wanted, character);
    FcPatternAddCharSet(pattern, FC_CHARSET, wanted);
    FcFontSet *found = FcFontList(config, pattern, NULL);
    const bool has = found->nfont > 0;
    FcFontSetDestroy(found);
    FcCharSetDestroy(wanted);
    FcPatternDestroy(pattern);
    FcConfigDestroy(config);
    return has;
}

// A missing glyph is the same box whatever the letter, so two letters must look different.
TEST(other_scripts_fall_back_to_a_font_that_has_them) {
    static const struct {
        FcChar32 character;
        const char *one, *other;
    } scripts[] = {
        {0x3042, "あ", "ん"}, {0xD55C, "한", "국"}, {0x05D0, "א", "ש"}, {0x0645, "م", "س"}};
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    int32_t checked = 0;
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        if (system_has_glyph(scripts[i].character)) {
            write_line(&screen, PLAIN, scripts[i].one);
            screen_keep_as_baseline(&screen);
            assert_true(write_line(&screen, PLAIN, scripts[i].other).count > 30);
            checked++;
        }
    }
    screen_close(&screen);

    if (checked == 0) {
        skip();
    }
}

// The line's runs from left to right.
static void assert_runs(TextLine line, const char *const *expected) {
    size_t count = 0;
    BidiRun *runs = bidi_runs(line, &count);
    size_t matched = 0;
    for (size_t i = 0; i < count; i++) {
        char text[128];
        snprintf(text, sizeof text, "%.*s", (int)(runs[i].to - runs[i].from),
                 line.paragraph + runs[i].from);
        require(expected[matched] != NULL);
        assert_string_equal(text, expected[matched++]);
    }
    assert_null(expected[matched]);
    free(runs);
}

#define WHOLE(text) text_line_whole((text), strlen(text))
#define HELLO "\u05E9\u05DC\u05D5\u05DD"
#define WORLD "\u05E2\u05D5\u05DC\u05DD"
#define DAN "\u05D3\u05DF"
#define MARHABA "\u0645\u0631\u062D\u0628\u0627"

TEST(commas_and_numbers_keep_right_to_left_phrases_in_order) {
    assert_runs(WHOLE(HELLO ", " WORLD "!"), ARGS(HELLO ", " WORLD "!"));
    assert_runs(WHOLE(HELLO " 42 " WORLD), ARGS(" " WORLD, "42", HELLO " "));
    assert_runs(WHOLE(MARHABA " Ace!"), ARGS("!", "Ace", MARHABA " "));
    assert_runs(WHOLE("say " HELLO ", " WORLD "!"), ARGS("say ", HELLO ", " WORLD, "!"));
    assert_runs(WHOLE(""), (const char *const[]){NULL});
}

TEST(a_wrapped_line_keeps_the_direction_of_its_paragraph) {
    TextLine second = WHOLE(HELLO " Ace " WORLD);
    second.from = strlen(HELLO " ");
    assert_runs(second, ARGS(" " WORLD, "Ace"));

    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    TextStyle style = PLAIN;
    style.max_width = canvas_text_width(screen.canvas, style, HELLO) * 1.8F;
    canvas_begin(screen.canvas);
    canvas_paragraph(screen.canvas, MIDDLE, style, HELLO " " HELLO);
    screen_capture(&screen);
    assert_near(screen_change(&screen).bounds.max.x, MIDDLE.x + style.max_width, 4);
    screen_close(&screen);
}

TEST(a_right_to_left_line_is_drawn_with_its_first_phrase_at_the_right) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    TextStyle style = PLAIN;
    style.align = ALIGN_RIGHT;
    const float first_starts = MIDDLE.x - canvas_text_width(screen.canvas, style, HELLO);
    assert_true(write_line(&screen, style, HELLO).count > 100);
    screen_keep_as_baseline(&screen);
    assert_true(write_line(&screen, style, HELLO ", 42 " WORLD).bounds.max.x <= first_starts + 1);
    screen_close(&screen);
}

TEST(the_caret_runs_the_way_its_text_does) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    for (const char *const *text = ARGS(HELLO, MARHABA); *text != NULL; text++) {
        float x = canvas_text_caret(screen.canvas, PLAIN, *text, 0);
        assert_near(x, canvas_text_width(screen.canvas, PLAIN, *text), 0.01);
        for (size_t offset = 2; offset <= strlen(*text); offset += 2) {
            const float next_x = canvas_text_caret(screen.canvas, PLAIN, *text, offset);
            assert_true(next_x < x);
            x = next_x;
        }
        assert_near(x, 0, 0.01);
    }
    assert_near(canvas_text_caret(screen.canvas, PLAIN, HELLO " 42", strlen(HELLO " 42")),
                canvas_text_width(screen.canvas, PLAIN, "42"), 0.01);
    screen_close(&screen);
}

TEST(a_name_does_not_turn_its_sentence_round) {
    char out[128];
    assert_true(bidi_isolate_names(out, sizeof out, DAN " (2) kicks " DAN ", not " DAN DAN,
                                   ARGS(DAN, DAN " (2)"), 2));
    assert_string_equal(out,
                        BIDI_ISOLATED(DAN " (2)") " kicks " BIDI_ISOLATED(DAN) ", not " DAN DAN);
    assert_false(bidi_is_right_to_left(out, strlen(out)));
    assert_false(bidi_isolate_names(out, sizeof DAN, DAN, ARGS(DAN), 1));

    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    write_line(&screen, PLAIN, DAN);
    screen_keep_as_baseline(&screen);
    assert_int_equal(write_line(&screen, PLAIN, BIDI_ISOLATED(DAN)).count, 0);
    screen_close(&screen);
}

TEST(text_survives_the_cache_filling_up_in_mid_frame) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    assert_true(write_line(&screen, PLAIN, "Still here").count > 100);
    screen_keep_as_baseline(&screen);

    canvas_begin(screen.canvas);
    canvas_text(screen.canvas, MIDDLE, PLAIN, "Still here");
    for (int32_t i = 0; i < SHEET_STAMP_SLOTS + 100; i++) {
        canvas_textf(screen.canvas, (Vec2){0, -100}, PLAIN, "%d", i);
    }
    screen_capture(&screen);
    assert_int_equal(screen_change(&screen).count, 0);
    assert_int_equal(write_line(&screen, PLAIN, "Still here").count, 0);
    screen_close(&screen);
}

TEST(a_system_with_no_fonts_is_told_what_to_install) {
    Screen screen = screen_open(320, 180);
    const TestPath folder = scratch_create();
    const char empty[] = "<fontconfig><cachedir>/nonexistent</cachedir></fontconfig>";
    setenv("FONTCONFIG_FILE", scratch_write(&folder, "fonts.conf", empty, strlen(empty)).text, 1);
    Error error;
    assert_null(canvas_create(screen.renderer, &error));
    assert_contains(error.message, "install fonts-inter");
    unsetenv("FONTCONFIG_FILE");
    scratch_remove(&folder);
    screen_close(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_placed_by_its_alignment_and_its_capitals),
        cmocka_unit_test(long_text_is_cut_to_its_width),
        cmocka_unit_test(bytes_that_are_not_utf8_show_as_replacement_characters),
        cmocka_unit_test(a_paragraph_wraps_with_or_without_spaces),
        cmocka_unit_test(other_scripts_fall_back_to_a_font_that_has_them),
        cmocka_unit_test(commas_and_numbers_keep_right_to_left_phrases_in_order),
        cmocka_unit_test(a_wrapped_line_keeps_the_direction_of_its_paragraph),
        cmocka_unit_test(a_right_to_left_line_is_drawn_with_its_first_phrase_at_the_right),
        cmocka_unit_test(the_caret_runs_the_way_its_text_does),
        cmocka_unit_test(a_name_does_not_turn_its_sentence_round),
        cmocka_unit_test(text_survives_the_cache_filling_up_in_mid_frame),
        cmocka_unit_test(a_system_with_no_fonts_is_told_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
