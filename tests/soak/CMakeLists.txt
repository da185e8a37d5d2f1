# scripts/soak runs this for a simulated day. Two simulated minutes keep it working meanwhile.
add_executable(soak main.c)
target_link_libraries(soak PRIVATE match_helpers)
add_test(NAME soak/brief COMMAND soak --minutes 2)
# glibc counts the freed blocks in its cache as in use, and mapped blocks in whole pages.
set_tests_properties(soak/brief PROPERTIES
    ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.mmap_max=0)

add_library(heap_probe MODULE heap_probe.c)
set_target_properties(heap_probe PROPERTIES PREFIX "" SUFFIX "")
target_link_libraries(heap_probe PRIVATE Threads::Threads)
