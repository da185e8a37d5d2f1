sortie_tests(sortie_net)
