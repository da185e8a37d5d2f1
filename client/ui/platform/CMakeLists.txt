sortie_library(sortie_platform . sortie_base PkgConfig::SDL2)
