#include <SDL_image.h>
#include <dirent.h>
#include <stdio.h>

#include "base/angle.h"
#include "base/memory.h"
#include "client/ui/gfx/material.h"
#include "client/ui/gfx/shapes.h"
#include "client/ui/gfx/sheet.h"
#include "client/ui/gfx/sprite.h"
#include "platform/file.h"
#include "tests/battle/screen.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#define SPRITE_FOLDER SORTIE_SOURCE_DIR "/data/sprites"

static void assert_bounds(Rect bounds, Rect expected, double tolerance) {
    assert_near(bounds.min.x, expected.min.x, tolerance);
    assert_near(bounds.min.y, expected.min.y, tolerance);
    assert_near(bounds.max.x, expected.max.x, tolerance);
    assert_near(bounds.max.y, expected.max.y, tolerance);
}

static Change fill_canvas(Screen *screen) {
    canvas_begin(screen->canvas);
    canvas_rect(screen->canvas, rect_grow(CANVAS_RECT, 500), COLOR_WHITE);
    screen_capture(screen);
    return screen_change(screen);
}

TEST(the_picture_is_letterboxed_and_the_mouse_follows) {
    Screen screen = screen_open(800, 600);
    assert_bounds(fill_canvas(&screen).bounds, rect_at(0, 75, 800, 450), 0);
    const Vec2 logical = canvas_from_window(screen.canvas, (Vec2){200, 300});
    assert_near(logical.x, 320, 0.01);
    assert_near(logical.y, 360, 0.01);
    assert_true(canvas_from_window(screen.canvas, (Vec2){200, 10}).y < 0);

    screen_resize(&screen, 1000, 360);
    assert_bounds(fill_canvas(&screen).bounds, rect_at(180, 0, 640, 360), 0);
    const Vec2 window = canvas_to_window(screen.canvas, (Vec2){CANVAS_WIDTH, CANVAS_HEIGHT});
    assert_near(window.x, 820, 0.01);
    assert_near(window.y, 360, 0.01);
    screen_close(&screen);
}

TEST(a_clip_holds_and_an_empty_one_hides_everything) {
    Screen screen = screen_open(640, 360);
    canvas_begin(screen.canvas);
    canvas_set_clip(screen.canvas, rect_at(100, 100, 200, 50));
    canvas_circle(screen.canvas, (Vec2){200, 120}, 300, COLOR_WHITE);
    canvas_set_clip(screen.canvas, rect_at(600, 600, 0, 50));
    canvas_rect(screen.canvas, CANVAS_RECT, COLOR_WHITE);
    screen_capture(&screen);
    assert_bounds(screen_change(&screen).bounds, rect_at(50, 50, 100, 25), 0);
    screen_close(&screen);
}

TEST(a_translucent_panel_has_round_corners_and_no_seams) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    canvas_begin(screen.canvas);
    canvas_panel(screen.canvas, rect_at(100.3F, 100.3F, 200, 80), 20,
                 color_fade(COLOR_WHITE, 0.5F));
    screen_capture(&screen);
    assert_bounds(screen_change(&screen).bounds, rect_at(100, 100, 200, 80), 0);
    assert_int_equal(screen_pixel(&screen, 102, 102).r, 0);
    for (int32_t y = 107; y < 173; y++) {
        for (int32_t x = 107; x < 293; x++) {
            assert_near(screen_pixel(&screen, x, y).r, 128, 3);
        }
    }
    screen_close(&screen);
}

TEST(an_arc_runs_clockwise_and_light_adds_up) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    canvas_begin(screen.canvas);
    canvas_set_blend(screen.canvas, BLEND_ADD);
    for (int32_t i = 0; i < 2; i++) {
        canvas_arc(screen.canvas, (Vec2){400, 400}, 100, 10, -ANGLE_PI / 2, ANGLE_PI / 2,
                   color_hex(0x500000));
    }
    screen_capture(&screen);
    assert_bounds(screen_change(&screen).bounds, rect_at(400, 295, 105, 105), 2);
    assert_near(screen_pixel(&screen, 472, 331).r, 0xA0, 3);
    screen_close(&screen);
}

#define SPRITE_FILE(id, file, width, height, zoom) file ".svg",
static const char *const sprite_names[] = {SPRITE_LIST(SPRITE_FILE)};

TEST(every_sprite_has_ink_at_any_size) {
    for (Sprite sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        for (int32_t zoom = 1; zoom <= 2; zoom++) {
            const Vec2 size = vec2_scale(sprite_size(sprite), (float)zoom);
            SDL_Surface *picture = sprite_rasterise(sprite, (int)size.x, (int)size.y);
            require(picture != NULL && picture->w == (int)size.x && picture->h == (int)size.y);
            int32_t inked = 0;
            for (int32_t i = 0; i < picture->w * picture->h; i++) {
                inked += surface_row(picture, i / picture->w)[i % picture->w] >> 24 > 16;
            }
            if (inked * 50 < picture->w * picture->h) {
                fail_msg("%s is blank", sprite_names[sprite]);
            }
            SDL_FreeSurface(picture);
        }
    }
}

static void check_sprite_file(Sprite sprite) {
    char path[TEST_PATH_BYTES];
    snprintf(path, sizeof path, SPRITE_FOLDER "/%s", sprite_names[sprite]);
    FileBytes svg;
    Error error;
    require(file_read(path, 1 << 20, &svg, &error));
    char size[64];
    snprintf(size, sizeof size, " %d %d\">\n", (int)sprite_size(sprite).x,
             (int)sprite_size(sprite).y);
    assert_contains(svg.data, size);
    // SDL2_image skips these without a word.
    static const char *const skipped[] = {"<use", "<text", "<filter", "<clipPath", "<mask"};
    for (size_t i = 0; i < COUNT_OF(skipped); i++) {
        assert_null(strstr(svg.data, skipped[i]));
    }
    free(svg.data);
}

TEST(the_sprite_list_matches_the_files) {
    for (Sprite sprite = 0; sprite < SPRITE_COUNT; sprite++) {
        check_sprite_file(sprite);
    }
    DIR *folder = opendir(SPRITE_FOLDER);
    require(folder != NULL);
    int32_t files = 0;
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        files += strstr(entry->d_name, ".svg") != NULL;
    }
    closedir(folder);
    assert_int_equal(files, SPRITE_COUNT);
}

// screen_open fails if a sprite does not fit.
TEST(sprites_keep_their_size_from_a_tiny_window_to_a_huge_one) {
    static const int32_t heights[] = {90, 792, 1080, 2160, 2880};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        Screen screen = screen_open(heights[i] * 16 / 9, heights[i]);
        canvas_begin(screen.canvas);
        canvas_sprite(screen.canvas, SPRITE_HAZARD, (Vec2){640, 360}, 0, 4, COLOR_WHITE);
        screen_capture(&screen);
        assert_near(rect_size(screen_change(&screen).bounds).x, 128.0 * heights[i] / 720, 1);
        screen_close(&screen);
    }
}

TEST(a_sprite_points_where_it_is_turned) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    static const Vec2 directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        const Vec2 centre = {300, 300};
        canvas_begin(screen.canvas);
        canvas_sprite_along(screen.canvas, SPRITE_MARKER, centre, directions[i], (Vec2){4, 4},
                            COLOR_WHITE);
        screen_capture(&screen);
        const Vec2 tip = vec2_along(centre, directions[i], 30);
        const Vec2 notch = vec2_along(centre, directions[i], -34);
        assert_true(screen_pixel(&screen, (int32_t)tip.x, (int32_t)tip.y).r > 240);
        assert_int_equal(screen_pixel(&screen, (int32_t)notch.x, (int32_t)notch.y).r, 0);
    }
    screen_close(&screen);
}

TEST(material_scrolls_with_the_offset_and_survives_a_reload) {
    Screen screen = screen_open(CANVAS_WIDTH, CANVAS_HEIGHT);
    const Rect world = rect_at(-3000, -3000, 6000, 6000);
    canvas_begin(screen.canvas);
    canvas_material(screen.canvas, MATERIAL_MEADOW, world);
    screen_capture(&screen);
    screen_keep_as_baseline(&screen);

    canvas_reload(screen.canvas);
    canvas_begin(screen.canvas);
    canvas_set_offset(screen.canvas, (Vec2){37, 0});
    canvas_material(screen.canvas, MATERIAL_MEADOW, world);
    screen_capture(&screen);
    assert_true(screen_change(&screen).count > CANVAS_WIDTH * CANVAS_HEIGHT / 2);
    assert_memory_equal(screen.pixels + 37, screen.baseline, (CANVAS_WIDTH - 37) * sizeof(Color));
    screen_close(&screen);
}

TEST(a_screenshot_leaves_out_the_bars_and_a_failure_says_why) {
    Screen screen = screen_open(800, 600);
    const TestPath folder = scratch_create();
    fill_canvas(&screen);
    Error error;
    const TestPath path = scratch_path(&folder, "shot.png");
    assert_true(canvas_save_png(screen.canvas, path.text, &error));
    SDL_Surface *shot = IMG_Load(path.text);
    require(shot != NULL);
    assert_int_equal(shot->w, 800);
    assert_int_equal(shot->h, 450);
    assert_int_equal(((const uint8_t *)shot->pixels)[0], 255);
    SDL_FreeSurface(shot);

    assert_false(canvas_save_png(screen.canvas, scratch_path(&folder, "no/shot.png").text, &error));
    assert_contains(error.message, "no/shot.png: No such file or directory");
    assert_false(canvas_save_png(screen.canvas, "/dev/full", &error));
    assert_contains(error.message, "No space left");
    scratch_remove(&folder);
    screen_close(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_letterboxed_and_the_mouse_follows),
        cmocka_unit_test(a_clip_holds_and_an_empty_one_hides_everything),
        cmocka_unit_test(a_translucent_panel_has_round_corners_and_no_seams),
        cmocka_unit_test(an_arc_runs_clockwise_and_light_adds_up),
        cmocka_unit_test(every_sprite_has_ink_at_any_size),
        cmocka_unit_test(the_sprite_list_matches_the_files),
        cmocka_unit_test(sprites_keep_their_size_from_a_tiny_window_to_a_huge_one),
        cmocka_unit_test(a_sprite_points_where_it_is_turned),
        cmocka_unit_test(material_scrolls_with_the_offset_and_survives_a_reload),
        cmocka_unit_test(a_screenshot_leaves_out_the_bars_and_a_failure_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
