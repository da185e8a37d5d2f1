# SQLite's own tools join its source into one file. They need a native compiler and tclsh.
set(root "${SORTIE_SOURCES}/sqlite3")
if("${root}/manifest" IS_NEWER_THAN "${generated}/sqlite3.c")
    execute_process(COMMAND make -s -f "${root}/Makefile.linux-gcc" "TOP=${root}" OPTS= sqlite3.c
        WORKING_DIRECTORY "${generated}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
sortie_port_library(SQLITE sqlite3 FILES "${generated}/sqlite3.c"
    PRIVATE_DEFINE SQLITE_OMIT_LOAD_EXTENSION)
# Optimising it would take longer than all the game's code, and it holds few rows, off the tick.
target_compile_options(port_SQLITE PRIVATE -O0)
