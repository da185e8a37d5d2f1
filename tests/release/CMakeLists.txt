sortie_tests(host_helpers)
