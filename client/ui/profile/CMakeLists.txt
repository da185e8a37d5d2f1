sortie_library(sortie_profile . sortie_input sortie_settings sortie_ai sortie_net sortie_replay)
