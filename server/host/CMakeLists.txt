sortie_library(sortie_host . sortie_server_core sortie_maps sortie_store sortie_settings
    sortie_outreach sortie_recording sortie_replay sortie_web_server)
