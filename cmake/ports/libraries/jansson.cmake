set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 1)
set(json_have_atomic_builtins 1)
set(json_have_sync_builtins 1)
configure_file("${SORTIE_SOURCES}/jansson/src/jansson_config.h.in" "${generated}/jansson_config.h")
file(CONFIGURE OUTPUT "${generated}/jansson_private_config.h" CONTENT "#define INITIAL_HASHTABLE_ORDER 3\n")
sortie_port_library(JANSSON jansson FILES src/*.c INCLUDE src
    PRIVATE_DEFINE HAVE_STDINT_H HAVE_UNISTD_H HAVE_SYS_TYPES_H HAVE_SYS_STAT_H HAVE_FCNTL_H
    HAVE_OPEN HAVE_CLOSE HAVE_READ USE_URANDOM USE_WINDOWS_CRYPTOAPI)
