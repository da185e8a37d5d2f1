#include "client/ui/profile/bests.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[64];
} Key;

static Key key_of(Mode mode, Feat feat) {
    static const char *const names[FEAT_COUNT] = {"score", "streak", "wave"};
    Key key;
    snprintf(key.text, sizeof key.text, "best-%s-%s", names[feat], mode_names[mode]);
    return key;
}

BestNews bests_add_round(Bests *bests, Mode mode, const uint32_t amounts[FEAT_COUNT]) {
    uint32_t *held = bests->amounts[mode];
    BestNews news = {FEAT_SCORE, held[FEAT_SCORE], held[FEAT_SCORE]};
    for (Feat feat = 0; feat < FEAT_COUNT; feat++) {
        if (amounts[feat] > held[feat]) {
            news = news.amount == news.before ? (BestNews){feat, amounts[feat], held[feat]} : news;
            held[feat] = amounts[feat];
        }
    }
    return news;
}

void bests_take_line(Bests *bests, const Setting *setting) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (Feat feat = 0; feat < FEAT_COUNT; feat++) {
            if (strcmp(setting->key, key_of(mode, feat).text) == 0) {
                const long amount = strtol(setting->value, NULL, 10);
                bests->amounts[mode][feat] =
                    amount > 0 && amount < INT32_MAX ? (uint32_t)amount : 0;
            }
        }
    }
}

void bests_write(FILE *file, const Bests *bests) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (Feat feat = 0; feat < FEAT_COUNT; feat++) {
            if (bests->amounts[mode][feat] > 0) {
                fprintf(file, "%s = %u\n", key_of(mode, feat).text, bests->amounts[mode][feat]);
            }
        }
    }
}
