# How the Windows programs are compiled: with every library inside, so that nothing is installed.

enable_language(RC)
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
# Windows 10, and C's own printf formats in place of Microsoft's.
add_compile_definitions(_WIN32_WINNT=0x0A00 __USE_MINGW_ANSI_STDIO=1)
# Linux gives the main thread 8 MB of stack, and Windows would give 2.
add_link_options(-static -s -Wl,--gc-sections,--stack,8388608,--no-insert-timestamp)

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
