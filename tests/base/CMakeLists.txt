sortie_tests(sortie_base)
