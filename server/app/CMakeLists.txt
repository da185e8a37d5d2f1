sortie_library(sortie_server_app . sortie_admin sortie_http)
sortie_program(sortie-server main.c sortie_server_app)
