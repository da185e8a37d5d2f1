sortie_tests(sortie_ai sortie_maps)
add_dependencies(test_ai_footprint sortie-server sortie-bots)
if(SORTIE_SANITIZE OR SORTIE_FUZZ)
    # AddressSanitizer reserves terabytes of addresses, so no limit on them can be tried under it.
    set_tests_properties(ai/footprint PROPERTIES DISABLED ON)
endif()

add_executable(sortie-balance report/main.c)
target_link_libraries(sortie-balance PRIVATE ai_helpers)
