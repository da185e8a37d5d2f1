sortie_library(sortie_app . sortie_menu)
sortie_program(sortie main.c sortie_app)
