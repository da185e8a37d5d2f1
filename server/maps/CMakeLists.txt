sortie_require(EXPAT expat libexpat1-dev)
sortie_require(ZSTD libzstd libzstd-dev)

sortie_library(sortie_maps . sortie_sim_motion sortie_platform
    PkgConfig::EXPAT PkgConfig::JANSSON PkgConfig::SODIUM PkgConfig::ZLIB PkgConfig::ZSTD)

file(GLOB map_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/maps/*.tmx")
list(FILTER map_files EXCLUDE REGEX "/starter\\.tmx$")
sortie_embed(sortie_maps built_in_map_files ${map_files})
