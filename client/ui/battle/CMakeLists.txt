sortie_library(sortie_battle . sortie_gfx sortie_audio sortie_sim_view)
