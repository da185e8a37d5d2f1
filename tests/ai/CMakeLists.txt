sortie_tests(sortie_ai sortie_maps)

add_executable(sortie-balance report/main.c)
target_link_libraries(sortie-balance PRIVATE ai_helpers)
