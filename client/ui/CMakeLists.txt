if(NOT SORTIE_CLIENT)
    return()
endif()

sortie_require(SDL2 "sdl2>=2.0.18" libsdl2-dev)
sortie_require(SDL2_IMAGE SDL2_image libsdl2-image-dev)
sortie_require(SDL2_MIXER SDL2_mixer libsdl2-mixer-dev)
sortie_require(FRIBIDI "fribidi>=1.0" libfribidi-dev)

sortie_add_folders()
