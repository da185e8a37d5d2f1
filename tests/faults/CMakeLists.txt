sortie_tests(host_helpers)

# Loaded into the real server ahead of everything else, the sanitizers' own library included.
add_library(faulty_system MODULE preload/faulty_system.c)
target_compile_options(faulty_system PRIVATE -fno-sanitize=all)
target_link_options(faulty_system PRIVATE -fno-sanitize=all)
add_dependencies(test_faults_real_server faulty_system sortie-bots)
target_compile_definitions(test_faults_real_server PRIVATE FAULTY_SYSTEM="$<TARGET_FILE:faulty_system>")
