#include "client/ui/widgets/text_edit.h"
#include "tests/support/test.h"

static bool press(TextEdit *edit, SDL_Keycode key, Uint16 modifiers) {
    return text_edit_handle(
        edit, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
}

TEST(the_caret_moves_and_erases_by_whole_characters) {
    TextEdit edit = text_edit_make("a日本b", 64, 20);
    press(&edit, SDLK_LEFT, 0);
    press(&edit, SDLK_BACKSPACE, 0);
    assert_string_equal(edit.text, "a日b");
    press(&edit, SDLK_HOME, 0);
    press(&edit, SDLK_RIGHT, 0);
    press(&edit, SDLK_DELETE, 0);
    text_edit_insert(&edit, "é");
    assert_string_equal(edit.text, "aéb");
}

TEST(text_stops_at_either_limit_without_splitting_a_character) {
    assert_string_equal(text_edit_make("日本語", 8, 20).text, "日本");
    assert_string_equal(text_edit_make("日本語", 64, 1).text, "日");
}

TEST(control_characters_and_bad_bytes_are_left_out) {
    assert_string_equal(text_edit_make("a\r\n\x1B\xFF\xE6z", 64, 20).text, "az");
}

TEST(words_and_selections_are_erased_whole) {
    TextEdit edit = text_edit_make("one two three ", 64, 20);
    press(&edit, SDLK_BACKSPACE, KMOD_LCTRL);
    assert_string_equal(edit.text, "one two ");
    press(&edit, SDLK_a, KMOD_LCTRL);
    text_edit_insert(&edit, "new");
    assert_string_equal(edit.text, "new");
}

TEST(enter_belongs_to_the_input_method_while_it_composes) {
    TextEdit edit = text_edit_make("", 64, 20);
    text_edit_handle(&edit, &(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "にほん"}});
    assert_true(press(&edit, SDLK_RETURN, 0));
    assert_string_equal(edit.text, "");
    text_edit_handle(&edit, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "日本"}});
    assert_string_equal(edit.text, "日本");
    assert_false(press(&edit, SDLK_RETURN, 0));
}

TEST(an_accent_is_part_of_its_letter) {
    assert_string_equal(text_edit_make("e\u0301e\u0323\u0302e", 64, 2).text, "\u00E9\u1EC7");
    // Unicode has no single character for this one.
    TextEdit edit = text_edit_make("aq\u0301z", 64, 2);
    assert_string_equal(edit.text, "aq\u0301");
    press(&edit, SDLK_LEFT, 0);
    assert_int_equal(edit.caret, 1);
    press(&edit, SDLK_DELETE, 0);
    assert_string_equal(edit.text, "a");
}

TEST(a_password_keeps_its_bytes) {
    assert_string_equal(text_edit_make_exact("e\u0301", 64).text, "e\u0301");
}

TEST(the_arrows_follow_right_to_left_text) {
    TextEdit edit = text_edit_make("\u05D0\u05D1", 64, 20);
    press(&edit, SDLK_RIGHT, 0);
    assert_int_equal(edit.caret, 2);
    press(&edit, SDLK_LEFT, 0);
    assert_int_equal(edit.caret, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caret_moves_and_erases_by_whole_characters),
        cmocka_unit_test(text_stops_at_either_limit_without_splitting_a_character),
        cmocka_unit_test(control_characters_and_bad_bytes_are_left_out),
        cmocka_unit_test(words_and_selections_are_erased_whole),
        cmocka_unit_test(enter_belongs_to_the_input_method_while_it_composes),
        cmocka_unit_test(an_accent_is_part_of_its_letter),
        cmocka_unit_test(a_password_keeps_its_bytes),
        cmocka_unit_test(the_arrows_follow_right_to_left_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
