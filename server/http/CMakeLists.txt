sortie_library(sortie_http . sortie_host sortie_log sortie_http_daemon)
