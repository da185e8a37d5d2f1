pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
    message(STATUS "cmocka is missing, so the tests are not built. Install libcmocka-dev.")
    return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
get_filename_component(SORTIE_BIN_DIR "${PROJECT_BINARY_DIR}/bin" ABSOLUTE)
add_compile_definitions(
    _GNU_SOURCE SORTIE_BIN_DIR="${SORTIE_BIN_DIR}" SORTIE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# sortie_tests(LIBRARIES...): each test_*.c in this folder is a cmocka program and a CTest test
# named FOLDER/NAME. The folder's other C files are linked into all of them.
function(sortie_tests)
    get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    file(GLOB tests CONFIGURE_DEPENDS test_*.c)
    file(GLOB helpers CONFIGURE_DEPENDS *.c)
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
    set(libraries ${ARGN} test_support)
    if(helpers)
        add_library(${folder}_helpers STATIC ${helpers})
        target_link_libraries(${folder}_helpers PUBLIC ${libraries})
        set(libraries ${folder}_helpers)
    endif()
    foreach(source IN LISTS tests)
        string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name "${source}")
        add_executable(test_${folder}_${name} "${source}")
        target_link_libraries(test_${folder}_${name} PRIVATE ${libraries})
        add_test(NAME ${folder}/${name} COMMAND test_${folder}_${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 600)
    endforeach()
endfunction()

sortie_add_folders()
