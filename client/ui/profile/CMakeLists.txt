sortie_library(sortie_profile . sortie_input sortie_platform sortie_ai sortie_net)
