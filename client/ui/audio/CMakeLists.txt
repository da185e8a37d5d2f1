sortie_library(sortie_audio . sortie_base PkgConfig::SDL2 PkgConfig::SDL2_MIXER)
