sortie_library(sortie_client_core . sortie_net)
