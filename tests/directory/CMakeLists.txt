# The fuzzer uses the virtual internet too, so it is a library of its own, without cmocka.
add_library(virtual_internet STATIC internet/internet.c)
target_link_libraries(virtual_internet PUBLIC sortie_directory_service)

sortie_tests(virtual_internet sortie_server_core sortie_client_core sortie_maps)
target_sources(directory_helpers PRIVATE ../ui/sandbox.c)
