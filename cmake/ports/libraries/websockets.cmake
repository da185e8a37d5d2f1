# A server of plain HTTP/1 and WebSockets, and nothing else.
foreach(feature LWS_ROLE_H1 LWS_ROLE_WS LWS_ROLE_RAW LWS_ROLE_RAW_FILE LWS_WITH_NETWORK
        LWS_WITH_SERVER LWS_WITHOUT_CLIENT LWS_NO_CLIENT LWS_WITHOUT_EXTENSIONS LWS_WITH_POLL
        LWS_WITH_DIR LWS_WITH_FILE_OPS LWS_WITH_IPV6 LWS_WITH_NO_LOGS LWS_NO_DAEMONIZE
        LWS_WITH_CUSTOM_HEADERS LWS_WITH_HTTP_UNCOMMON_HEADERS LWS_HAVE_ATOLL LWS_HAVE_VSNPRINTF
        LWS_HAVE_INTTYPES_H LWS_HAVE_STDINT_H LWS_HAVE_STDLIB_H LWS_HAVE_STRING_H
        LWS_HAVE_SYS_STAT_H LWS_HAVE_SYS_TYPES_H LWS_HAVE_UNISTD_H LWS_HAVE_FCNTL_H
        LWS_HAVE_MALLOC_H)
    set(${feature} 1)
endforeach()
set(LWS_LIBRARY_VERSION_MAJOR 4)
set(LWS_LIBRARY_VERSION_MINOR 3)
set(LWS_LIBRARY_VERSION_PATCH 0)
set(LWS_LIBRARY_VERSION 4.3)
set(LWS_BUILD_HASH unknown)
set(LWS_MAX_SMP 1)
set(LWS_LOGGING_BITFIELD_CLEAR 0)
set(LWS_LOGGING_BITFIELD_SET 0)
foreach(header lws_config.h lws_config_private.h)
    configure_file("${SORTIE_SOURCES}/libwebsockets/cmake/${header}.in" "${generated}/${header}")
endforeach()

set(folders core core-net event-libs event-libs/poll plat/windows roles roles/h1 roles/http
    roles/listen roles/pipe roles/raw-file roles/raw-skt roles/ws system system/metrics)
list(TRANSFORM folders PREPEND lib/)
list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE files)
sortie_port_library(WEBSOCKETS libwebsockets
    FILES ${files} lib/roles/http/server/server.c lib/misc/base64-decode.c
          lib/misc/prng.c lib/misc/sha-1.c win32port/win32helpers/gettimeofday.c
    EXCLUDE "(client|client-[a-z-]+|cookie|lws-dsh|metrics|minilex|route|sequencer|state|-plugins|-resolv|-spawn)\\.c$"
    INCLUDE include PRIVATE_INCLUDE lib ${folders} lib/system/smd win32port/win32helpers
    PRIVATE_DEFINE NDEBUG LINK ws2_32)
# On Windows its header uses these types without including them.
target_compile_options(port_WEBSOCKETS INTERFACE -include stdint.h)
