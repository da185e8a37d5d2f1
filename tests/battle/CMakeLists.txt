if(NOT SORTIE_CLIENT)
    return()
endif()

sortie_tests(sortie_battle ai_helpers)
sortie_program(sortie-bench-frame bench_frame/main.c sortie_battle)
