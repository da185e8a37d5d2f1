sortie_library(sortie_threads . sortie_platform)
