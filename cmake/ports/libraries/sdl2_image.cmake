sortie_require(SDL2)
sortie_port_library(SDL2_IMAGE libsdl2-image FILES src/*.c INCLUDE include
    PRIVATE_DEFINE LOAD_SVG SDL_IMAGE_SAVE_PNG=1 SDL_IMAGE_SAVE_JPG=0 LINK PkgConfig::SDL2)
# Otherwise it would save PNG files only through libpng.
set_source_files_properties("${SORTIE_SOURCES}/libsdl2-image/src/IMG_png.c" PROPERTIES
    COMPILE_DEFINITIONS USE_STBIMAGE)
