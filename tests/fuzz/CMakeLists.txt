# Each file in targets/ is a program that takes files or folders of inputs. With SORTIE_FUZZ it is a
# libFuzzer fuzzer (see scripts/fuzz); otherwise it is a test that replays them.

add_library(fuzz_helpers STATIC checks.c crowd.c forgery.c script.c wire.c)
target_link_libraries(fuzz_helpers PUBLIC sortie_client_core)
add_library(fuzz_venue STATIC venue.c)
target_link_libraries(fuzz_venue PUBLIC fuzz_helpers sortie_host)

add_executable(test_fuzz_players_text test_players_text.c)
target_link_libraries(test_fuzz_players_text PRIVATE fuzz_venue test_support)
add_test(NAME fuzz/players_text COMMAND test_fuzz_players_text)

# Seeds in the wire format are recorded afresh, so that no change of protocol can leave them stale.
add_executable(record_seeds record_seeds.c)
target_link_libraries(record_seeds PRIVATE fuzz_helpers match_helpers)
set(recorded "${CMAKE_CURRENT_BINARY_DIR}/recorded")
add_test(NAME fuzz/record_seeds COMMAND record_seeds "${recorded}")
set_tests_properties(fuzz/record_seeds PROPERTIES FIXTURES_SETUP fuzz_seeds)

# sortie_fuzzer(NAME SEED_FOLDERS LIBRARIES...)
function(sortie_fuzzer name seeds)
    add_executable(fuzz_${name} targets/${name}.c)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_helpers ${ARGN})
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
        list(APPEND seeds "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
    endif()
    if(SORTIE_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        list(JOIN seeds "\n" lines)
        file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds" "${lines}\n")
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
        add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds})
        set_tests_properties(fuzz/${name} PROPERTIES TIMEOUT 600 FIXTURES_REQUIRED fuzz_seeds)
    endif()
endfunction()

sortie_fuzzer(server "${recorded}/server" sortie_server_core sortie_maps)
sortie_fuzzer(client "${recorded}/client" sortie_ai)
sortie_fuzzer(probe "${recorded}/probe")
sortie_fuzzer(map "${PROJECT_SOURCE_DIR}/tests/maps/fixtures" sortie_maps)
sortie_fuzzer(settings "" sortie_host)
sortie_fuzzer(console "" fuzz_venue)
sortie_fuzzer(report "" sortie_bots)
