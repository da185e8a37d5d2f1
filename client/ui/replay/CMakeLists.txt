sortie_library(sortie_replay_ui . sortie_hud sortie_replay)
