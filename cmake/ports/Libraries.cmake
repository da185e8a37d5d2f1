# A port has no system libraries, so it compiles them in, from what scripts/fetch-sources unpacked.
# libraries/NAME.cmake lists one's files, which is far quicker than running its own configuration.

set(SORTIE_SOURCES "${PROJECT_SOURCE_DIR}/build-sources" CACHE PATH "What scripts/fetch-sources printed")

# In place of pkg-config: makes PkgConfig::NAME. Its file may write headers into ${generated}.
function(sortie_require name)
    if(NOT TARGET PkgConfig::${name})
        string(TOLOWER "${name}" file)
        set(generated "${PROJECT_BINARY_DIR}/libraries/${file}")
        file(MAKE_DIRECTORY "${generated}")
        include("${PROJECT_SOURCE_DIR}/cmake/ports/libraries/${file}.cmake")
    endif()
endfunction()

# sortie_port_library(NAME SOURCE FILES globs... [EXCLUDE regex] [INCLUDE folders...]
#     [PRIVATE_INCLUDE folders...] [DEFINE macros...] [PRIVATE_DEFINE macros...] [LINK libraries...])
# SOURCE is a name in sources.txt, and paths are relative to its folder.
function(sortie_port_library name source)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" EXCLUDE
        "FILES;INCLUDE;PRIVATE_INCLUDE;DEFINE;PRIVATE_DEFINE;LINK")
    set(root "${SORTIE_SOURCES}/${source}")
    if(NOT IS_DIRECTORY "${root}")
        message(FATAL_ERROR "${root} is missing. Run: scripts/fetch-sources ${source}")
    endif()
    foreach(paths arg_FILES arg_INCLUDE arg_PRIVATE_INCLUDE)
        set(absolute "")
        foreach(path IN LISTS ${paths})
            get_filename_component(path "${path}" ABSOLUTE BASE_DIR "${root}")
            list(APPEND absolute "${path}")
        endforeach()
        set(${paths} ${absolute})
    endforeach()
    file(GLOB files ${arg_FILES})
    if(arg_EXCLUDE)
        list(FILTER files EXCLUDE REGEX "${arg_EXCLUDE}")
    endif()

    set(target "port_${name}")
    add_library(${target} STATIC ${files})
    add_library(PkgConfig::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES C_EXTENSIONS ON)
    target_include_directories(${target} SYSTEM PUBLIC "${generated}" ${arg_INCLUDE})
    target_include_directories(${target} PRIVATE ${arg_PRIVATE_INCLUDE})
    target_compile_definitions(${target} PUBLIC ${arg_DEFINE} PRIVATE _GNU_SOURCE ${arg_PRIVATE_DEFINE})
    target_compile_options(${target} PRIVATE -w -fno-strict-aliasing -fwrapv)
    target_link_libraries(${target} PUBLIC ${arg_LINK})
endfunction()
