sortie_library(sortie_server_core . sortie_net sortie_ai sortie_sim_modes)
