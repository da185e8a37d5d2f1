#include "client/ui/app/watching.h"

#include "base/text.h"
#include "client/ui/replay/timeline.h"
#include "client/ui/replay/viewer_input.h"
#include "replay/describe.h"

static Replay *open_or_explain(const char *path, Error *error) {
    Replay *replay = replay_open(path, error);
    if (replay == NULL) {
        text_mask_controls(error->message);
        fprintf(stderr, "sortie: %s.\n", error->message);
    }
    return replay;
}

bool watching_open_given(const Settings *settings, Replay **replay, ExitCode *exit_code) {
    const char *path = settings->replay.text;
    if (path[0] == '\0') {
        return true;
    }
    *replay = open_or_explain(path, &(Error){0});
    if (*replay == NULL) {
        *exit_code = EXIT_BAD_USAGE;
        return false;
    }
    if (!settings->describe) {
        return true;
    }
    replay_describe(*replay, path, stdout);
    if (replay_flaw(*replay) != NULL) {
        fprintf(stderr, "sortie: %s\n", replay_flaw(*replay));
    }
    replay_close(*replay);
    *exit_code = fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
    return false;
}

void watching_start_chosen(App *app) {
    Error error;
    Replay *replay = open_or_explain(app->menu.replay_path.text, &error);
    if (replay == NULL) {
        notices_add(&app->notices, NOTICE_PROBLEM, "Sortie %s.", error.message);
        return;
    }
    app->viewer = viewer_start(replay, 0, &app->gui, &app->profile, &app->notices);
}

void watching_update(App *app, float frame_s) {
    viewer_handle_held(app->viewer, frame_s);
    viewer_update(app->viewer, frame_s);
    if (app->viewer->wants_to_leave) {
        viewer_end(app->viewer);
        app->viewer = NULL;
    }
}

void watching_draw(App *app) {
    backdrop_destroy(app->backdrop);
    app->backdrop = NULL;
    viewer_draw(app->viewer);
    timeline_draw(app->viewer);
}
