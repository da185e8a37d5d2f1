# The target sortie_enet: an ENet whose sockets and clock shared/net/enet_platform.c can replace.

set(SORTIE_ENET_SOURCE "" CACHE PATH "ENet's source, to compile in place of the system's library")

if(SORTIE_ENET_SOURCE)
    set(portable_files callbacks.c compress.c host.c list.c packet.c peer.c protocol.c)
    list(TRANSFORM portable_files PREPEND "${SORTIE_ENET_SOURCE}/")
    add_library(sortie_enet STATIC ${portable_files})
    target_include_directories(sortie_enet SYSTEM PUBLIC "${SORTIE_ENET_SOURCE}/include")
    target_compile_definitions(sortie_enet PRIVATE _GNU_SOURCE)
    # ENet's commands are packed, and it casts them freely.
    target_compile_options(sortie_enet PRIVATE -w -fno-sanitize=undefined)
    if(WIN32)
        target_link_libraries(sortie_enet PUBLIC ws2_32) # for htonl
    endif()
    return()
endif()

sortie_require(ENET libenet libenet-dev)
add_library(sortie_enet INTERFACE)
target_link_libraries(sortie_enet INTERFACE PkgConfig::ENET)

# A library linked with -Bsymbolic-functions, as Ubuntu's are, always calls its own.
include(CheckCSourceRuns)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::ENET)
check_c_source_runs("
    #include <enet/enet.h>
    ENetSocket enet_socket_create(ENetSocketType type) { return 12345; }
    int main(void) { return enet_host_create(0, 1, 1, 0, 0)->socket != 12345; }"
    SORTIE_ENET_TAKES_OUR_SOCKETS)
unset(CMAKE_REQUIRED_LIBRARIES)
if(NOT SORTIE_ENET_TAKES_OUR_SOCKETS)
    message(FATAL_ERROR
        "This system's libenet does not let Sortie encrypt what it sends, so ENet must be compiled "
        "in. The scripts do that for you; by hand, add: "
        "-DSORTIE_ENET_SOURCE=$(scripts/fetch-sources --any-version enet)/enet")
endif()
