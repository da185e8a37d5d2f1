sortie_library(sortie_menu . sortie_hud sortie_session)
