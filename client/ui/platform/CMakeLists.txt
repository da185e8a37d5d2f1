sortie_library(sortie_desktop . sortie_base PkgConfig::SDL2)
