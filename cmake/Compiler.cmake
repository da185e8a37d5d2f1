# Language, optimisation and warnings, for every target.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
# Assertions guard against our own bugs and cost little, so optimised builds keep them.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# A fused multiply-add rounds differently, and the simulation must give the same bits everywhere.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_definitions(SORTIE_VERSION="${PROJECT_VERSION}")

if(SORTIE_FUZZ)
    # Instrumented code compiles far sooner at -O1, and runs about as fast.
    add_compile_options(-O1 -fsanitize=fuzzer-no-link)
endif()
if(SORTIE_SANITIZE OR SORTIE_FUZZ)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -g1 -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
    add_compile_definitions(SORTIE_SANITIZED)
endif()

set(SORTIE_WARNINGS
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla -Wdouble-promotion)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # Text is cut to fit fixed buffers on purpose.
    list(APPEND SORTIE_WARNINGS -Wno-format-truncation)
endif()
if(SORTIE_WERROR)
    list(APPEND SORTIE_WARNINGS -Werror)
endif()
