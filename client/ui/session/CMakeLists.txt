sortie_library(sortie_session . sortie_profile sortie_client_core)
