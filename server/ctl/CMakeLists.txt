sortie_library(sortie_control . sortie_base)
sortie_program(sortie-ctl main.c sortie_control)
