sortie_tests(sortie_recording sortie_maps ai_helpers)

# test_fixture.c once more, compiled with a later game: one whose enum of bodies has a new kind at
# the front, which renumbers the rest, and whose rules have other defaults.
set(later "${CMAKE_CURRENT_BINARY_DIR}/later")
set(shared "${PROJECT_SOURCE_DIR}/shared")

function(change_for_later_game file pattern replacement)
    file(READ "${shared}/${file}" text)
    string(REGEX REPLACE "${pattern}" "${replacement}" changed "${text}")
    if(changed STREQUAL text)
        message(FATAL_ERROR "${file} no longer has '${pattern}'")
    endif()
    file(WRITE "${later}/draft" "${changed}")
    configure_file("${later}/draft" "${later}/${file}" COPYONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${shared}/${file}")
endfunction()

change_for_later_game(sim/content/kinds.h "\n    BODY_PLANE," "\n    BODY_NEWCOMER, BODY_PLANE,")
change_for_later_game(replay/names.c "\\[BODY_PLANE\\]" "[BODY_NEWCOMER] = \"newcomer\", [BODY_PLANE]")
change_for_later_game(sim/content/rules.c
    "(\"(plane|bullet|tank|missile)-speed\", [a-z_]+, [0-9.]+, [0-9.]+, )[0-9.]+" "\\1 177")

file(GLOB sources CONFIGURE_DEPENDS "${shared}/sim/content/*.c")
list(FILTER sources EXCLUDE REGEX "/rules\\.c$")
foreach(part block bytes chunk frame_scene header reader schema)
    list(APPEND sources "${shared}/replay/${part}.c")
endforeach()
add_executable(test_replay_later_game test_fixture.c ${sources} "${later}/replay/names.c"
    "${later}/sim/content/rules.c" "${shared}/sim/motion/arena.c" "${shared}/sim/motion/map.c")
target_include_directories(test_replay_later_game BEFORE PRIVATE "${later}")
target_compile_definitions(test_replay_later_game PRIVATE IS_LATER_GAME)
target_link_libraries(test_replay_later_game PRIVATE test_support PkgConfig::ZLIB)
add_test(NAME replay/later_game COMMAND test_replay_later_game)
