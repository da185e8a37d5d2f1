#include "client/ui/app/app.h"
#include "platform/program.h"

int main(int argc, char **argv) {
    argv = program_start(&argc, argv);
    ExitCode exit_code = EXIT_OK;
    App *app = app_start(argc, argv, &exit_code);
    if (app == NULL) {
        return (int)exit_code;
    }
    while (app_frame(app)) {
    }
    return (int)app_finish(app);
}
