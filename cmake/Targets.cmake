# A folder is a target. These functions make one from the C files in it.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Finds a system library by its pkg-config name, as the target PkgConfig::NAME.
function(sortie_require name module debian_package)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL "${module}")
    if(NOT ${name}_FOUND)
        message(FATAL_ERROR "${module} is missing. On Debian or Ubuntu, install ${debian_package}.")
    endif()
endfunction()

# sortie_library(NAME FOLDER LIBRARIES...): every C file in FOLDER but main.c.
function(sortie_library name folder)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/shared" "${PROJECT_SOURCE_DIR}")
    target_compile_options(${name} PRIVATE ${SORTIE_WARNINGS})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# sortie_program(NAME MAIN_FILE LIBRARIES...)
function(sortie_program name main)
    add_executable(${name} "${main}")
    target_compile_options(${name} PRIVATE ${SORTIE_WARNINGS})
    target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# sortie_embed(TARGET SYMBOL FILES...): compiles FILES into TARGET as `const EmbeddedFiles SYMBOL`.
function(sortie_embed target symbol)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
    set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DOUTPUT=${output}" "-DFILES=${ARGN}"
                -P "${script}"
        DEPENDS "${script}" ${ARGN} VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

# Adds every subfolder that has a CMakeLists.txt.
function(sortie_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list_file IN LISTS lists)
        get_filename_component(folder "${list_file}" DIRECTORY)
        add_subdirectory("${folder}")
    endforeach()
endfunction()
