sortie_library(sortie_input . sortie_sim PkgConfig::SDL2)
