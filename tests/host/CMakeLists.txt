sortie_tests(sortie_admin sortie_http sortie_ctl sortie_client_core sortie_ai)

# The tests run these programs.
add_dependencies(host_helpers sortie-server sortie-ctl sortie-bots sortie-directory)
