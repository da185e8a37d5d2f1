#include "client/ui/widgets/text_edit.h"

#include <stdio.h>
#include <string.h>

#include <SDL.h>
#include <utf8proc.h>

#include "base/text.h"
#include "client/ui/gfx/bidi.h"

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0U) == 0x80U;
}

// An accent goes with the letter before it: the caret never parts them, and they count as one.
static bool starts_character(const TextEdit *edit, size_t offset) {
    const char *at = edit->text + offset;
    return offset == 0 || (!continues_character(*at) && !text_starts_with_mark(at));
}

size_t text_edit_next(const TextEdit *edit, size_t offset) {
    offset += edit->text[offset] != '\0';
    while (!starts_character(edit, offset)) {
        offset++;
    }
    return offset;
}

static size_t previous(const TextEdit *edit, size_t offset) {
    offset -= offset > 0;
    while (!starts_character(edit, offset)) {
        offset--;
    }
    return offset;
}

static size_t count_characters(const TextEdit *edit) {
    size_t count = 0;
    for (size_t offset = 0; edit->text[offset] != '\0'; offset = text_edit_next(edit, offset)) {
        count++;
    }
    return count;
}

static size_t word_start(const TextEdit *edit, size_t offset) {
    offset = previous(edit, offset);
    while (offset > 0 && (edit->text[offset] == ' ' || edit->text[offset - 1] != ' ')) {
        offset--;
    }
    return offset;
}

// A selection goes instead, if there is one.
static void erase(TextEdit *edit, size_t from, size_t to) {
    const size_t length = strlen(edit->text);
    from = edit->all_selected ? 0 : from;
    to = edit->all_selected ? length : to;
    memmove(edit->text + from, edit->text + to, length - to + 1);
    edit->caret = from;
    edit->all_selected = false;
}

TextEdit text_edit_make(const char *text, size_t capacity, size_t max_characters) {
    TextEdit edit = {.max_bytes = SDL_min(capacity, TEXT_EDIT_BYTES) - 1,
                     .max_characters = max_characters};
    text_edit_insert(&edit, text);
    return edit;
}

TextEdit text_edit_make_exact(const char *text, size_t capacity) {
    TextEdit edit = text_edit_make("", capacity, capacity);
    edit.exact = true;
    text_edit_insert(&edit, text);
    return edit;
}

// False if it does not fit.
static bool insert_character(TextEdit *edit, const char *bytes, size_t size) {
    char head[TEXT_EDIT_BYTES + 4];
    snprintf(head, sizeof head, "%.*s%.*s", (int)edit->caret, edit->text, (int)size, bytes);
    if (!edit->exact) {
        text_compose(head, sizeof head);
    }
    TextEdit longer = *edit;
    longer.caret = strlen(head);
    const size_t length =
        (size_t)snprintf(longer.text, sizeof longer.text, "%s%s", head, edit->text + edit->caret);
    if (length > edit->max_bytes || count_characters(&longer) > edit->max_characters) {
        return false;
    }
    *edit = longer;
    return true;
}

void text_edit_insert(TextEdit *edit, const char *text) {
    erase(edit, edit->caret, edit->caret);
    for (size_t size = 0; *text != '\0'; text += size) {
        int32_t character = 0;
        const utf8proc_ssize_t decoded = utf8proc_iterate(
            (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)text_length(text, 4), &character);
        size = decoded > 0 ? (size_t)decoded : 1;
        if (decoded <= 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC) {
            continue;
        }
        if (!insert_character(edit, text, size)) {
            return;
        }
    }
}

void text_edit_backspace(TextEdit *edit) {
    erase(edit, previous(edit, edit->caret), edit->caret);
}

void text_edit_paste(TextEdit *edit) {
    char *clipboard = SDL_GetClipboardText();
    if (clipboard == NULL) {
        return;
    }
    for (char *at = strpbrk(clipboard, "\n\t"); at != NULL; at = strpbrk(at, "\n\t")) {
        *at = at[1] == '\0' ? '\0' : ' ';
    }
    text_edit_insert(edit, clipboard);
    SDL_free(clipboard);
}

static void move_caret(TextEdit *edit, size_t offset) {
    edit->caret = offset;
    edit->all_selected = false;
}

// By the letter on the key, or by its place where the layout has no Latin letters.
static void handle_shortcut(TextEdit *edit, const SDL_Keysym *key) {
    const bool latin = key->sym >= SDLK_a && key->sym <= SDLK_z;
    const SDL_Keycode letter = latin ? key->sym : SDLK_a + (int32_t)key->scancode - SDL_SCANCODE_A;
    if (letter == SDLK_v) {
        text_edit_paste(edit);
    } else if (letter == SDLK_a) {
        edit->all_selected = true;
    } else if ((letter == SDLK_c || letter == SDLK_x) && !edit->secret) {
        SDL_SetClipboardText(edit->text);
        if (letter == SDLK_x) {
            erase(edit, 0, strlen(edit->text));
        }
    }
}

static SDL_Keycode backward_key(const TextEdit *edit) {
    const bool mirrored = !edit->secret && bidi_is_right_to_left(edit->text, strlen(edit->text));
    return mirrored ? SDLK_RIGHT : SDLK_LEFT;
}

static bool handle_key(TextEdit *edit, const SDL_Keysym *key) {
    // AltGr, which types characters, arrives as Ctrl and Alt on some systems.
    const bool control = (key->mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key->mod & KMOD_ALT) == 0;
    const size_t before = control ? word_start(edit, edit->caret) : previous(edit, edit->caret);
    switch (key->sym) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
    case SDLK_ESCAPE:
    case SDLK_TAB:
    case SDLK_UP:
    case SDLK_DOWN:
    case SDLK_PAGEUP:
    case SDLK_PAGEDOWN:
        return false;
    case SDLK_BACKSPACE:
        erase(edit, before, edit->caret);
        break;
    case SDLK_DELETE:
        erase(edit, edit->caret, text_edit_next(edit, edit->caret));
        break;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        move_caret(edit,
                   key->sym == backward_key(edit) ? before : text_edit_next(edit, edit->caret));
        break;
    case SDLK_HOME:
        move_caret(edit, 0);
        break;
    case SDLK_END:
        move_caret(edit, strlen(edit->text));
        break;
    default:
        if (control) {
            handle_shortcut(edit, key);
        } else if (key->sym == SDLK_INSERT && (key->mod & KMOD_SHIFT) != 0) {
            text_edit_paste(edit);
        }
    }
    return true;
}

bool text_edit_handle(TextEdit *edit, const SDL_Event *event) {
    switch (event->type) {
    case SDL_TEXTINPUT:
        edit->composition[0] = '\0';
        text_edit_insert(edit, event->text.text);
        return true;
    case SDL_TEXTEDITING:
        text_copy(edit->composition, sizeof edit->composition, event->edit.text);
        return true;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        text_copy(edit->composition, sizeof edit->composition, event->editExt.text);
        return true;
#endif
    case SDL_KEYDOWN:
        return edit->composition[0] != '\0' || handle_key(edit, &event->key.keysym);
    default:
        return false;
    }
}
