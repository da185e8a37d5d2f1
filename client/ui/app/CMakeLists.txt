sortie_library(sortie_app . sortie_menu sortie_sim_modes)
if(NOT EMSCRIPTEN)
    sortie_program(sortie main.c sortie_app)
endif()
