#include <sodium.h>

#include "net/auth.h"
#include "tests/support/test.h"

static const Identity ann = {{1}};
static const Identity bob = {{2}};
static const Nonce today = {{3}};
static const Nonce yesterday = {{4}};

// Scores and bans are stored by key, so a stored identity must give the same one for ever.
TEST(an_identity_gives_the_ed25519_key_of_its_seed) {
    const Credentials credentials = auth_answer(&(Identity){{0}}, &today, "");
    char hex[2 * KEY_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, credentials.key.bytes, KEY_BYTES);
    assert_string_equal(hex, "3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29");
}

TEST(an_answer_proves_only_its_own_key_for_its_own_challenge) {
    Credentials credentials = auth_answer(&ann, &today, "");
    assert_true(auth_key_is_proven(&credentials, &today));
    assert_false(auth_key_is_proven(&credentials, &yesterday));
    assert_false(auth_key_is_proven(&(Credentials){0}, &today));
    for (size_t i = 0; i < SIGNATURE_BYTES; i++) {
        credentials.signature[i] ^= 1;
        assert_false(auth_key_is_proven(&credentials, &today));
        credentials.signature[i] ^= 1;
    }
    credentials.key = auth_answer(&bob, &today, "").key;
    assert_false(auth_key_is_proven(&credentials, &today));
}

TEST(a_password_proof_serves_no_other_password_challenge_or_key) {
    Credentials credentials = auth_answer(&ann, &today, "secret");
    assert_true(auth_password_is_proven(&credentials, &today, "secret"));
    assert_false(auth_password_is_proven(&credentials, &today, "secre"));
    assert_false(auth_password_is_proven(&credentials, &today, ""));
    assert_false(auth_password_is_proven(&credentials, &yesterday, "secret"));
    credentials.key = auth_answer(&bob, &today, "").key;
    assert_false(auth_password_is_proven(&credentials, &today, "secret"));
}

TEST(nonces_do_not_repeat) {
    Nonce nonces[2] = {0};
    auth_random(&nonces[0], sizeof(Nonce));
    auth_random(&nonces[1], sizeof(Nonce));
    assert_memory_not_equal(&nonces[0], &nonces[1], sizeof(Nonce));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_identity_gives_the_ed25519_key_of_its_seed),
        cmocka_unit_test(an_answer_proves_only_its_own_key_for_its_own_challenge),
        cmocka_unit_test(a_password_proof_serves_no_other_password_challenge_or_key),
        cmocka_unit_test(nonces_do_not_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
