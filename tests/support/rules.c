#include "tests/support/rules.h"

#include <stdio.h>

#include "tests/support/test.h"

Rules test_rules(const char *assignments) {
    RuleChoices choices = {0};
    char text[1024];
    snprintf(text, sizeof text, "%s", assignments ? assignments : "");
    char *rest = NULL;
    for (const char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        Error error;
        if (!rules_choose_assignment(&choices, word, &error)) {
            fail_msg("%s", error.message);
        }
    }
    return rules_resolve(&choices);
}
