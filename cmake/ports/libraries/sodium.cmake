set(root "${SORTIE_SOURCES}/libsodium")
configure_file("${root}/builds/msvc/version.h" "${generated}/sodium/version.h" COPYONLY)
file(GLOB_RECURSE files "${root}/src/libsodium/*.c")
sortie_port_library(SODIUM libsodium FILES ${files}
    INCLUDE src/libsodium/include src/libsodium/include/sodium
    PRIVATE_INCLUDE "${generated}/sodium"
    DEFINE SODIUM_STATIC PRIVATE_DEFINE CONFIGURED=1 NATIVE_LITTLE_ENDIAN)
