// text_edit.h: one line of UTF-8 being typed, with a caret and an input method's unfinished text.
#pragma once

#include <stdbool.h>

#include <SDL_events.h>

enum { TEXT_EDIT_BYTES = 640 };

typedef struct {
    char text[TEXT_EDIT_BYTES];
    size_t caret; // in bytes
    bool all_selected;
    char composition[128];
    size_t max_bytes, max_characters;
    bool secret; // shown as dots, and never copied
    bool exact;  // accents are not merged into their letters
} TextEdit;

// `capacity` is that of the buffer the text is meant for.
TextEdit text_edit_make(const char *text, size_t capacity, size_t max_characters);
// For a password, whose bytes must stay as they were typed.
TextEdit text_edit_make_exact(const char *text, size_t capacity);
// Takes what fits, without line breaks or control characters.
void text_edit_insert(TextEdit *edit, const char *text);
void text_edit_backspace(TextEdit *edit);
void text_edit_paste(TextEdit *edit);
// Where the character after the one at `offset` starts.
size_t text_edit_next(const TextEdit *edit, size_t offset);
// Returns whether the event was typing. The keys that work a menu are not, unless the input
// method is using them.
bool text_edit_handle(TextEdit *edit, const SDL_Event *event);
