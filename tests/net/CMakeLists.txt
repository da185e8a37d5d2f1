sortie_tests(sortie_net)

add_executable(sortie-noise-vectors noise_vectors/main.c)
target_link_libraries(sortie-noise-vectors PRIVATE sortie_net PkgConfig::JANSSON PkgConfig::SODIUM)
add_test(NAME net/noise_vectors
    COMMAND sortie-noise-vectors "${CMAKE_CURRENT_SOURCE_DIR}/noise_vectors/vector.json")
