# The files here suit every system, and one subfolder supplies the rest of what the headers declare.
if(WIN32)
    set(system windows)
elseif(EMSCRIPTEN)
    set(system web)
else()
    set(system posix)
endif()

sortie_library(sortie_platform . sortie_base)
file(GLOB system_sources CONFIGURE_DEPENDS "${system}/*.c")
if(NOT EMSCRIPTEN)
    list(APPEND system_sources sockets/ip.c)
endif()
target_sources(sortie_platform PRIVATE ${system_sources})

if(system STREQUAL web)
    # Emscripten imitates this much of POSIX.
    set(imitated posix/clock.c posix/file.c posix/transcode.c posix/waiting.c)
    target_sources(sortie_platform PRIVATE ${imitated})
    set_source_files_properties(${imitated} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
elseif(system STREQUAL posix)
    # Without this, the C library declares only ISO C.
    set_source_files_properties(${system_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
    target_link_libraries(sortie_platform PUBLIC Threads::Threads)
elseif(WIN32)
    target_link_libraries(sortie_platform PUBLIC gdi32 iphlpapi ole32 usp10 uuid ws2_32)
endif()
