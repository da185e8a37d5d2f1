sortie_tests(sortie_ai)
