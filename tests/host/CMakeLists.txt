sortie_tests(sortie_host sortie_client_core sortie_ai)

# The tests run these programs.
add_dependencies(host_helpers sortie-server sortie-ctl)
