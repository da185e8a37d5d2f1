add_test(NAME layout/includes
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/includes" "${PROJECT_SOURCE_DIR}" "${CMAKE_COMMAND}"
            "${CMAKE_GENERATOR}" "${CMAKE_C_COMPILER}")
