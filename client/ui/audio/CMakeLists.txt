sortie_library(sortie_audio . sortie_platform PkgConfig::SDL2 PkgConfig::SDL2_MIXER)
