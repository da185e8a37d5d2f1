# sortie.js and sortie.wasm, which scripts/build-web makes into the page.
if(NOT SORTIE_CLIENT)
    return()
endif()
# Every system compiles this much, so that a change to the client cannot break it unnoticed.
sortie_library(sortie_web . sortie_app)
if(NOT EMSCRIPTEN)
    return()
endif()

# The functions that HEADER declares whose names start with PATTERN.
function(list_functions header pattern out)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
    file(READ "${header}" text)
    string(REGEX MATCHALL "${pattern}[a-z_]+[(]" names "${text}")
    list(TRANSFORM names REPLACE "[(]" "")
    set(${out} ${names} PARENT_SCOPE)
endfunction()

# Each function of page.h is the page's own of that name.
list_functions("${PROJECT_SOURCE_DIR}/shared/platform/page.h" page_ imports)
list(TRANSFORM imports REPLACE "(.+)" "\\1: function() { return Module.imports.\\1(...arguments) }")
list(JOIN imports ",\n" imports)
set(library "${CMAKE_CURRENT_BINARY_DIR}/imports.js")
# SDL's audio needs two of Emscripten's own, and cannot ask for them in this version.
file(CONFIGURE OUTPUT "${library}" @ONLY CONTENT [[
mergeInto(LibraryManager.library, {@imports@});
DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.push("$dynCall", "$autoResumeAudioContext");
]])

list_functions("${CMAKE_CURRENT_SOURCE_DIR}/exports.h" web_ exports)
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)

add_executable(sortie $<TARGET_OBJECTS:sortie_web>)
target_link_libraries(sortie PRIVATE sortie_app)
set_target_properties(sortie PROPERTIES LINK_DEPENDS "${library}")
target_link_options(sortie PRIVATE --no-entry "--js-library=${library}" -sENVIRONMENT=web
    -sMODULARIZE -sEXPORT_NAME=createGame -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=${exports},_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=ccall,FS,UTF8ToString,stringToUTF8)

# For Node, so that scripts/check-ports can compare this compiler's simulation with the others.
set(tests "${PROJECT_SOURCE_DIR}/tests")
add_executable(sortie-golden EXCLUDE_FROM_ALL "${tests}/sim/golden/main.c" "${tests}/ai/bot_match.c")
target_link_libraries(sortie-golden PRIVATE sortie_ai sortie_sim_modes sortie_platform)
target_link_options(sortie-golden PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
