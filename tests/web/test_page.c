// What the web port of a real sortie-server serves, and how it starts.
#include <stdio.h>
#include <unistd.h>

#include "tests/web/browser.h"

static Output get(Address web, const char *path) {
    return browser_ask(web, "GET", path, "");
}

TEST(the_page_is_never_cached_and_its_files_always_are) {
    const TestPath folder = scratch_create();
    const TestPath root = page_write(&folder);
    write_text(&root, "sortie-89abcdef0123.wasm", "code");
    Rig *rig = rig_start(&folder, ARGS("--web", "0", "--web-root", root.text));
    const Address web = rig_web_address(rig);
    process_await(&rig->server, "browsers can play at http://127.0.0.1:");
    for (const char *const *path = ARGS("/", "/?name=Ann%20Lee", "/index.html"); *path; path++) {
        const Output page = get(web, *path);
        assert_output(page, 200, "\r\n\r\n" PAGE_TEXT);
        assert_output(page, 200, "Content-Type: text/html; charset=utf-8\r\n");
        assert_output(page, 200, "Cache-Control: no-store\r\n");
        assert_output(page, 200, "default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
    }
    assert_output(get(web, "/" PAGE_SCRIPT), 200, "immutable\r\n");
    assert_output(get(web, "/sortie-89abcdef0123.wasm"), 200, "Content-Type: application/wasm\r\n");
    const Output head = browser_ask(web, "HEAD", "/" PAGE_SCRIPT, "");
    assert_output(head, 200, "Content-Length: 12\r\n");
    assert_false(output_has(head, "plain script"));
    assert_near(rig_metric(rig, "sortie_web_pages_total"), 3, 0);

    const Output packed = browser_ask(web, "GET", "/" PAGE_SCRIPT, "Accept-Encoding: br, gzip\r\n");
    assert_output(packed, 200, "Content-Encoding: gzip\r\n");
    assert_output(packed, 200, "packed script");
    assert_output(browser_ask(web, "GET", "/" PAGE_SCRIPT, "Accept-Encoding: gzip;q=0\r\n"), 200,
                  "plain script");
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(nothing_but_the_games_own_files_is_served) {
    const TestPath folder = scratch_create();
    const TestPath root = page_write(&folder);
    const TestPath secret = write_text(&folder, "secret.00000000.txt", "secret");
    write_text(&root, "notes.txt", "secret");
    write_text(&root, "key.00000000.pem", "secret");
    require(symlink(secret.text, scratch_path(&root, "link.00000000.txt").text) == 0);
    Rig *rig = rig_start(&folder, ARGS("--web", "0", "--web-root", root.text));
    const Address web = rig_web_address(rig);
    for (const char *const *path = ARGS("/notes.txt", "/key.00000000.pem", "/link.00000000.txt",
                                        "/../secret.00000000.txt", "/%2e%2e/secret.00000000.txt",
                                        secret.text, "/page.0123abcd.js.gz", "/metrics", "/ws");
         *path; path++) {
        assert_output(get(web, *path), 404, "no such file");
    }
    assert_output(browser_ask(web, "POST", "/", "Content-Length: 0\r\n"), 405, "Only GET");
    char huge[9000];
    snprintf(huge, sizeof huge, "Cookie: %08500d\r\n", 0);
    assert_int_not_equal(browser_ask(web, "GET", "/", huge).code, 200);
    assert_output(get(web, "/"), 200, PAGE_TEXT);
    rig_stop(rig);
    scratch_remove(&folder);
}

TEST(an_upgrade_under_a_running_server_leaves_the_page_that_matches_it) {
    const TestPath folder = scratch_create();
    const TestPath root = page_write(&folder);
    Rig *rig = rig_start(&folder, ARGS("--web", "0", "--web-root", root.text));
    scratch_remove(&root);
    page_write(&folder);
    write_text(&root, "index.html", "a newer page");
    write_text(&root, PAGE_SCRIPT, "");
    assert_output(get(rig_web_address(rig), "/"), 200, PAGE_TEXT);
    assert_output(get(rig_web_address(rig), "/" PAGE_SCRIPT), 200, "plain script");
    rig_stop(rig);
    scratch_remove(&folder);
}

static Output start_with(const TestPath *folder, const char *web, const char *root,
                         const char *last) {
    return RUN("sortie-server", "--bind", "127.0.0.1", "--port", "0", "--state-dir", folder->text,
               "--web", web, "--web-root", root, last);
}

TEST(a_start_and_a_check_say_what_is_missing) {
    const TestPath folder = scratch_create();
    const TestPath root = page_write(&folder);
    Rig *rig = rig_start(&folder, ARGS("--web", "0", "--web-root", root.text));
    const AddressText taken = address_text(rig_web_address(rig));
    assert_output(start_with(&folder, taken.text, root.text, "--check"), 0, "map ");
    assert_output(start_with(&folder, taken.text, root.text, "--duration=1"), 1,
                  "cannot serve browsers on 127.0.0.1:");
    rig_stop(rig);

    for (const char *const *last = ARGS("--check", "--duration=1"); *last; last++) {
        assert_output(start_with(&folder, "0", folder.text, *last), 2, "run scripts/build-web");
    }
    require(unlink(scratch_path(&root, PAGE_SCRIPT).text) == 0);
    assert_output(start_with(&folder, "0", root.text, "--check"), 2, "lacks " PAGE_SCRIPT);
    require(unlink(scratch_path(&root, PAGE_SCRIPT ".gz").text) == 0);
    assert_output(start_with(&folder, "0", root.text, "--check"), 2, "lacks " PAGE_SCRIPT);
    assert_output(RUN("sortie-server", "--web", "everywhere"), 2, "web must be ADDR:PORT");
    assert_output(RUN("sortie-server", "--web-proxy", "caddy"), 2, "web-proxy must be one address");
    scratch_remove(&folder);
}

TEST(a_root_in_a_settings_file_is_relative_to_that_file) {
    const TestPath folder = scratch_create();
    page_write(&folder);
    const TestPath file = write_text(&folder, "server.ini", "web = 0\nweb-root = web\n");
    Rig *rig = rig_start(&folder, ARGS("--config", file.text));
    assert_output(get(rig_web_address(rig), "/"), 200, PAGE_TEXT);
    rig_stop(rig);
    scratch_remove(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_never_cached_and_its_files_always_are),
        cmocka_unit_test(nothing_but_the_games_own_files_is_served),
        cmocka_unit_test(an_upgrade_under_a_running_server_leaves_the_page_that_matches_it),
        cmocka_unit_test(a_start_and_a_check_say_what_is_missing),
        cmocka_unit_test(a_root_in_a_settings_file_is_relative_to_that_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
