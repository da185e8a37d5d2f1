sortie_library(sortie_ctl . sortie_store)
sortie_program(sortie-ctl main.c sortie_ctl)
