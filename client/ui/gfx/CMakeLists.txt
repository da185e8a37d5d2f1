sortie_library(sortie_gfx . sortie_platform PkgConfig::SDL2 PkgConfig::SDL2_IMAGE PkgConfig::FRIBIDI)

if(WIN32 OR EMSCRIPTEN)
    target_sources(sortie_gfx PRIVATE system_text/fonts.c)
else()
    sortie_require(SDL2_TTF SDL2_ttf libsdl2-ttf-dev)
    sortie_require(FONTCONFIG fontconfig libfontconfig-dev)
    target_sources(sortie_gfx PRIVATE fontconfig/fonts.c)
    target_link_libraries(sortie_gfx PUBLIC PkgConfig::SDL2_TTF PkgConfig::FONTCONFIG)
endif()

file(GLOB sprites CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/sprites/*.svg")
sortie_embed(sortie_gfx sprite_files ${sprites})
