#include "tests/fuzz/script.h"

#include <string.h>

static const char separator[4] = {'\n', '-', '-', '\n'};
enum { HEAD_BYTES = 2 };

bool script_next(Script *script, ScriptStep *step) {
    if (script->size < HEAD_BYTES) {
        return false;
    }
    const uint8_t *payload = script->rest + HEAD_BYTES;
    const size_t left = script->size - HEAD_BYTES;
    const uint8_t *end = memmem(payload, left, separator, sizeof separator);
    *step = (ScriptStep){(StepAction)(script->rest[0] % STEP_ACTION_COUNT), script->rest[1],
                         payload, end != NULL ? (size_t)(end - payload) : left};
    const size_t used = end != NULL ? step->size + sizeof separator : left;
    *script = (Script){payload + used, left - used};
    return true;
}

void script_write(FILE *file, ScriptStep step) {
    fputc((int)step.action, file);
    fputc(step.argument, file);
    if (step.size > 0) {
        fwrite(step.payload, 1, step.size, file);
    }
    fwrite(separator, 1, sizeof separator, file);
}

void step_set_rule(const ScriptStep *step, Rules *rules) {
    const OptionTable table = rules_table();
    const OptionSpec *spec = &table.specs[step->argument % table.count];
    const uint8_t level = step->size > 0 ? step->payload[0] : 0;
    const double value = spec->min + (spec->max - spec->min) * level / UINT8_MAX;
    void *field = (char *)rules + spec->offset;
    if (spec->type == OPTION_FLOAT) {
        *(float *)field = (float)value;
    } else if (spec->type == OPTION_INT) {
        *(int32_t *)field = (int32_t)value;
    } else if (spec->type == OPTION_BOOL) {
        *(bool *)field = level % 2 != 0;
    }
}

void step_text(const ScriptStep *step, char *text, size_t capacity) {
    const size_t length = step->size < capacity ? step->size : capacity - 1;
    memcpy(text, step->payload, length);
    text[length] = '\0';
}
