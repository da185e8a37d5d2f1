// checks.h: what every fuzz target defines, and what it may demand of the code under test.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "platform/log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts, which is how a fuzzer learns of a fault.
#define check(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
_Noreturn void check_failed(const char *condition, const char *file, int line);

// Valid UTF-8 with no control character or direction override. These do not rely on base/text.h,
// since they judge it.
bool is_plain_line(const char *text);
bool is_plain_lines(const char *text);

// Checks that each entry is one plain line.
Logger checking_logger(void);
