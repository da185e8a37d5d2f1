sortie_tests(sortie_ai)

add_executable(sortie-trace trace/main.c)
target_link_libraries(sortie-trace PRIVATE sim_helpers)
set_target_properties(sortie-trace PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SORTIE_BIN_DIR}")

add_executable(sortie-golden golden/main.c)
target_link_libraries(sortie-golden PRIVATE ai_helpers)
add_test(NAME sim/golden COMMAND sortie-golden "${CMAKE_CURRENT_SOURCE_DIR}/golden/hashes.txt")
