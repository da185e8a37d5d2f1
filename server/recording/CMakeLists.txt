sortie_library(sortie_recording . sortie_server_core sortie_replay)
