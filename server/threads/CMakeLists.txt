sortie_library(sortie_threads . sortie_base Threads::Threads)
