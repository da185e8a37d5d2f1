# How the browser client is compiled.

# emcc takes longer to start than most files take to compile, so its clang is called directly.
execute_process(COMMAND "${CMAKE_C_COMPILER}" --cflags
    OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" clang_major "${CMAKE_C_COMPILER_VERSION}")
find_program(SORTIE_WASM_CLANG clang-${clang_major} REQUIRED)
string(REPLACE "<CMAKE_C_COMPILER>" "${SORTIE_WASM_CLANG} ${emcc_flags}"
    CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")

# Linux gives the main thread 8 MB of stack too.
add_link_options(-sTOTAL_STACK=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH)

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
