// json_answer.h: how sortie-ctl answers with --json.
#pragma once

#include "base/error.h"

// Prints one object: `ok`, `code`, `error` and `lines`, and the fields of `data`. That is a JSON
// object, or else empty. If it failed, the last line of `text` is the error.
void json_answer_print(ExitCode code, const char *data, const char *text);
