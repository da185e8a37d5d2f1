sortie_library(sortie_gfx .
    sortie_platform PkgConfig::SDL2 PkgConfig::SDL2_IMAGE PkgConfig::SDL2_TTF PkgConfig::FONTCONFIG
    PkgConfig::FRIBIDI)

file(GLOB sprites CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/sprites/*.svg")
sortie_embed(sortie_gfx sprite_files ${sprites})
