# What scripts/bench runs besides the real programs. These are not tests.
sortie_require(ENET libenet libenet-dev) # with its own sockets, whichever ENet the game has
add_executable(sortie-bench-enet enet_floor.c)
target_link_libraries(sortie-bench-enet PRIVATE PkgConfig::ENET)

add_executable(sortie-bench-patterns patterns.c)
target_link_libraries(sortie-bench-patterns PRIVATE match_helpers)

add_executable(sortie-bench-registrants registrants.c)
target_link_libraries(sortie-bench-registrants PRIVATE sortie_directory)

add_executable(sortie-bench-replay replay.c)
target_link_libraries(sortie-bench-replay PRIVATE replay_helpers)
