// quantity.h: a number in a row of content, which is either fixed or follows a rule.
#pragma once

#include <stddef.h>
#include <string.h>

#include "sim/content/rules.h"

typedef enum { QUANTITY_FIXED, QUANTITY_FLOAT_RULE, QUANTITY_INT_RULE } QuantitySource;

// Zeroed is a fixed 0.
typedef struct {
    float factor;
    uint16_t offset; // in Rules
    uint8_t source;  // a QuantitySource
} Quantity;

// clang-format off
#define FIXED(value) {(value), 0, QUANTITY_FIXED}
#define BY_RULE(field) BY_RULE_TIMES(field, 1)
#define BY_RULE_TIMES(field, factor) {(factor), offsetof(Rules, field),                            \
    _Generic(((Rules *)0)->field, float: QUANTITY_FLOAT_RULE, int32_t: QUANTITY_INT_RULE)}
// clang-format on

static inline float quantity_value(Quantity quantity, const Rules *rules) {
    union {
        float real;
        int32_t whole;
    } rule = {.real = 1};
    if (quantity.source != QUANTITY_FIXED) {
        memcpy(&rule, (const char *)rules + quantity.offset, sizeof rule);
    }
    return quantity.factor * (quantity.source == QUANTITY_INT_RULE ? (float)rule.whole : rule.real);
}

static inline int32_t quantity_whole(Quantity quantity, const Rules *rules) {
    return (int32_t)quantity_value(quantity, rules);
}
