sortie_library(sortie_ctl . sortie_control)
sortie_program(sortie-ctl main.c sortie_ctl)
