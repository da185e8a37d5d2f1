sortie_library(sortie_admin . sortie_host)
