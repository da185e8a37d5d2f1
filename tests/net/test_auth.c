#include <sodium.h>

#include "protocol/auth.h"
#include "tests/support/test.h"

static const Identity ann = {{1}};
static const Identity bob = {{2}};
static const HandshakeHash today = {{3}};
static const HandshakeHash yesterday = {{4}};
static const ServerKey home = {{5}};
static const PasswordKey none;

static PasswordKey stretched(const char *password, const ServerKey *server) {
    PasswordKey key = {0};
    auth_stretch_password(&key, password, server);
    return key;
}

// Scores and bans are stored by key, so a stored identity must give the same one for ever.
TEST(an_identity_gives_the_ed25519_key_of_its_seed) {
    const Credentials credentials = auth_answer(&(Identity){{0}}, &today, &none);
    char hex[2 * KEY_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, credentials.key.bytes, KEY_BYTES);
    assert_string_equal(hex, "3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29");
}

TEST(an_answer_proves_only_its_own_key_for_its_own_handshake) {
    Credentials credentials = auth_answer(&ann, &today, &none);
    assert_true(auth_key_is_proven(&credentials, &today));
    assert_false(auth_key_is_proven(&credentials, &yesterday));
    assert_false(auth_key_is_proven(&(Credentials){0}, &today));
    for (size_t i = 0; i < SIGNATURE_BYTES; i++) {
        credentials.signature[i] ^= 1;
        assert_false(auth_key_is_proven(&credentials, &today));
        credentials.signature[i] ^= 1;
    }
    credentials.key = auth_answer(&bob, &today, &none).key;
    assert_false(auth_key_is_proven(&credentials, &today));
}

TEST(a_password_proof_serves_no_other_password_server_handshake_or_key) {
    const PasswordKey secret = stretched("secret", &home);
    const PasswordKey others[] = {stretched("secre", &home), stretched("", &home),
                                  stretched("secret", &(ServerKey){{5, [KEY_BYTES - 1] = 1}})};
    Credentials credentials = auth_answer(&ann, &today, &secret);
    assert_true(auth_password_is_proven(&credentials, &today, &secret));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        assert_false(auth_password_is_proven(&credentials, &today, &others[i]));
    }
    assert_false(auth_password_is_proven(&credentials, &yesterday, &secret));
    credentials.key = auth_answer(&bob, &today, &none).key;
    assert_false(auth_password_is_proven(&credentials, &today, &secret));
}

TEST(a_password_is_stretched_again_only_if_it_or_the_server_changes) {
    PasswordKey key = stretched("secret", &home);
    key.bytes[0] ^= 1;
    const PasswordKey marked = key;
    auth_stretch_password(&key, "secret", &home);
    assert_memory_equal(&key, &marked, sizeof key);
    auth_stretch_password(&key, "other", &home);
    assert_memory_equal(key.bytes, stretched("other", &home).bytes, KEY_BYTES);
    auth_stretch_password(&key, "other", &(ServerKey){{6}});
    assert_memory_equal(key.bytes, stretched("other", &(ServerKey){{6}}).bytes, KEY_BYTES);
}

TEST(identities_do_not_repeat) {
    Identity identities[2] = {0};
    auth_random(&identities[0], sizeof(Identity));
    auth_random(&identities[1], sizeof(Identity));
    assert_memory_not_equal(&identities[0], &identities[1], sizeof(Identity));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_identity_gives_the_ed25519_key_of_its_seed),
        cmocka_unit_test(an_answer_proves_only_its_own_key_for_its_own_handshake),
        cmocka_unit_test(a_password_proof_serves_no_other_password_server_handshake_or_key),
        cmocka_unit_test(a_password_is_stretched_again_only_if_it_or_the_server_changes),
        cmocka_unit_test(identities_do_not_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
