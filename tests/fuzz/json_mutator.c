// Lets libFuzzer change one value of a JSON input. Changing bytes mostly breaks the syntax, which
// would test only Jansson.
#include <jansson.h>

#include "base/memory.h"
#include "base/rng.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed);

static json_t *odd_value(Rng *rng, const json_t *old) {
    static const char *const numbers[] = {"0",
                                          "1",
                                          "2",
                                          "-1",
                                          "0.5",
                                          "1e-320",
                                          "1024",
                                          "1025",
                                          "86400",
                                          "2147483647",
                                          "-2147483648",
                                          "4294967295",
                                          "34359738368",
                                          "9007199254740992",
                                          "9223372036854775807",
                                          "1e308"};
    static const char *const others[] = {"null",
                                         "true",
                                         "false",
                                         "[]",
                                         "{}",
                                         "\"\"",
                                         "\"fail\"",
                                         "\"inconclusive\"",
                                         "\"<script>%n\\u001b[2J\\n\\u202e\""};
    const char *text = json_is_number(old) && rng_chance(rng, 0.9F)
                           ? numbers[rng_below(rng, COUNT_OF(numbers))]
                           : others[rng_below(rng, COUNT_OF(others))];
    return json_loads(text, JSON_DECODE_ANY, NULL);
}

static bool has_members(const json_t *value) {
    return json_array_size(value) + json_object_size(value) > 0;
}

// These two return a member to go on into, or NULL once they have made the change.
static json_t *change_array(Rng *rng, json_t *array) {
    const size_t index = rng_below(rng, (uint32_t)json_array_size(array));
    json_t *member = json_array_get(array, index);
    const uint32_t choice = rng_below(rng, 10);
    if (choice == 0) {
        json_array_remove(array, index);
    } else if (choice == 1) {
        json_array_append_new(array, json_deep_copy(member));
    } else if (has_members(member)) {
        return member;
    } else {
        json_array_set_new(array, index, odd_value(rng, member));
    }
    return NULL;
}

static json_t *change_object(Rng *rng, json_t *object) {
    void *at = json_object_iter(object);
    for (uint32_t skip = rng_below(rng, (uint32_t)json_object_size(object)); skip > 0; skip--) {
        at = json_object_iter_next(object, at);
    }
    json_t *member = json_object_iter_value(at);
    if (has_members(member) && rng_chance(rng, 0.95F)) {
        return member;
    }
    json_object_iter_set_new(object, at, odd_value(rng, member));
    return NULL;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed) {
    Rng rng = {seed};
    json_t *root = rng_chance(&rng, 0.9F) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!has_members(root)) {
        json_decref(root);
        return LLVMFuzzerMutate(data, size, max_size);
    }
    for (json_t *value = root; value != NULL;) {
        value = json_is_array(value) ? change_array(&rng, value) : change_object(&rng, value);
    }
    const size_t needed =
        json_dumpb(root, (char *)data, max_size, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(root);
    return needed < max_size ? needed : size;
}
