// Hosting from the menu, with a server that is installed together with a page.
#include <stdio.h>

#include "platform/tcp.h"
#include "tests/ui/rig.h"
#include "tests/ui/sandbox.h"

static int run_in_home(const char *script) {
    char command[2 * TEST_PATH_BYTES];
    snprintf(command, sizeof command, "cd \"$HOME\" && %s", script);
    return system(command);
}

static void install_server(const Rig *rig) {
    sandbox_require();
    require(run_in_home("mkdir -p bin share/sortie/web && echo page >share/sortie/web/index.html &&"
                        "cp '" SORTIE_BIN_DIR "/sortie-server' bin") == 0);
    char path[2 * TEST_PATH_BYTES];
    snprintf(path, sizeof path, "%s/bin:/usr/sbin:/usr/bin:/sbin:/bin", rig->home.text);
    setenv("PATH", path, 1);
}

static Rig *open_host_screen(void **state, const char *const *flags) {
    Rig *rig = rig_start(state, flags);
    rig_until(rig, rig->app->menu.maps.child == NULL);
    rig_click(rig, "Host");
    return rig;
}

static const OwnServer *start_hosting(Rig *rig) {
    rig_click(rig, "Start");
    rig_until(rig, rig_is_playing(rig));
    return &rig->app->play->session->server;
}

TEST(a_scanner_reads_the_link_from_the_invitation_on_screen) {
    install_server(*state);
    if (run_in_home(
            "command -v zbarimg >/dev/null && ip link add dev lan type veth peer name far &&"
            "ip address add 192.0.2.10/24 broadcast + dev lan && ip link set lan up &&"
            "ip link set far up") != 0) {
        print_message("Skipped: it needs zbarimg (zbar-tools), and `ip` to make a veth pair.\n");
        skip();
    }
    const TestPath picture = scratch_path(&((Rig *)*state)->home, "invite.png");
    Rig *rig = open_host_screen(
        state, ARGS("--no-discovery", "--size", "800x600", "--screenshot", picture.text));
    assert_string_equal(start_hosting(rig)->web_link, "http://192.0.2.10:7480/");
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Invite");
    assert_int_equal(rig_stop(rig), EXIT_OK);
    assert_int_equal(
        run_in_home("zbarimg --nodbus --quiet --raw invite.png | grep -qx http://192.0.2.10:7480/"),
        0);
}

TEST(the_host_copies_the_link) {
    install_server(*state);
    Rig *rig = open_host_screen(state, ARGS("--no-discovery"));
    const OwnServer *server = start_hosting(rig);
    rig_tap(rig, SDL_SCANCODE_ESCAPE);
    rig_click(rig, "Invite");
    rig_click(rig, "Copy link");
    char *copied = SDL_GetClipboardText();
    assert_contains(copied, "http://");
    assert_string_equal(copied, server->web_link);
    SDL_free(copied);
}

TEST(another_port_stands_in_for_one_that_is_taken) {
    install_server(*state);
    Address usual = address_ipv4(0, 7480);
    const intptr_t squatter = tcp_listen(&usual, &(Error){0});
    const uint16_t port = start_hosting(open_host_screen(state, ARGS("--no-discovery")))->web_port;
    tcp_close(squatter);
    assert_true(port != 0 && port != 7480);
}

TEST(the_host_can_leave_browsers_out) {
    install_server(*state);
    Rig *rig = open_host_screen(state, ARGS("--no-discovery"));
    rig_click(rig, "Browsers and phones");
    assert_int_equal(start_hosting(rig)->web_port, 0);
}

int main(void) {
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_scanner_reads_the_link_from_the_invitation_on_screen),
        RIG_TEST(the_host_copies_the_link),
        RIG_TEST(another_port_stands_in_for_one_that_is_taken),
        RIG_TEST(the_host_can_leave_browsers_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
