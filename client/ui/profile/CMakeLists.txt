sortie_library(sortie_profile . sortie_input sortie_desktop sortie_ai sortie_net)
