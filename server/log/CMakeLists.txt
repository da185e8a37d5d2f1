sortie_library(sortie_log . sortie_threads)
