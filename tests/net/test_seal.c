#include "net/fingerprint.h"
#include "net/seal.h"
#include "tests/support/test.h"

static const NoiseBytes prologue = {(const uint8_t *)"test", 4};
static const NoiseBytes words = {(const uint8_t *)"hold the bridge", 15};

typedef struct {
    NoiseHandshake initiator;
    uint8_t response[NOISE_RESPONSE_BYTES];
    Seal client, server;
} Pair;

static bool reads_response(const Pair *pair, NoiseSession *session) {
    return noise_read_response(&pair->initiator, (NoiseBytes){pair->response, NOISE_RESPONSE_BYTES},
                               (uint8_t[1]){0}, session);
}

static Pair shake_hands(void) {
    Pair pair;
    uint8_t request[NOISE_REQUEST_BYTES];
    pair.initiator = noise_write_request(prologue, &(NoiseKey){{8}}, (NoiseBytes){0}, request);
    const NoiseHandshake responder =
        noise_read_request(prologue, (NoiseBytes){request, sizeof request});
    const NoiseKeyPair key = noise_key_pair(&(NoiseKey){{16}});
    NoiseSession client;
    NoiseSession server;
    require(noise_write_response(&responder, &key, &(NoiseKey){{24}}, (NoiseBytes){request, 0},
                                 pair.response, &server));
    require(reads_response(&pair, &client));
    assert_memory_equal(&client.responder, &key.public, sizeof key.public);
    pair.client = seal_create(7, &client);
    pair.server = seal_create(7, &server);
    return pair;
}

static Datagram sealed(Seal *seal) {
    Datagram datagram;
    require(seal_close(seal, DATAGRAM_PAYLOAD, words, &datagram));
    return datagram;
}

static SealVerdict opened(Seal *seal, Datagram datagram) {
    uint8_t plain[SEAL_PLAIN_MAX_BYTES];
    const SealVerdict verdict = seal_open(seal, &datagram, plain);
    assert_true(verdict != SEAL_OPENED || memcmp(plain, words.bytes, words.size) == 0);
    return verdict;
}

TEST(a_response_with_any_bit_changed_is_refused_and_the_true_one_still_works) {
    Pair pair = shake_hands();
    NoiseSession session;
    for (size_t bit = 0; bit < 8 * sizeof pair.response; bit++) {
        pair.response[bit / 8] ^= 1 << bit % 8;
        assert_false(reads_response(&pair, &session));
        pair.response[bit / 8] ^= 1 << bit % 8;
    }
    assert_true(reads_response(&pair, &session));
}

TEST(a_request_whose_key_gives_a_known_secret_is_refused) {
    const uint8_t zeros[NOISE_REQUEST_BYTES] = {0};
    const NoiseHandshake responder =
        noise_read_request(prologue, (NoiseBytes){zeros, sizeof zeros});
    const NoiseKeyPair key = noise_key_pair(&(NoiseKey){{16}});
    uint8_t response[NOISE_RESPONSE_BYTES];
    assert_false(noise_write_response(&responder, &key, &(NoiseKey){{24}}, (NoiseBytes){zeros, 0},
                                      response, &(NoiseSession){0}));
}

TEST(sealing_adds_24_bytes_and_covers_every_bit) {
    Pair pair = shake_hands();
    Datagram datagram = sealed(&pair.client);
    assert_int_equal(datagram.size, words.size + 24);
    assert_null(memmem(datagram.bytes, datagram.size, "bridge", 6));
    for (size_t bit = 0; bit < 8 * (size_t)datagram.size; bit++) {
        Datagram damaged = datagram;
        damaged.bytes[bit / 8] ^= 1 << bit % 8;
        assert_int_equal(opened(&pair.server, damaged), SEAL_FORGED);
        damaged = datagram;
        damaged.size = bit / 8;
        assert_int_equal(opened(&pair.server, damaged), SEAL_FORGED);
    }
    assert_int_equal(opened(&pair.client, datagram), SEAL_FORGED);
    assert_int_equal(opened(&pair.server, datagram), SEAL_OPENED);
}

TEST(each_datagram_opens_once_in_any_order_within_the_window) {
    Pair pair = shake_hands();
    static Datagram datagrams[SEAL_WINDOW + 1];
    for (int32_t round = 0; round < 3; round++) {
        for (size_t i = 0; i <= SEAL_WINDOW; i++) {
            datagrams[i] = sealed(&pair.client);
        }
        for (size_t i = SEAL_WINDOW; i > 0; i--) {
            assert_int_equal(opened(&pair.server, datagrams[i]), SEAL_OPENED);
        }
        for (size_t i = 0; i <= SEAL_WINDOW; i++) {
            assert_int_equal(opened(&pair.server, datagrams[i]), SEAL_REPEATED);
        }
    }
}

TEST(the_last_counter_works_and_none_is_used_again) {
    Pair pair = shake_hands();
    pair.client.sent = UINT32_MAX - 1;
    Datagram datagram = sealed(&pair.client);
    assert_int_equal(opened(&pair.server, datagram), SEAL_OPENED);
    assert_int_equal(opened(&pair.server, datagram), SEAL_REPEATED);
    assert_false(seal_close(&pair.client, DATAGRAM_PAYLOAD, words, &datagram));
}

// People write fingerprints down, so a key must give the same one for ever.
TEST(a_fingerprint_is_the_start_of_the_keys_sha256_however_it_is_typed) {
    const Fingerprint right = fingerprint_of(&(ServerKey){{0}});
    assert_string_equal(right.text, "6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20");
    Fingerprint typed;
    Error error;
    assert_true(fingerprint_parse(" 66:68 7AAD-f862bd776c8fc18b8e9f8e20\r\n", &typed, &error));
    assert_true(fingerprint_equal(&typed, &right));
    assert_false(fingerprint_parse("6668-7aad", &typed, &error));
    assert_false(fingerprint_parse("6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20-00", &typed, &error));
    assert_false(fingerprint_parse("6668-7aad-f862-bd77-6c8f-c18b-8e9f-8e20 x", &typed, &error));
    assert_contains(error.message, "32 hexadecimal digits");
}

int main(void) {
    auth_random(&(uint8_t){0}, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_response_with_any_bit_changed_is_refused_and_the_true_one_still_works),
        cmocka_unit_test(a_request_whose_key_gives_a_known_secret_is_refused),
        cmocka_unit_test(sealing_adds_24_bytes_and_covers_every_bit),
        cmocka_unit_test(each_datagram_opens_once_in_any_order_within_the_window),
        cmocka_unit_test(the_last_counter_works_and_none_is_used_again),
        cmocka_unit_test(a_fingerprint_is_the_start_of_the_keys_sha256_however_it_is_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
