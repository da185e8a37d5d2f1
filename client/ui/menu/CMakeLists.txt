sortie_library(sortie_menu . sortie_replay_ui sortie_session)
