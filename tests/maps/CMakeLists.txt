sortie_tests(sortie_maps)
