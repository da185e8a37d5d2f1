# Sounds are synthesised, so no codec is turned on.
sortie_require(SDL2)
sortie_port_library(SDL2_MIXER libsdl2-mixer FILES src/*.c src/codecs/load_*.c INCLUDE include
    PRIVATE_INCLUDE src src/codecs LINK PkgConfig::SDL2)
