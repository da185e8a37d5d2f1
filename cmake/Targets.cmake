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

# Makes TARGET's build fail if one of FILES includes a header of a library that it does not link.
function(sortie_check_includes target)
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.includes")
    set(script "${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake")
    set(layout "${PROJECT_BINARY_DIR}/layout.cmake")
    add_custom_command(OUTPUT "${stamp}"
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DLAYOUT=${layout}"
                "-DNAME=${target}" "-DFILES=${ARGN}" -P "${script}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS "${script}" "${layout}" ${ARGN} COMMENT "Checking the includes of ${target}" VERBATIM)
    target_sources(${target} PRIVATE "${stamp}")
    set_property(GLOBAL APPEND_STRING PROPERTY SORTIE_LAYOUT
        "set(links_of_${target} \"$<TARGET_PROPERTY:${target},LINK_LIBRARIES>\")\n")
endfunction()

# Call last. Writes down each target's folder and links, for the check above.
function(sortie_write_layout)
    get_property(layout GLOBAL PROPERTY SORTIE_LAYOUT)
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/layout.cmake" CONTENT "${layout}")
endfunction()

# sortie_library(NAME FOLDER LIBRARIES...): every C file in FOLDER but main.c.
function(sortie_library name folder)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/shared" "${PROJECT_SOURCE_DIR}")
    target_compile_options(${name} PRIVATE ${SORTIE_WARNINGS})
    target_link_libraries(${name} PUBLIC ${ARGN})

    get_filename_component(folder "${folder}" ABSOLUTE)
    set_property(GLOBAL APPEND_STRING PROPERTY SORTIE_LAYOUT "set(folder_of_${name} \"${folder}\")\n")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*.[ch]")
    sortie_check_includes(${name} ${files})
endfunction()

# sortie_program(NAME MAIN_FILE LIBRARIES...)
function(sortie_program name main)
    add_executable(${name} "${main}")
    target_compile_options(${name} PRIVATE ${SORTIE_WARNINGS})
    target_link_libraries(${name} PRIVATE ${ARGN})
    get_filename_component(main "${main}" ABSOLUTE)
    sortie_check_includes(${name} "${main}")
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
