sortie_tests(sortie_maps)
target_link_options(test_maps_memory PRIVATE -Wl,--wrap=malloc,--wrap=calloc)
