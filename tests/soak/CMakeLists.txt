# scripts/soak runs this for a simulated day. Two simulated minutes keep it working meanwhile.
add_executable(soak main.c)
target_link_libraries(soak PRIVATE match_helpers)
add_test(NAME soak/brief COMMAND soak --minutes 2)

add_library(heap_probe MODULE heap_probe.c)
set_target_properties(heap_probe PROPERTIES PREFIX "" SUFFIX "")
target_link_libraries(heap_probe PRIVATE Threads::Threads)
