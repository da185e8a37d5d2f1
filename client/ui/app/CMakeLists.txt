sortie_library(sortie_app . sortie_menu sortie_sim_modes)
sortie_program(sortie main.c sortie_app)
