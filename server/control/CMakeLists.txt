sortie_library(sortie_control . sortie_store)
