# scripts/soak runs this for a simulated day. Two simulated minutes keep it working meanwhile.
add_executable(soak main.c)
target_link_libraries(soak PRIVATE match_helpers)
add_test(NAME soak/brief COMMAND soak --minutes 2)
