sortie_tests(sortie_bots)
