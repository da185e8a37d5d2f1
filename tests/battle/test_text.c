#include <fontconfig/fontconfig.h>

#include "base/memory.h"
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
        cmocka_unit_test(text_survives_the_cache_filling_up_in_mid_frame),
        cmocka_unit_test(a_system_with_no_fonts_is_told_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
