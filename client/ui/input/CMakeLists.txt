sortie_library(sortie_input . sortie_sim_motion PkgConfig::SDL2)
